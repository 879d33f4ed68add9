"""Every entry of a list, with its meaning, or with the reason why it is not one of the words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hotletters.common.phrases import quoted
from hotletters.rules.letters import is_word
from hotletters.words.reading.columns import Table, is_total, table_of
from hotletters.words.reading.lines import SEPARATORS, WRAPPING, Line, is_number
from hotletters.words.reading.phrases import (
    alternatives,
    is_running_text,
    is_wordy,
    without_article,
    without_remark,
)
from hotletters.words.reading.titles import may_be_title, title_numbers

_HEADING = "a heading"
_COUNT_AFTER = re.compile(r"(?<=[^\W\d])\s+\d[\d.,]*$")


class Entry(NamedTuple):
    line: int
    text: str
    meaning: str = ""
    reason: str | None = None
    """Set if the entry's place shows that it is not a word."""


class Reading(NamedTuple):
    entries: list[Entry]
    table: Table
    doubts: list[str]
    """Sentences on what may have been misread."""


def read(lines: list[Line], column: str | None = None) -> Reading:
    """Find the entries, in the order of their lines."""
    comments = {line.number for line in lines if re.match(r"#(?!,|$)|//", line.text)}
    entries = [Entry(n.number, n.text, reason="a comment") for n in lines if n.number in comments]
    lines = [line for line in lines if line.number not in comments]
    titles = title_numbers(lines)
    rest = _with_meanings_below([line for line in lines if line.number not in titles])
    sentences = {line.number for line in rest if _is_sentence(line)}
    entries += [Entry(n.number, n.text, reason="a sentence") for n in rest if n.number in sentences]
    table = table_of([line for line in rest if line.number not in sentences], column)
    for line in [*(line for line in lines if line.number in titles), *table.above]:
        entries.append(Entry(line.number, line.text, reason=_HEADING))
    entries += _body_entries(table)
    entries.sort(key=lambda entry: entry.line)
    return Reading(entries, table, list(_doubts(table)))


def _with_meanings_below(lines: list[Line]) -> list[Line]:
    """Join the lines of a list in which every word is followed by a line that explains it."""
    pairs = list(zip(lines[::2], lines[1::2], strict=False))
    alternate = len(lines) == 2 * len(pairs) > 2 and all(
        is_word(without_article(word.text)) and " " in below.cell(0) and not below.marks
        for word, below in pairs
    )
    if alternate and 2 * sum(is_wordy(below.text) for _, below in pairs) > len(pairs):
        return [replace(word, meaning=below.text) for word, below in pairs]
    return lines


def _is_sentence(line: Line) -> bool:
    if line.label or line.meaning or any(is_word(without_article(cell)) for cell in line.filled):
        return False
    return line.text[0].isupper() and line.text[-1] in ".!?" and is_wordy(line.text)


def _is_running(table: Table) -> bool:
    texts = [line.filled[0] for line in table.body if len(line.filled) == 1 and not line.marks]
    return table.words is None and len(texts) == len(table.body) and is_running_text(texts)


def _doubts(table: Table) -> Iterator[str]:
    if table.body and not table.above and may_be_title(table.body):
        first = table.body[0]
        yield (
            f"{quoted(first.text)} (line {first.number}) was read as a word. "
            "If it is a title, put a blank line after it."
        )
    wordy = [line for line in table.body if not line.meaning and is_wordy(line.text)]
    if 2 * len(wordy) > len(table.body) and _is_running(table):
        yield (
            f"Each word of {quoted(wordy[0].text)} (line {wordy[0].number}) was read as one to "
            "play. If a line is a word and its meaning, put a colon between them."
        )


def _body_entries(table: Table) -> Iterator[Entry]:
    header = table.above[-1].cells if table.above else None
    running = _is_running(table)
    for line in table.body:
        if is_total(line, last=line is table.body[-1]):
            yield Entry(line.number, line.text, reason="a total")
        elif line.cells == header:
            yield Entry(line.number, line.text, reason=_HEADING)
        else:
            if line.label:
                yield Entry(line.number, line.label, reason=_HEADING)
            yield from _line_entries(line, table, running and not line.meaning)


def _line_entries(line: Line, table: Table, running: bool) -> Iterator[Entry]:
    whole_line = table.words is None or line.label or line.meaning
    cells = line.filled if whole_line else [line.cell(n) for n in table.words or ()]
    meaning = line.meaning or ("" if table.meaning is None else line.cell(table.meaning))
    for cell in cells:
        cell, remark = without_remark(cell)
        # Other separators than the table's own may part several words in one cell.
        texts = cell.split() if running else re.split(f"[{SEPARATORS}]", cell)
        texts = [each for text in texts for each in alternatives(text.strip(WRAPPING))]
        for text in filter(None, texts):
            if is_word(text):
                yield Entry(line.number, text, meaning or remark)
            elif not (is_number(text) and len(line.filled) + len(texts) > 2):
                yield Entry(line.number, _noun(text), meaning or remark)


def _noun(text: str) -> str:
    """Drop an article, or a count after the word. What is still a phrase stays as it was."""
    noun = without_article(_COUNT_AFTER.sub("", text) if text.islower() else text)
    return noun if is_word(noun) else text
