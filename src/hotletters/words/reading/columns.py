"""A list as a table: its header, the columns that hold its words, and that of their meanings."""

import re
from dataclasses import dataclass

from hotletters.common.errors import BadInput
from hotletters.common.phrases import listed, quoted
from hotletters.rules.letters import is_word
from hotletters.words.reading import headings
from hotletters.words.reading.lines import WRAPPING, Line, is_number
from hotletters.words.reading.phrases import without_article, without_remark

ALL = "all"
_SAMPLE = 200
_HEADER_LINES = 4
_NOT_FOR_WORDS = headings.PROPERTIES | headings.MEANINGS


class NoSuchColumn(BadInput):
    """The list lacks the column that was asked for."""


@dataclass(frozen=True)
class Table:
    above: list[Line]
    """The header, and whatever stands over it."""
    body: list[Line]
    names: dict[int, str]
    """The columns that hold text: their headings, or else their numbers from one."""
    words: list[int] | None
    """`None` if every cell is an entry."""
    meaning: int | None = None


def table_of(lines: list[Line], wanted: str | None) -> Table:
    """Find the columns. `wanted` is a heading, a number from one, a letter or `all`."""
    start = _body_start(lines)
    header, body = lines[start - 1] if start else Line(0, ()), lines[start:]
    sample = [line for line in body[:_SAMPLE] if not is_total(line, last=line is body[-1])]
    width = max((len(line.cells) for line in sample), default=0)
    cells = {n: [line.cell(n) for line in sample if line.cell(n)] for n in range(width)}
    text = {n: each for n, each in cells.items() if 2 * sum(map(is_number, each)) < len(each)}
    names = _distinct({n: " ".join(header.cell(n).split()) or str(n + 1) for n in text})
    if wanted is not None:
        words = None if wanted == ALL else [_find(wanted, names)]
    elif start:
        words = _named_for_words(header, text) or _likeliest(text, header)
    else:
        words = _likeliest(text, header) if _is_table(sample, text) else None
    meaning = _meaning_column(header, text, words[0]) if words and len(words) == 1 else None
    return Table(lines[:start], body, names, words, meaning)


def is_total(line: Line, *, last: bool) -> bool:
    """Tell a line that sums up the ones above it from a word with its count or level."""
    first, *rest = [cell for cell in (line.label, *line.cells, line.meaning) if cell]
    name = first.lower().removeprefix("grand ")
    named = name in headings.TOTALS and (last or ("total" in name and not first.islower()))
    return named and bool(rest) and all(map(is_number, rest))


def _body_start(lines: list[Line]) -> int:
    """Count the lines down to the header's last, which is 0 if there is no header."""
    start = 0
    for index, line in enumerate(lines[:_HEADER_LINES]):
        under_cells = any(len(each.filled) > 1 for each in lines[:index])
        if _is_header(line, lines[index + 1 : index + 1 + _SAMPLE], second=under_cells):
            start = index + 1
        elif start or (index and len(line.filled) > 1 and all(map(is_word, line.filled))):
            break
    return start


def _is_header(line: Line, below: list[Line], *, second: bool) -> bool:
    if len(line.filled) < 2 or line.marks or line.label or any(map(is_number, line.filled)):
        return False
    known = [headings.mentions(cell, headings.OF_COLUMNS) for cell in line.filled]
    for_words = headings.mentions(line.text, headings.WORDS | headings.TERMS | headings.LANGUAGES)
    if second or not below:
        return for_words and (all(known) or (bool(below) and sum(known) > 1))
    if len(line.filled) < len(below[0].filled) - 1:
        return False
    mostly_known = 2 * sum(known) >= len(known)
    explained = for_words or headings.mentions(line.text, headings.MEANINGS)
    if mostly_known and sum(known) >= 2 and (explained or not line.text.islower()):
        return True
    columns = {n: [each.cell(n) for each in below if each.cell(n)] for n in range(len(line.cells))}
    columns = {n: cells for n, cells in columns.items() if cells and line.cell(n)}
    if any(all(map(is_number, cells)) for cells in columns.values()):
        return True
    # Capitals over a column in lower case, or the name "word" over a column of meanings.
    lower = [n for n, cells in columns.items() if all(cell[0].islower() for cell in cells)]
    capitalised = not any(cell[0].islower() for cell in line.filled)
    wordy = any(_word_share(cells) < 0.5 for cells in columns.values())
    if capitalised and lower and (len(below) > 1 or any(known)):
        return True
    return for_words and mostly_known and wordy


