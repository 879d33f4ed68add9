"""What every kind of check provides."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from hotletters.grader.assignment.settings import Settings
from hotletters.grader.report import Check
from hotletters.grader.running.grading import Grading


@dataclass(frozen=True)
class Kind:
    """`rows` gives the kind's lines of the rubric, with nothing earned.

    `judge` is handed those lines, if there are any, and gives each back filled in. If it raises,
    the lines that it has not yet given back are marked as faults of the grader.
    """

    rows: Callable[[Settings], Iterable[Check]]
    judge: Callable[[Grading, Sequence[Check]], Iterable[Check]]
