"""The tables, as the steps that lead from an empty file to today's format.

`migrations/N-subject.sql` is a step from format N - 1 to format N. The steps of a format run in the
order of their names, and are never edited once that format is released.
"""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

FORMAT = 2
MIGRATIONS = Path(__file__).with_name("migrations")


def statements_after(version: int) -> Iterator[str]:
    """Give the SQL that takes a database from `version` to `FORMAT`. An empty one is at 0."""
    for target in range(version + 1, FORMAT + 1):
        for step in sorted(MIGRATIONS.glob(f"{target}-*.sql")):
            yield from _statements(step.read_text("utf-8"))
    yield f"PRAGMA user_version = {FORMAT}"


def _statements(script: str) -> Iterator[str]:
    # `executescript` would do this, but it ends the transaction that makes a migration whole.
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    if statement:
        yield statement
