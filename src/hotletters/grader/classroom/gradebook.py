"""`gradebook.csv`: a row for each student, and a column for each check."""

from collections.abc import Sequence

from hotletters.common.spreadsheets import csv_bytes
from hotletters.grader import Check, Status
from hotletters.grader.classroom.results import Grade
from hotletters.grader.report import number

COLUMNS = "name id email score out_of late submitted partners review feedback".split()
LAST_COLUMNS = "earned penalty adjustment days_late would_earn final note".split()
_UNDECIDED = {Status.NOT_JUDGED: "not judged", Status.FAULT: "grader fault"}


def gradebook(grades: Sequence[Grade], rubric: Sequence[Check]) -> bytes:
    names = [check.name for check in rubric]
    return csv_bytes([[*COLUMNS, *names, *LAST_COLUMNS], *(_row(each, names) for each in grades)])


def _row(grade: Grade, checks: list[str]) -> list[object]:
    student, report = grade.student, grade.report
    cells = {check.name: _cell(check) for check in report.checks if grade.handed_in}
    return [
        student.name,
        student.id,
        student.email,
        "EX" if grade.excused else number(grade.score),
        number(report.out_of),
        "yes" if grade.late else "no",
        grade.submitted,
        ", ".join(partner.name for partner in grade.partners),
        " ".join(grade.review),
        grade.feedback_file,
        *(cells.get(name, "") for name in checks),
        number(report.score),
        number(grade.penalty),
        number(abs(grade.adjustment)) * (-1 if grade.adjustment < 0 else 1),
        grade.days_late,
        number(report.earned) if report.voided else "",
        "yes" if grade.final else "no",
        " ".join(grade.note.split()),
    ]


def _cell(check: Check) -> object:
    """A check that carries no points still has a verdict."""
    if check.status in _UNDECIDED:
        return _UNDECIDED[check.status]
    return number(check.points) if check.out_of else check.status.value
