"""Pupils' places in a race or a piece of homework. Callers hold the transaction."""

import re
from dataclasses import replace
from hashlib import sha256

from hotletters.common.errors import BadInput
from hotletters.common.phrases import quoted
from hotletters.play.lessons import names
from hotletters.play.lessons.teachers import Lesson, NotAllowed
from hotletters.play.player import NotFound, OutOfTurn, Player, new_id
from hotletters.rules.classic import Game
from hotletters.store import classic, pupils
from hotletters.store.classic import SavedGame
from hotletters.store.pupils import Pupil as Pupil
from hotletters.words.decency import is_offensive_name

MOST_PUPILS = 500
DEVICE_DIGITS = 6


def place_of(player: Player, lesson: Lesson) -> Pupil | None:
    return pupils.of_player(player.database, lesson.id, player.name)


def everyone(player: Player, lesson_id: str) -> list[Pupil]:
    """In the order of joining."""
    return pupils.of_lesson(player.database, lesson_id)


def changed_after(player: Player, lesson_id: str, change: int) -> list[Pupil]:
    """Those who have joined or moved since the one with this `change`, the latest last."""
    return pupils.changed_after(player.database, lesson_id, change)


def as_pupil(player: Player, pupil: Pupil) -> Player:
    """The player that a pupil's games are stored under."""
    return replace(player, name=pupil.id)


def game_id(pupil: Pupil, number: int) -> str:
    """The id of a pupil's game: of that round in a race, and otherwise counted as dealt."""
    return f"{pupil.id}-{number}"


def parts_of(game_id: str) -> tuple[str, int] | None:
    """The pupil's id and the number in an id that `game_id` could have made."""
    found = re.fullmatch("([0-9a-f]+)-([0-9]{1,9})", game_id)
    return (found[1], int(found[2])) if found else None


def deal(
    player: Player, pupil: Pupil, number: int, game: Game, own_list: str | None, easy: bool = False
) -> SavedGame:
    """Store a new game for a pupil."""
    saved = SavedGame(
        id=game_id(pupil, number),
        puzzle=pupil.lesson,
        started=player.now().timestamp(),
        source="random",
        day=None,
        easy=easy,
        own_list=own_list,
        game=game,
    )
    classic.save(player.database, pupil.id, saved)
    return saved


def device_number(player: Player, lesson: Lesson) -> str:
    """What a pupil tells the teacher, to have their place moved to this browser.

    It need not be kept secret, since no other browser can choose to have it.
    """
    digest = sha256(f"{lesson.id} {player.name}".encode()).digest()
    return f"{int.from_bytes(digest, 'big') % 10**DEVICE_DIGITS:0{DEVICE_DIGITS}}"


def offer(teacher: Player, lesson: Lesson, pupil_id: str, device: str) -> None:
    """Let the device with this number take a place. Until it does, nothing else changes."""
    pupil, device = _in_lesson(teacher, lesson, pupil_id), "".join(device.split())
    if not re.fullmatch(f"[0-9]{{{DEVICE_DIGITS}}}", device):
        raise BadInput(f"Type the {DEVICE_DIGITS} digits that the pupil's new device shows.")
    if mistaken := pupils.offered_to(teacher.database, lesson.id, device):
        _stored(teacher, mistaken._replace(offered=None))
    _stored(teacher, pupil._replace(offered=device))


def take_offered(player: Player, lesson: Lesson) -> Pupil:
    """Take the place that the teacher has offered to this device, with its games."""
    if pupil := place_of(player, lesson):
        return pupil
    pupil = pupils.offered_to(player.database, lesson.id, device_number(player, lesson))
    if pupil is None:
        raise OutOfTurn("Your teacher has not typed this number yet. Ask, then press again.")
    now = player.now().timestamp()
    return _stored(player, pupil._replace(player=player.name, offered=None, active=now))


def join(player: Player, lesson: Lesson, name: str, *, locked: bool = False) -> Pupil:
    """Take the place that was left under this name, or a new one. Who has a place keeps it.

    With no name, the pupil is given one.
    """
    if pupil := place_of(player, lesson):
        return pupil
    database, now = player.database, player.now().timestamp()
    name = names.checked_name(name) if name.strip() else _unused_nickname(player, lesson)
    namesake = pupils.named(database, lesson.id, names.folded(name))
    if namesake and namesake.player is None:
        return _stored(player, namesake._replace(player=player.name, active=now))
    if locked:
        raise NotAllowed("This race is locked. Ask your teacher to let you in.")
    if namesake:
        raise OutOfTurn(
            f"Somebody here is already called {quoted(namesake.name)}. Add a letter of your "
            "surname. If that is you on another device, ask your teacher to move your place."
        )
    if lesson.choices.refuse_offensive and is_offensive_name(name):
        raise BadInput(
            "That name is not allowed here. Choose another; your teacher can change it afterwards."
        )
    if pupils.count(database, lesson.id) >= MOST_PUPILS:
        raise NotAllowed(f"This is full: the limit is {MOST_PUPILS} pupils.")
    pupil = Pupil(new_id(), lesson.id, player.name, name, names.folded(name), now, now)
    return _stored(player, pupil)


def rename(teacher: Player, lesson: Lesson, pupil_id: str, name: str) -> None:
    pupil, name = _in_lesson(teacher, lesson, pupil_id), names.checked_name(name)
    namesake = pupils.named(teacher.database, lesson.id, names.folded(name))
    if namesake and namesake.id != pupil.id:
        raise OutOfTurn(f"Another pupil is already called {quoted(namesake.name)}.")
    _stored(teacher, pupil._replace(name=name, folded=names.folded(name)))


def leave(player: Player, lesson: Lesson) -> None:
    """Let go of a place. Whoever next joins under its name has it, with its games."""
    if pupil := place_of(player, lesson):
        _stored(player, pupil._replace(player=None))


def remove(teacher: Player, lesson: Lesson, pupil_id: str) -> None:
    """Delete a pupil and their games. It is no error if they are gone already."""
    pupil = pupils.load(teacher.database, pupil_id)
    if pupil and pupil.lesson == lesson.id:
        pupils.delete(teacher.database, pupil.id)


def _in_lesson(player: Player, lesson: Lesson, pupil_id: str) -> Pupil:
    pupil = pupils.load(player.database, pupil_id)
    if pupil is None or pupil.lesson != lesson.id:
        raise NotFound("There is no such pupil here.")
    return pupil


def _unused_nickname(player: Player, lesson: Lesson) -> str:
    return next(
        name
        for name in names.nicknames(player.chance)
        if not pupils.named(player.database, lesson.id, names.folded(name))
    )


def _stored(player: Player, pupil: Pupil) -> Pupil:
    pupils.save(player.database, pupil)
    return pupil
