"""What grading found, as data and as text."""

from hotletters.grader.report.data import (
    FORMAT,
    Check,
    Mistake,
    Report,
    Status,
    TableRow,
    UncaughtBug,
    number,
)

__all__ = ["FORMAT", "Check", "Mistake", "Report", "Status", "TableRow", "UncaughtBug", "number"]
