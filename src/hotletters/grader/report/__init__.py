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
from hotletters.grader.report.findings import Finding, RunRow, RunTable, Suspect

__all__ = [
    "FORMAT",
    "Check",
    "Finding",
    "Mistake",
    "Report",
    "RunRow",
    "RunTable",
    "Status",
    "Suspect",
    "TableRow",
    "UncaughtBug",
    "number",
]
