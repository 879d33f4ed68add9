"""The check that every required file was handed in."""

from collections.abc import Sequence
from fractions import Fraction

from hotletters.grader.assignment.settings import Settings
from hotletters.grader.checks.kinds import Kind
from hotletters.grader.report import Check
from hotletters.grader.running.grading import Grading

NAME = "Required files"


def rows(_: Settings) -> list[Check]:
    return [Check(NAME, "files", Fraction(0))]


def judge(_: Grading, blanks: Sequence[Check]) -> list[Check]:
    """An upload that lacks a file never gets this far."""
    return [blank.passed() for blank in blanks]


KIND = Kind(rows, judge)
