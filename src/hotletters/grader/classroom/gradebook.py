"""`gradebook.csv`: a row for each student, and a column for each check."""

import csv
import io
import unicodedata
from collections.abc import Sequence

from hotletters.common.phrases import printable
from hotletters.grader import Check, Status
from hotletters.grader.classroom.results import Grade
from hotletters.grader.report import number

COLUMNS = (
    "name",
    "id",
    "email",
    "score",
    "out_of",
    "late",
    "submitted",
    "partners",
    "review",
    "feedback",
)
_UNDECIDED = {Status.NOT_JUDGED: "not judged", Status.FAULT: "grader fault"}


def gradebook(grades: Sequence[Grade]) -> bytes:
    """UTF-8 with a byte order mark, without which Excel misreads letters beyond ASCII."""
    heading: list[object] = [*COLUMNS, *(check.name for check in grades[0].report.checks)]
    rows = [heading, *map(_row, grades)]
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _row(grade: Grade) -> list[object]:
    student, report = grade.student, grade.report
    return [
        student.name,
        student.id,
        student.email,
        number(report.score),
        number(report.out_of),
        "yes" if grade.late else "no",
        grade.submitted,
        ", ".join(partner.name for partner in grade.partners),
        " ".join(grade.review),
        grade.feedback_file,
        *map(_cell, report.checks),
    ]


def _cell(check: Check) -> object:
    """A check that carries no points still has a verdict."""
    if check.status in _UNDECIDED:
        return _UNDECIDED[check.status]
    return number(check.points) if check.out_of else check.status.value


def _inert(cell: object) -> object:
    """Text that a spreadsheet could take for a formula gets an apostrophe in front.

    Where the list separator is a semicolon, Excel starts a new cell after each one.
    """
    if not isinstance(cell, str):
        return cell
    return ";".join(
        f"'{part}" if _is_formula(part) else part for part in printable(cell).split(";")
    )


def _is_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(("=", "+", "-", "@"))
