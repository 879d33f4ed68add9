"""What grading found, as data. Points are exact fractions until they are shown."""

from enum import Enum
from fractions import Fraction

import msgspec
from msgspec import Struct

from hotletters.common.errors import BadInput
from hotletters.grader.report.findings import Finding

FORMAT = 1


class Status(Enum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"
    """Not tried, because of a failure that another check explains."""
    NOT_JUDGED = "not-judged"
    """The work may be right, but the grader cannot tell. A teacher must look."""
    FAULT = "fault"
    """The grader itself failed. This says nothing about the work."""


class Check(Struct, frozen=True):
    """One line of a rubric. Every report on an assignment has the same checks in the same order."""

    name: str
    tag: str
    out_of: Fraction
    status: Status = Status.SKIPPED
    points: Fraction = Fraction(0)
    feedback: str = ""
    finding: Finding | None = None
    """Help with the mistake. Of the checks that fail for one function, the first has it."""
    lines: tuple[int, ...] = ()
    """Lines of the student's file at which a change was seen to make this check pass."""
    case: str = ""
    """The failing case that the feedback shows, as the JSON of a `Case`."""
    case_text: str = ""
    """That case as Python, or as the command that runs the program."""
    only_hidden_fail: bool = False
    """The work is right on this row's examples, and fails on a case that students are not shown."""

    def passed(self, feedback: str = "") -> "Check":
        return Check(self.name, self.tag, self.out_of, Status.PASSED, self.out_of, feedback)

    def failed(self, feedback: str, share: Fraction = Fraction(0)) -> "Check":
        return Check(self.name, self.tag, self.out_of, Status.FAILED, self.out_of * share, feedback)

    def judged(self, problems: list[str]) -> "Check":
        return self.failed("\n".join(problems)) if problems else self.passed()

    def undecided(self, status: Status, feedback: str) -> "Check":
        return Check(self.name, self.tag, self.out_of, status, Fraction(0), feedback)


class Mistake(Struct, frozen=True):
    """A known mistake that one of the student's functions behaves like."""

    id: str
    function: str
    description: str


class UncaughtBug(Struct, frozen=True):
    """A planted bug that the student's tests missed. The description is for teachers alone."""

    id: str
    description: str
    hint: str


class TableRow(Struct, frozen=True):
    """A line of the detail table. `check` is the name of the check that holds its points."""

    check: str
    function: str
    inputs: str
    expected: str
    actual: str


class Report(Struct, frozen=True, kw_only=True):
    """The grade of one submission. Text from students in it is already `printable`."""

    title: str
    checks: tuple[Check, ...]
    notes: tuple[str, ...] = ()
    """What to read first: which files were graded, or why the score is 0."""
    refusal: str = ""
    """Why the upload was not opened, if it was not."""
    ambiguous: bool = False
    """Two files could have been the required one. The notes say which was graded."""
    mistakes: tuple[Mistake, ...] = ()
    uncaught: tuple[UncaughtBug, ...] = ()
    tabular: bool = False
    """The assignment has a detail table. It is empty if no function could be tried."""
    table: tuple[TableRow, ...] = ()
    protections: tuple[str, ...] = ()
    """What confined the student's code. Empty if none was run."""
    format: int = FORMAT
    start_here: str = ""
    """A sentence that names the first thing to fix, where several things are wrong."""
    caught: tuple[str, ...] = ()
    """The ids of the planted bugs that the student's tests caught."""
    voided: bool = False
    """The work uses something banned, so the score is 0 whatever the checks earned."""

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(check.finding for check in self.checks if check.finding)

    @property
    def score(self) -> Fraction:
        return Fraction(0) if self.voided else self.earned

    @property
    def earned(self) -> Fraction:
        """The sum of the checks' points, which is the score unless that was voided."""
        return sum((check.points for check in self.checks), Fraction(0))

    @property
    def out_of(self) -> Fraction:
        return sum((check.out_of for check in self.checks), Fraction(0))

    @property
    def faulty(self) -> bool:
        """Whether the grader failed on some check, so that the work should be graded again."""
        return any(check.status is Status.FAULT for check in self.checks)

    @property
    def complete(self) -> bool:
        """Whether the score is final: nothing is left for a teacher to judge, and no fault."""
        return not any(check.status in (Status.NOT_JUDGED, Status.FAULT) for check in self.checks)

    def to_json(self) -> bytes:
        return msgspec.json.encode(self, enc_hook=str)

    @classmethod
    def from_json(cls, data: bytes) -> "Report":
        """The report that `to_json` wrote. Raises `BadInput` for anything else."""
        try:
            report = msgspec.json.decode(data, type=cls, dec_hook=lambda _, text: Fraction(text))
        except (msgspec.DecodeError, ZeroDivisionError) as error:
            raise BadInput(f"This is not a saved report: {error}") from error
        if report.format != FORMAT:
            raise BadInput(f"This report has format {report.format}, and only {FORMAT} is known.")
        return report


def number(points: Fraction, places: int = 2) -> int | float:
    """Round for showing, once, at the end.

    >>> number(Fraction(23, 25)), number(Fraction(10)), number(Fraction(2, 3))
    (0.92, 10, 0.67)
    """
    scale: int = 10**places
    rounded = Fraction(int(points * scale + Fraction(1, 2)), scale)
    return int(rounded) if rounded.denominator == 1 else float(rounded)
