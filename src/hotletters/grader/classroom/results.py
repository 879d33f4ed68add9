"""A class's grades, in the order of its gradebook."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count

from hotletters.common.phrases import listed
from hotletters.grader import Report, Status, render
from hotletters.grader.classroom.ledger import FEEDBACK
from hotletters.grader.classroom.roster import HandIn, Student, Unused

_STEM_BYTES = 120
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)


@dataclass(frozen=True)
class Grade:
    """One student's row. Partners have a row each, with the same report."""

    student: Student
    partners: tuple[Student, ...]
    late: bool
    submitted: str
    """The time in UTC, where the download gives it."""
    report: Report
    review: tuple[str, ...]
    """Why a teacher should look at this grade before using it. Empty for most."""
    feedback_file: str
    """Its path inside the folder of results."""

    @cached_property
    def feedback(self) -> str:
        name = f"{self.student.name} ({self.student.id})" if self.student.id else self.student.name
        lines = [f"Feedback for {name}"]
        if self.partners:
            lines.append(f"Handed in with {listed(each.name for each in self.partners)}.")
        if self.late:
            lines.append("Marked as late. The score below has no penalty for that.")
        return "\n".join([*lines, "", render(self.report)])


@dataclass(frozen=True)
class Results:
    layout: str
    """The kind of download, in words."""
    grades: tuple[Grade, ...]
    unused: tuple[Unused, ...]
    """Files that could not be given to any student."""
    replaced: tuple[Unused, ...]
    """Files that a newer submission took the place of."""
    reused: int = 0
    """How many submissions an earlier run had already graded."""
    kept: tuple[tuple[str, str], ...] = ()
    """Results that had been edited and were moved aside: the old name and the new."""


def grades_of(work: Iterable[tuple[HandIn, Report]]) -> Iterator[Grade]:
    rows = [(student, hand_in, report) for hand_in, report in work for student in hand_in.students]
    taken: set[str] = set()
    for student, hand_in, report in sorted(rows, key=lambda row: _alphabetical(row[0])):
        partners = tuple(each for each in hand_in.team if each is not student)
        review = tuple(dict.fromkeys(_reasons_to_look(hand_in, report)))
        if not review and not report.score:
            review = ("Earned no points.",)
        file = _file_name(student, taken)
        yield Grade(student, partners, hand_in.late, hand_in.submitted, report, review, file)


def _alphabetical(student: Student) -> tuple[str, ...]:
    """É files under E, and 2 before 10, whatever the machine's language."""
    letters = unicodedata.normalize("NFKD", student.name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    padded = re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), plain)
    return padded, student.name, student.id, student.email


def _reasons_to_look(hand_in: HandIn, report: Report) -> Iterator[str]:
    if hand_in.doubt:
        yield hand_in.doubt
    if report.faulty:
        yield "The grader failed, so the score is not final. Run the command again to retry."
    if report.ambiguous:
        yield "More than one file could be the work. The feedback says which was graded."
    for check in report.checks:
        first_line = check.feedback.partition("\n")[0]
        if check.status is Status.NOT_JUDGED:
            yield f"Not judged, so the score is not final. {first_line}"
        elif check.status is Status.FAILED and check.tag == "files":
            yield first_line
        elif check.status is Status.FAILED and check.tag == "allowed":
            yield f"Scored 0 for using what is not allowed. {first_line}"


def _file_name(student: Student, taken: set[str]) -> str:
    """Letters of any alphabet stay. The name is valid, and unique, on every common disk."""
    name, number = _safe(student.name, _STEM_BYTES), _safe(student.id, _STEM_BYTES // 3)
    stem = "_".join(filter(None, (name or "student", number)))
    if _DEVICE.fullmatch(stem):
        stem += "_"
    stems = chain([stem], (f"{stem}_{copy}" for copy in count(2)))
    stem = next(each for each in stems if each.casefold() not in taken)
    taken.add(stem.casefold())
    return f"{FEEDBACK}/{stem}.txt"


def _safe(text: str, limit: int) -> str:
    disk = sys.getfilesystemencoding()
    text = text.encode(disk, "replace").decode(disk)
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c == "-" else " " for c in text)
    return "_".join(kept.split()).strip("-").encode()[:limit].decode(errors="ignore")
