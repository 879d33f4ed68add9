"""Help with wrong code: the line at fault, a table of the run, and errors in plain words."""

from hotletters.grader.diagnosis.known import name_mistakes
from hotletters.grader.running.grading import Grading


def diagnose(grading: Grading) -> None:
    """Add to the feedback of the checks that failed."""
    name_mistakes(grading)
