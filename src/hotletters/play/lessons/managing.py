"""What a teacher does with a link or race once it exists, whichever of the two it is."""

from collections.abc import Callable
from dataclasses import dataclass

from hotletters.common.phrases import counted
from hotletters.play.lessons import keeping, links, races, standings, teachers
from hotletters.play.lessons.teachers import Lesson
from hotletters.play.player import Player
from hotletters.store import lessons
from hotletters.store.database import Database
from hotletters.words.own_list import OwnList

_STATES = {
    "lobby": "Not begun",
    "playing": "Under way",
    "paused": "Paused",
    "revealed": "Under way",
    "finished": "Finished",
}


@dataclass(frozen=True)
class Entry:
    """A line of the teacher's page. It names no word, as the page may be on the projector."""

    lesson: Lesson
    key: str
    """A link's id, or a race's code."""
    summary: str


def entries(player: Player) -> list[Entry]:
    """The teacher's lessons, newest first. Looking at them puts off their expiry."""
    with player.database.transaction():
        found = teachers.lessons_of(player)
        for lesson in found:
            keeping.mark_used(player, lesson)
    return [entry(player.database, lesson) for lesson in found]


def entry(database: Database, lesson: Lesson) -> Entry:
    count = lessons.count_players(database, lesson.id)
    if lesson.kind == "race":
        race = races.of_lesson(database, lesson.id)
        summary = f"{_STATES[race.state]}: {standings.rules(race)}. {counted(count, 'pupil')}."
        return Entry(lesson, race.code, summary)
    link = links.load(database, lesson.id)
    words = counted(lessons.count_words(database, link.own_list) if link.own_list else 1, "word")
    rules = f"{words}{', one a day' if link.daily else ''}, {counted(link.tries, 'try', 'tries')}"
    players = counted(count, "pupil" if lesson.kind == "homework" else "player")
    return Entry(lesson, link.id, f"{rules}. {players}.")


def settings(database: Database, lesson: Lesson) -> dict[str, object]:
    """The fields of a request that would make this lesson again."""
    found: dict[str, object] = {"title": lesson.title, **lesson.choices._asdict()}
    if lesson.kind == "race":
        race = races.of_lesson(database, lesson.id)
        found |= {"rounds": len(race.answers), "seconds": race.seconds or 0}
        found |= {"ranking": race.ranking, "tries": race.tries, "mode": race.mode}
        own = links.list_of(database, race.own_list)
        return found | (_list_fields(own) if own else {"length": race.length, "easy": race.easy})
    link = links.load(database, lesson.id)
    found |= {"daily": link.daily, "homework": lesson.kind == "homework"}
    found |= {"tries": link.tries, "mode": link.mode}
    own = links.list_of(database, link.own_list)
    return found | (_list_fields(own) if own else {"word": link.word})


def change_pupils(player: Player, lesson: Lesson, change: Callable[[], None]) -> None:
    """Rename, move or remove pupils, and let a race go on without those who are gone."""
    with player.database.transaction():
        change()
        if lesson.kind == "race":
            races.run(player, races.of_lesson(player.database, lesson.id).code, races.after_leaving)


def delete(player: Player, lesson: Lesson) -> None:
    with player.database.transaction():
        keeping.delete(player.database, lesson)


def _list_fields(own: OwnList) -> dict[str, object]:
    written = own.with_accents()
    words = {word: written.meanings.get(word, "") for word in written.words}
    return {"list": words, "ignore_accents": own.ignore_accents}
