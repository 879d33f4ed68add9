"""Homework: a list link whose pupils give a name, and play each of its words once."""

from dataclasses import dataclass

from hotletters.common.errors import BadInput
from hotletters.common.phrases import counted
from hotletters.play import meanings
from hotletters.play.classic import SavedGame
from hotletters.play.lessons import keeping, links, pupils
from hotletters.play.lessons.links import Link
from hotletters.play.lessons.teachers import Lesson
from hotletters.play.player import OutOfTurn, Player
from hotletters.rules.classic import Game
from hotletters.store import classic as games
from hotletters.store import lists


@dataclass(frozen=True)
class DoneWord:
    word: str
    won: bool
    result: str | None
    meaning: str | None


@dataclass(frozen=True)
class Progress:
    title: str
    name: str | None
    """`None` until the pupil has given one."""
    total: int
    done: list[DoneWord]
    """In the order played."""
    sentence: str
    notice: str
    """What is stored about the pupil."""
    device: str
    """The number by which the teacher can move a place to this browser."""


def progress(player: Player, link_id: str) -> Progress | None:
    """How far the player is through a link's homework. `None` if the link is not homework."""
    database, link = player.database, links.load(player.database, link_id)
    lesson = links.lesson_of(database, link)
    if lesson is None or lesson.kind != "homework":
        return None
    pupil, words = pupils.place_of(player, lesson), _words(player, link)
    played = [saved.game for saved in games.finished(database, pupil.id)] if pupil else []
    done = [
        DoneWord(
            meanings.spelling(database, game.answer, link.own_list),
            game.won,
            game.result,
            meanings.meaning(database, game.answer, link.own_list),
        )
        for game in played
        if game.answer in words
    ]
    sentence = f"{len(done)} of {counted(len(words), 'word')} done"
    name = pupil.name if pupil else None
    device = pupils.device_number(player, lesson)
    return Progress(lesson.title, name, len(words), done, sentence, keeping.PUPIL_NOTICE, device)


def join(player: Player, link_id: str, name: str) -> None:
    with player.database.transaction():
        lesson = _lesson(player, link_id)
        if not name.strip():
            raise BadInput("Give your name, so that your teacher knows whose homework this is.")
        pupils.join(player, lesson, name)


def take_offered(player: Player, link_id: str) -> None:
    with player.database.transaction():
        pupils.take_offered(player, _lesson(player, link_id))


def leave(player: Player, link_id: str) -> None:
    """Let go of a place, as on a shared computer. Giving the same name takes it again."""
    with player.database.transaction():
        pupils.leave(player, _lesson(player, link_id))


def deal(player: Player, lesson: Lesson) -> SavedGame:
    """Resume or deal the pupil's next word. Each pupil has an order of their own."""
    database = player.database
    with database.transaction():
        link, pupil = links.load(database, lesson.id), pupils.place_of(player, lesson)
        if pupil is None:
            raise OutOfTurn("This link is homework. Open it and give your name first.")
        keeping.mark_used(player, lesson)
        words, done = _words(player, link), games.finished(database, pupil.id)
        begun = games.of_puzzle(database, pupil.id, lesson.id, over=False)
        if resumed := next((saved for saved in begun if saved.game.answer in words), None):
            return resumed
        left = sorted(words.difference(saved.game.answer for saved in done))
        if not left:
            raise OutOfTurn("You have played every word of this homework.")
        game = Game(player.chance.choice(left), link.tries, link.mode)
        return pupils.deal(player, pupil, len(done) + len(begun) + 1, game, link.own_list)


def _lesson(player: Player, link_id: str) -> Lesson:
    lesson = links.lesson_of(player.database, links.load(player.database, link_id))
    if lesson is None or lesson.kind != "homework":
        raise BadInput("This link is not homework, so it takes no names.")
    return lesson


def _words(player: Player, link: Link) -> set[str]:
    assert link.own_list is not None
    return set(lists.load(player.database, link.own_list).words)
