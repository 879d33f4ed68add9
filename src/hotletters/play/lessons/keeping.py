"""How much is stored for lessons, and for how long. Callers hold the transaction."""

from dataclasses import replace
from datetime import datetime, timedelta

from hotletters.common.errors import BadInput
from hotletters.play.lessons.teachers import Lesson
from hotletters.play.player import Player
from hotletters.store import lessons, lists, pupils, teachers
from hotletters.store.database import Database
from hotletters.words.own_list import OwnList

MOST_LESSONS = 200
TEACHER_BYTES = 2_000_000
SITE_BYTES = 200_000_000
LESSON_BYTES = 1_000
"""What a lesson counts for without its lists."""

LESSON_LIFETIME = timedelta(days=180)
"""After the last game dealt, the last edit, and the teacher's last look at their page."""
PUPIL_LIFETIME = timedelta(days=90)
"""After the pupil's last move."""
GAME_LIFETIME = timedelta(days=180)
"""Of any unfinished game, after it was dealt."""

PUPIL_NOTICE = (
    "Your teacher can see your name and your guesses. They are deleted "
    f"{PUPIL_LIFETIME.days} days after you last play, or sooner if your teacher says so."
)
TEACHER_NOTICE = (
    "A race or homework stores each pupil's name, guesses, hints and points, and when they "
    "played. A plain link stores guesses with no name. All of it stays on this server.",
    f"A pupil is deleted {PUPIL_LIFETIME.days} days after their last move. A link or race is "
    f"deleted when nobody has played it, and you have not opened this page, for "
    f"{LESSON_LIFETIME.days} days. You can delete either sooner.",
    f"You can keep {MOST_LESSONS} links and races, with {TEACHER_BYTES // 10**6} MB of lists.",
)

_DAY = timedelta(days=1).total_seconds()


class OverQuota(BadInput):
    """There is no room for another link or race."""


def size_of(own: OwnList | None) -> int:
    """The bytes that a lesson with this list counts for."""
    texts = (*own.words, *own.meanings, *own.meanings.values()) if own else ()
    return LESSON_BYTES + sum(len(text.encode()) + 1 for text in texts)


def store(player: Player, lesson: Lesson, own: OwnList | None) -> tuple[Lesson, str | None]:
    """Store a new or changed lesson within the quotas. Returns it, and the digest of `own`."""
    database = player.database
    digest = lists.save(database, own) if own else None
    is_new_list = digest is not None and lessons.add_list(database, lesson.id, digest)
    added = size_of(own) if is_new_list or not lesson.size else 0
    lesson = replace(lesson, size=lesson.size + added, used=player.now().timestamp())
    lessons.save(database, lesson)
    if added:
        _check_quotas(database, lesson.teacher)
    return lesson, digest


def mark_used(player: Player, lesson: Lesson) -> None:
    """Put off a lesson's expiry. Once a day is enough."""
    if (now := player.now().timestamp()) - lesson.used > _DAY:
        lessons.mark_used(player.database, lesson.id, now)


def forget_players(database: Database, lesson: Lesson) -> None:
    """Delete all that a lesson holds about who played it."""
    for pupil in pupils.of_lesson(database, lesson.id):
        pupils.delete(database, pupil.id)
    lessons.forget_games(database, lesson.id)


def delete(database: Database, lesson: Lesson) -> None:
    forget_players(database, lesson)
    lessons.delete(database, lesson.id)


def expire(database: Database, now: datetime) -> None:
    """Delete what has outlived its time. Nothing that a database of format 1 held ever does."""
    with database.transaction():
        for lesson in lessons.unused(database, (now - LESSON_LIFETIME).timestamp()):
            delete(database, lesson)
        for pupil in pupils.inactive(database, (now - PUPIL_LIFETIME).timestamp()):
            pupils.delete(database, pupil.id)
        lessons.delete_abandoned_games(database, (now - GAME_LIFETIME).timestamp())
        teachers.delete_without_lessons(database)


def _check_quotas(database: Database, teacher: str) -> None:
    kept = lessons.of_teachers(database, teacher, teacher)
    if len(kept) > MOST_LESSONS:
        raise OverQuota(
            f"You have {MOST_LESSONS} links and races, which is the limit. "
            "Delete some under My links and races."
        )
    if sum(lesson.size for lesson in kept) > TEACHER_BYTES:
        raise OverQuota(
            f"Your lists would pass the limit of {TEACHER_BYTES // 10**6} MB. "
            "Delete some under My links and races."
        )
    if lessons.total_size(database) > SITE_BYTES:
        raise OverQuota(
            f"This site holds {SITE_BYTES // 10**6} MB of lists, which is its limit. "
            "There will be room when links are deleted or expire."
        )
