"""What a race's teacher and pupils are told.

An answer enters a view only when its round has ended, and no view holds another pupil's letters:
the teacher's screen is the projector.
"""

from hotletters.play import meanings
from hotletters.play.lessons import races, standings
from hotletters.play.lessons.keeping import PUPIL_NOTICE
from hotletters.play.lessons.pupils import Pupil, device_number, game_id
from hotletters.play.lessons.races import Race
from hotletters.play.lessons.supervision import SupervisedGame
from hotletters.play.lessons.teachers import Lesson
from hotletters.play.player import Player
from hotletters.rules.letters import is_right_to_left, letters, written
from hotletters.web import views
from hotletters.web.views import View


def for_visitor(player: Player, race: Race, lesson: Lesson) -> View:
    return _for_anyone(player, race, lesson) | {
        "role": "visitor",
        "device": device_number(player, lesson),
        "notice": PUPIL_NOTICE,
    }


def for_pupil(player: Player, race: Race, lesson: Lesson, pupil: Pupil) -> View:
    saved = races.game_of(player, race, pupil)
    game = SupervisedGame(player, game_id(pupil, race.round))
    return _for_anyone(player, race, lesson) | {
        "role": "pupil",
        "name": pupil.name,
        "game": saved and views.classic(game, saved),
        "reveal": _reveal(player, race),
        "standing": standings.own_standing(player.database, race, pupil),
    }


def for_teacher(player: Player, race: Race, lesson: Lesson, pupils: list[Pupil]) -> View:
    answer = race.answers[max(0, race.round - 1)]
    with_clue = race.in_round and lesson.choices.clue
    return _for_anyone(player, race, lesson) | {
        "role": "teacher",
        "tries": race.tries,
        "length": len(letters(answer)) if race.round else None,
        "right_to_left": is_right_to_left(answer),
        "seconds_allowed": race.clock.allowed,
        "rules": standings.rules(race),
        "clue": meanings.clue(player.database, answer, race.own_list) if with_clue else None,
        "reveal": _reveal(player, race),
        "pupils": [_card(player, race, pupil) for pupil in pupils],
    }


def news(player: Player, race: Race, pupils: list[Pupil]) -> View:
    """What a projector that has the race needs to know of the pupils who have changed."""
    return {
        "role": "news",
        "revision": race.revision,
        "seconds_left": _seconds_left(player, race),
        "pupils": [_card(player, race, pupil) for pupil in pupils],
    }


def _for_anyone(player: Player, race: Race, lesson: Lesson) -> View:
    return {
        "code": race.code,
        "title": lesson.title,
        "state": race.state,
        "round": race.round,
        "rounds": len(race.answers),
        "heading": standings.heading(race.round, race),
        "seconds_left": _seconds_left(player, race),
        "ranking": race.ranking,
        "locked": race.locked,
        "revision": race.revision,
    }


def _seconds_left(player: Player, race: Race) -> float | None:
    return race.clock.left(player.now().timestamp()) if race.in_round else None


def _card(player: Player, race: Race, pupil: Pupil) -> View:
    saved = races.game_of(player, race, pupil)
    game = saved.game if saved else None
    return {
        "id": pupil.id,
        "name": pupil.name,
        "rows": ["".join(str(int(heat)) for heat in row.heats) for row in game.rows]
        if game
        else [],
        "status": standings.status(game),
        "won": bool(game and game.won),
        "done": bool(game and game.over),
    }


def _reveal(player: Player, race: Race) -> View | None:
    if race.in_round or not race.round:
        return None
    answer = race.answers[race.round - 1]
    spelled = meanings.spelling(player.database, answer, race.own_list)
    return {
        "answer": spelled,
        "letters": written(letters(spelled)),
        "right_to_left": is_right_to_left(answer),
        "meaning": meanings.meaning(player.database, answer, race.own_list),
        **standings.after_round(player.database, race)._asdict(),
    }
