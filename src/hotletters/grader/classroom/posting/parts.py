"""What the uploads of all sites are made from."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from hotletters.common.errors import BadInput
from hotletters.common.phrases import counted, listed, quoted
from hotletters.common.spreadsheets import inert
from hotletters.grader import Assignment
from hotletters.grader.classroom.cells import heading_key
from hotletters.grader.classroom.marks import Marked
from hotletters.grader.classroom.results import Grade
from hotletters.grader.classroom.roster import Roster
from hotletters.grader.report import number

_NUMBERING = re.compile(r"^[^\W\d]+ ?#?\d+\W+")


@dataclass(frozen=True)
class Course:
    marked: Sequence[Marked]
    roster: Roster | None
    assignment: Assignment
    out_of: Fraction
    column: str = ""
    """What the teacher says that the site's gradebook calls the assignment."""

    @property
    def title(self) -> str:
        return self.column or self.assignment.settings.title


@dataclass
class Posting:
    upload: bytes = b""
    feedback: bytes = b""
    steps: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def posted_score(grade: Grade, maximum: Fraction, excused: str = "") -> object:
    """The score out of the site's own maximum. Empty unless it is final."""
    if not grade.final:
        return ""
    return excused if grade.excused else number(grade.score * maximum / grade.report.out_of)


def rescaling(course: Course, maximum: Fraction, site: str) -> list[str]:
    if maximum == course.out_of:
        return []
    return [
        f"{site} has this assignment out of {number(maximum)}, so upload.csv is scaled to that. "
        f"Use --out-of {number(maximum)} to have the feedback say the same."
    ]


def grade_column(course: Course, pattern: re.Pattern[str]) -> int | None:
    """The roster's column for this assignment. `pattern` finds the `title` in such a heading.

    A wrong guess would overwrite other grades, so the title must be the same, but for a number in
    front. Raises `BadInput` if the teacher named a column that the roster's site does not have.
    """
    heading = course.roster.heading if course.roster else []
    titles = {n: found["title"] for n, text in enumerate(heading) if (found := pattern.match(text))}
    settings = course.assignment.settings
    own = (settings.title, course.assignment.name, settings.file.removesuffix(".py"))
    for wanted in map(heading_key, [course.column] if course.column else own):
        fitting = [
            n
            for n, title in titles.items()
            if wanted in map(heading_key, (heading[n], title, _NUMBERING.sub("", title)))
        ]
        if len(fitting) == 1:
            return fitting[0]
    if course.column and titles:
        choices = listed([quoted(heading[n], 80) for n in titles][:30], "or")
        raise BadInput(f"No one column of the roster is {quoted(course.column)}. Choose {choices}.")
    return None


def has_sure_owner(marked: Marked) -> bool:
    return not marked.member.doubt


def left_out(course: Course, sent: int, site: str) -> list[str]:
    """Say so if some students' feedback could not go into the zip."""
    unsent = sum(each.grade.handed_in for each in course.marked) - sent
    if unsent <= 0:
        return []
    return [
        f"feedback.zip leaves out {counted(unsent, 'student')}, since {site} would not know whose "
        "work it is for. Hand theirs back from the folder feedback."
    ]


def upload_table(*rows: Iterable[object], guarded: bool = True) -> bytes:
    """CSV with no byte order mark, which an importer could take for part of the first heading."""
    text = io.StringIO()
    csv.writer(text).writerows(map(inert, row) if guarded else row for row in rows)
    return text.getvalue().encode()


def zipped(texts: Mapping[str, str]) -> bytes:
    """The same bytes for the same texts. Empty if there are none."""
    if not texts:
        return b""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in texts.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, text.encode(), zipfile.ZIP_DEFLATED)
    return data.getvalue()
