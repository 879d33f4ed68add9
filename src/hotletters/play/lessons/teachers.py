"""Who owns a lesson. A teacher is a browser, or any browser that has opened its secret address."""

import secrets
from dataclasses import dataclass, replace

from hotletters.common.errors import BadInput
from hotletters.play.lessons.names import one_line
from hotletters.play.player import NotFound, Player, new_id
from hotletters.store import lessons, teachers
from hotletters.store.lessons import Choices as Choices
from hotletters.store.lessons import Kind
from hotletters.store.lessons import Lesson as Lesson

ALL_HINTS = 3
LONGEST_TITLE = 60
MOST_SECRETS = 50

_OPEN = Choices(hints=ALL_HINTS, clue=False, any_letters=False, refuse_offensive=False)
_FOR_A_CLASS = Choices(hints=0, clue=False, any_letters=False, refuse_offensive=True)


class NotAllowed(BadInput):
    """Only the teacher may do this, or the teacher has ruled it out."""


@dataclass(frozen=True)
class Wishes:
    """What a teacher asks of any lesson. `None` leaves the default, or what was there."""

    title: str | None = None
    hints: int | None = None
    clue: bool | None = None
    any_letters: bool | None = None
    refuse_offensive: bool | None = None


def new_lesson(player: Player, kind: Kind, title: str) -> Lesson:
    """A lesson with the default choices. It is not stored yet."""
    now, choices = player.now().timestamp(), _OPEN if kind == "link" else _FOR_A_CLASS
    return Lesson(new_id(), kind, teacher_of(player), title, now, now, 0, choices)


def with_wishes(lesson: Lesson, wishes: Wishes) -> Lesson:
    title = one_line(wishes.title or "") or lesson.title
    if len(title) > LONGEST_TITLE:
        raise BadInput(f"A title has at most {LONGEST_TITLE} characters.")
    if wishes.hints is not None and not 0 <= wishes.hints <= ALL_HINTS:
        raise BadInput(f"The hints allowed go from 0 to {ALL_HINTS}, not {wishes.hints}.")
    if lesson.kind == "race" and wishes.hints == ALL_HINTS:
        raise BadInput("A race allows 2 hints at most, since the third can be the answer.")
    asked = {name: getattr(wishes, name) for name in Choices._fields}
    given = {name: value for name, value in asked.items() if value is not None}
    return replace(lesson, title=title, choices=lesson.choices._replace(**given))


def teacher_of(player: Player) -> str:
    return teachers.of_browser(player.database, player.name) or player.name


def owns(player: Player, lesson: Lesson) -> bool:
    return lesson.teacher in (player.name, teacher_of(player))


def owned(player: Player, lesson_id: str) -> Lesson:
    lesson = lessons.load(player.database, lesson_id)
    if lesson is None or not owns(player, lesson):
        raise NotAllowed(
            "Only the teacher who made this can do that. "
            "In another browser, open your secret address first."
        )
    return lesson


def lessons_of(player: Player) -> list[Lesson]:
    """Newest first."""
    return lessons.of_teachers(player.database, player.name, teacher_of(player))


def is_guest(player: Player) -> bool:
    """Whether this browser has opened another one's secret address."""
    return teacher_of(player) != player.name


def secret(player: Player, *, renew: bool = False) -> str:
    """Make a secret that opens this teacher's page elsewhere. Only its digest is kept.

    Renewing cancels the earlier ones, and shuts out the browsers that used them.
    """
    database, teacher = player.database, teacher_of(player)
    with database.transaction():
        if not lessons.of_teachers(database, teacher, teacher):
            raise BadInput("Make a link or a race first. The secret address comes with it.")
        if renew:
            teachers.delete_secrets(database, teacher)
            teachers.dismiss_other_browsers(database, player.name, teacher)
        if teachers.count_secrets(database, teacher) >= MOST_SECRETS:
            raise BadInput(f"You have {MOST_SECRETS} secret addresses. Replace them with one.")
        made = secrets.token_hex(16)
        teachers.add_secret(database, teacher, made)
    return made


def open_page(player: Player, secret: str) -> None:
    """Let this browser act as the teacher whose secret this is."""
    teacher = teachers.with_secret(player.database, secret)
    if teacher is None:
        raise NotFound("This secret address is not known here. It may have been replaced.")
    teachers.admit_browser(player.database, player.name, teacher)


def close_page(player: Player) -> None:
    teachers.dismiss_browser(player.database, player.name)
