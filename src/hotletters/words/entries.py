"""Finding a list's entries among its separators, numbering, titles and other columns."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from hotletters.rules.letters import is_word

_WORD_HEADINGS = frozenset(
    "word words wordlist spelling spellings vocabulary vocab answer answers guess guesses term "
    "terms wort wörter mot mots palabra palabras palavra palavras parola parole woord woorden "
    "слово слова λέξη λέξεις kelime kelimeler".split()
)
_OTHER_HEADINGS = frozenset(
    "category class clue count date day definition difficulty english example frequency grade "
    "group hint id index length lesson level meaning no note notes number sentence theme topic "
    "translation type unit week".split()
)
_SEPARATORS = ",;\t|，、،"
_NUMBERING = re.compile(r"^\s*(?:\d+\s*[.):]|\d+\s|[-*–]\s|[•·▪◦●])\s*(?=\D)")
_GLOSSED = re.compile(r"(\S+?)(?:\s*[:=]\s*|\s+[-–—]\s+)(\S.*)")
_RUN_OF_WORDS = r"\w+(?:[,;] ?\w+)+\W?"
_WRAPPING = " \t\u00a0\"'“”‘’«»[]."
_TITLE_LINES = 6


class _Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def entries(text: str) -> Iterator[tuple[int, str, str | None]]:
    """Each entry with its line number, and a reason if its place shows that it is not a word."""
    text, meanings = _without_meanings(text)
    for number, meaning in meanings:
        yield number, meaning, "the meaning of a word"
    lines = []
    for line in _lines(text):
        if line.filled[0].startswith("#") and line.filled[0] != "#":
            yield line.number, line.filled[0], "a comment"
        else:
            lines.append(line)
    start, columns = _heading(lines)
    for line in lines[:start]:
        yield line.number, ", ".join(line.filled), "a heading"
    lines = lines[start:]
    # Spaces part the words of running text. In a column, "ice cream" is one bad entry.
    running = not columns and all(
        len(line.filled) == 1 and " " in line.filled[0] for line in lines[:-1] or lines
    )
    for number, cells in lines:
        for column, cell in enumerate(cells):
            reason = "not in the word column" if columns and column not in columns else None
            for entry in cell.split() if running else re.split(f"[{_SEPARATORS}]", cell):
                if entry := entry.strip(_WRAPPING):
                    yield number, entry, reason


def _without_meanings(text: str) -> tuple[str, list[tuple[int, str]]]:
    """A glossary, with lines like "apple: a red fruit", as its words and their meanings."""
    lines = text.splitlines()
    found = {
        index: match
        for index, line in enumerate(lines)
        if (match := _GLOSSED.fullmatch(_NUMBERING.sub("", line).strip()))
        and is_word(match[1].strip(_WRAPPING))
    }
    # "animals: cat, dog" is the other way round: a label, and then words.
    glossed = [match for match in found.values() if not re.fullmatch(_RUN_OF_WORDS, match[2])]
    if 2 * len(glossed) <= sum(bool(line.strip()) for line in lines):
        return text, []
    words = (found[index][1] if index in found else line for index, line in enumerate(lines))
    return "\n".join(words), [(index + 1, match[2]) for index, match in found.items()]


def _heading(lines: list[_Line]) -> tuple[int, list[int]]:
    """How many lines are titles or a header, and the columns that the header gives to words."""
    start = 0
    for index, line in enumerate(lines[:-1][:_TITLE_LINES]):
        below = lines[index + 1 :]
        if len(line.filled) > 1:
            if columns := _word_columns(line, below):
                return index + 1, columns
        elif _is_title(line.filled[0], below):
            start = index + 1
            continue
        if _is_labelled(below[0]) and (columns := _word_columns(below[0], below[1:])):
            return index + 2, columns  # a header of two rows
        if any(map(is_word, line.filled)):
            break
    return start, []


def _word_columns(header: _Line, below: list[_Line]) -> list[int]:
    """Nothing unless this is a header: "word" may be just one word in a line of many."""
    columns = [n for n, cell in enumerate(header.cells) if _names(cell, _WORD_HEADINGS)]
    others = [n for n, cell in enumerate(header.cells) if cell and n not in columns]
    unlike_words = any(
        2 * sum(is_word(line.cells[n]) for line in below if n < len(line.cells)) < len(below)
        for n in others[:1]
    )
    table = all(len(line.cells) == len(header.cells) for line in below[:50])
    titled = table and any(_is_title(header.cells[n], below) for n in columns)
    return columns if _is_labelled(header) or unlike_words or titled or not others else []


def _is_labelled(header: _Line) -> bool:
    """Whether some column is named for something other than words."""
    return any(
        _names(cell, _OTHER_HEADINGS) and not _names(cell, _WORD_HEADINGS) for cell in header.cells
    )


def _is_title(cell: str, below: list[_Line]) -> bool:
    if not _names(cell, _WORD_HEADINGS) and not cell.endswith(":"):
        return False
    # "words" at the top of five-letter words is a heading, but "guess" is one of them.
    words = [word for line in below[:50] for word in line.filled]
    alike = all(len(word) == len(cell) and word.islower() == cell.islower() for word in words)
    return not alike or cell.lower() not in ("answer", "guess", "term", "terms", "parole")


def _names(cell: str, headings: frozenset[str]) -> bool:
    return not headings.isdisjoint(re.findall(r"[^\W\d_]+", cell.lower()))


def _lines(text: str) -> Iterator[_Line]:
    text = "\n".join(text.splitlines())
    first = text.partition("\n")[0]
    declared = first.lower().startswith("sep=") and len(first) == len("sep=;")
    # The separator of the columns is the one that most lines have.
    separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in text.split("\n")))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, cells) for cells in reader]
    except csv.Error:  # A stray quotation mark would swallow the rest of the file.
        rows = [(n, line.split(separator)) for n, line in enumerate(text.split("\n"), 1)]
    for number, cells in rows[declared:]:
        line = _Line(number, [_NUMBERING.sub("", cell).strip(_WRAPPING) for cell in cells])
        if line.filled:
            yield line
