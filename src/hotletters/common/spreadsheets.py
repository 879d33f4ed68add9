"""Writing CSV that a spreadsheet opens as it was meant, with users' text left as text."""

import csv
import io
import unicodedata
from collections.abc import Iterable

from hotletters.common.phrases import printable


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 with a byte order mark, without which Excel misreads letters beyond ASCII."""
    text = io.StringIO()
    csv.writer(text).writerows(map(inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def inert(cell: object) -> object:
    """Put an apostrophe in front of text that a spreadsheet could take for a formula.

    Where the list separator is a semicolon, Excel starts a new cell after each one.
    """
    if not isinstance(cell, str):
        return cell
    return ";".join(
        f"'{part}" if _is_formula(part) else part for part in printable(cell).split(";")
    )


def _is_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(("=", "+", "-", "@"))