def _named_for_words(header: Line, text: dict[int, list[str]]) -> list[int]:
    """Find the columns whose headings say that they hold the words."""
    usable = [n for n in text if not headings.mentions(header.cell(n), _NOT_FOR_WORDS)]
    named = [n for n in usable if headings.mentions(header.cell(n), headings.WORDS)]
    if any(headings.mentions(header.cell(n), headings.LANGUAGES) for n in named):
        return named[:1]
    if len(named) > 1 and not all(header.cell(n).lower() in ("word", "words") for n in named):
        named = [n for n in named if header.cell(n).lower() in ("word", "words")] or named
    groups = [n for n in usable if re.fullmatch(r"\D+\s*(\d+| [A-Z])", header.cell(n))]
    return named or (groups if len(groups) > 1 else [])


def _likeliest(text: dict[int, list[str]], header: Line) -> list[int]:
    """Choose the first column that holds different single words."""

    def merit(n: int) -> tuple[bool, ...]:
        named_otherwise = headings.mentions(header.cell(n), _NOT_FOR_WORDS | headings.GROUPS)
        return not named_otherwise, _word_share(text[n]) >= 0.25, _is_varied(text[n])

    return [max(text, key=merit)] if text else []


def _is_table(lines: list[Line], text: dict[int, list[str]]) -> bool:
    """Tell lines without a header that give one word each from lines of several words."""
    if any(line.label or line.marks > 1 for line in lines):
        return False
    if sum(len(line.filled) > 1 for line in lines) < max(2, len(lines) / 2):
        return len(lines) == 1 and len(text) == 2 and _word_share(text[max(text)]) == 0
    if len(text) <= 2:
        # A separator left dangling shows that the line ends mean nothing.
        return len({len(line.cells) for line in lines if len(line.cells) > 1}) == 1
    filled = [cells for cells in text.values() if 2 * len(cells) >= len(lines)]
    return not all(_word_share(cells) >= 0.5 and _is_varied(cells) for cells in filled)


def _meaning_column(header: Line, text: dict[int, list[str]], word: int) -> int | None:
    others = sorted((n for n in text if n != word), key=lambda n: n < word)
    for names in (headings.MEANINGS, headings.LANGUAGES):
        if named := [n for n in others if headings.mentions(header.cell(n), names)]:
            return named[0]
    unnamed = (n for n in others if not headings.mentions(header.cell(n), headings.OF_COLUMNS))
    return next((n for n in unnamed if _is_varied(text[n])), None)


def _find(wanted: str, names: dict[int, str]) -> int:
    by_letter = {chr(ord("a") + n): n for n in names if n < 26}
    by_number = {str(n + 1): n for n in names}
    known = by_letter | by_number | {name.casefold(): n for n, name in names.items()}
    if (found := known.get(" ".join(wanted.split()).casefold())) is None:
        choices = listed([*map(quoted, list(names.values())[:12]), quoted(ALL)], "or")
        raise NoSuchColumn(f"The list has no column {quoted(wanted)} of words. Choose {choices}.")
    return found


def _distinct(names: dict[int, str]) -> dict[int, str]:
    """Name a column by its number where an earlier one has its heading."""
    first = {name.casefold(): n for n, name in reversed(names.items())}
    return {n: name if first[name.casefold()] == n else str(n + 1) for n, name in names.items()}


def _word_share(cells: list[str]) -> float:
    entries = (without_article(without_remark(cell.strip(WRAPPING))[0]) for cell in cells)
    return sum(map(is_word, entries)) / len(cells)


def _is_varied(cells: list[str]) -> bool:
    return len(set(cells)) > 0.7 * len(cells)
