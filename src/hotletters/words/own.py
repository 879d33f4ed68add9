"""A teacher's own word list, read as people really save one."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hotletters.rules.errors import BadInput
from hotletters.rules.letters import fold, is_word, letters
from hotletters.rules.phrases import counted, listed, quoted
from hotletters.words.decoding import decode

MAX_BYTES = 2_000_000
LENGTHS = range(2, 21)

_WORD_HEADINGS = frozenset(
    "word words wordlist spelling spellings vocabulary vocab answer answers guess guesses term "
    "terms wort wörter mot mots palabra palabras palavra palavras parola parole woord woorden "
    "слово слова λέξη λέξεις kelime kelimeler".split()
)
# Alone on the first line, these could as well be the list's first word.
_ALSO_WORDS = frozenset("answer guess term terms spelling parole".split())
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a"))
_NUMBERING = re.compile(r"^\s*(?:\d+\s*[.):]|\d+\s|[-*•–·])\s*")
_WRAPPING = " \t\u00a0\"'“”‘’«»[]."
_SHOWN = 5


@dataclass(frozen=True)
class Skipped:
    line: int
    text: str
    reason: str


@dataclass(frozen=True)
class OwnList:
    """Distinct lower-case words in the order given, and what was left out."""

    words: tuple[str, ...]
    skipped: tuple[Skipped, ...] = ()

    @property
    def lengths(self) -> Counter[int]:
        return Counter(len(letters(word)) for word in self.words)

    def of_length(self, length: int) -> tuple[str, ...]:
        """The words of one length. Raises `BadInput` if there is none."""
        words = tuple(word for word in self.words if len(letters(word)) == length)
        if not words:
            raise BadInput(
                f"The list has no word of {counted(length, 'letter')}. "
                f"Its words have {listed(sorted(self.lengths), 'or')}."
            )
        return words

    def report(self) -> list[str]:
        """A line for each reason for skipping, with its first few cases."""
        lines = []
        for reason in dict.fromkeys(skip.reason for skip in self.skipped):
            cases = [skip for skip in self.skipped if skip.reason == reason]
            shown = [f"{quoted(skip.text)} (line {skip.line})" for skip in cases[:_SHOWN]]
            if len(cases) > _SHOWN:
                shown.append(f"{len(cases) - _SHOWN:,} more")
            lines.append(f"Skipped {listed(shown)}: {reason}.")
        return lines


def read_list(path: str | Path) -> OwnList:
    """Read a text or CSV file. Raises `BadInput` if it cannot be read or holds no word."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read the word list {path}: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise BadInput(f"The word list {path} is larger than {MAX_BYTES // 10**6} MB. Shorten it.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise BadInput(f"{path} is a document or a workbook. Save it as plain text or CSV.")
    return parse_list(decode(data))


def parse_list(text: str) -> OwnList:
    """Find the words in a list. Raises `BadInput` if there is none."""
    words: dict[str, None] = {}
    skipped = []
    text = text.translate(_INVISIBLE).replace("\0", "")
    if "ı" in text or "İ" in text:
        text = text.replace("I", "ı")  # Only Turkic alphabets have those, and there I is ı.
    for line, entry, reason in _entries(text):
        word = fold(entry)
        if reason := reason or _fault(word) or ("already in the list" if word in words else None):
            skipped.append(Skipped(line, entry, reason))
        else:
            words[word] = None
    found = OwnList(tuple(words), tuple(skipped))
    if not words:
        raise BadInput("\n".join(["The list holds no word to play.", *found.report()]))
    return found


def _fault(word: str) -> str | None:
    if "\ufffd" in word:
        return "unreadable letters, so save the file as UTF-8"
    if not is_word(word):
        return "not one word made of letters"
    if len(letters(word)) not in LENGTHS:
        return f"not {LENGTHS[0]} to {LENGTHS[-1]} letters long"
    return None


def _entries(text: str) -> Iterator[tuple[int, str, str | None]]:
    """Each entry with its line, and the reason if its place in the file shows that it is no word."""
    rows = [(line, cells) for line, cells in _rows(text) if any(cells)]
    for line, cells in rows:
        if cells[0].startswith("#") and not _word_columns(cells):
            yield line, cells[0], "a comment"
    rows = [row for row in rows if not row[1][0].startswith("#") or _word_columns(row[1])]
    start, columns = _heading(rows)
    for line, cells in rows[:start]:
        yield line, ", ".join(filter(None, cells)), "a heading"
    rows = rows[start:]
    # Spaces part words in a list typed as running text; elsewhere "ice cream" is one bad entry.
    spaced = sum(" " in cell for _, cells in rows for cell in cells)
    running = not columns and spaced >= len(rows) and all(len(cells) == 1 for _, cells in rows)
    for line, cells in rows:
        for column, cell in enumerate(cells):
            for entry in cell.split() if running else filter(None, [cell]):
                yield (
                    line,
                    entry,
                    "not in the word column" if columns and column not in columns else None,
                )


def _heading(rows: list[tuple[int, list[str]]]) -> tuple[int, list[int]]:
    """How many rows are titles or a header, and which columns that header marks as the words."""
    for index, (_, cells) in enumerate(rows[:-1][:5]):
        filled = [cell for cell in cells if cell]
        columns = _word_columns(cells)
        if columns and _is_header(filled, [cells for _, cells in rows[index + 1 :]]):
            deeper, inner = _heading(rows[index + 1 :]) if len(filled) == 1 else (0, [])
            return index + 1 + deeper, inner or (columns if len(filled) > 1 else [])
        if any(is_word(cell) for cell in filled):
            break
    return 0, []


def _is_header(cells: list[str], below: list[list[str]]) -> bool:
    if len(cells) > 1:
        return True
    word = fold(cells[0])
    if word in _ALSO_WORDS or word in ("word", "words"):
        # A first entry that is written like the rest, and as long as all of them, is one of them.
        others = [cell for row in below for cell in row if is_word(cell)]
        same_case = all(other.islower() == cells[0].islower() for other in others)
        same_length = sum(len(other) == len(word) for other in others) > 0.9 * len(others)
        in_order = len(others) > 1 and [cells[0], *others] == sorted([cells[0], *others])
        return not (same_case and (same_length or in_order) and word in _ALSO_WORDS)
    return True


def _word_columns(cells: list[str]) -> list[int]:
    return [
        column
        for column, cell in enumerate(cells)
        if _WORD_HEADINGS.intersection(re.findall(r"[^\W\d_]+", cell.lower()))
        and not cell.startswith("#")
    ]


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    text = "\n".join(text.splitlines())
    delimiter = max(",;\t|，、،", key=text.count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, cells) for cells in reader]
    except csv.Error:  # A stray quotation mark would swallow the rest of the file.
        rows = [(n, line.split(delimiter)) for n, line in enumerate(text.split("\n"), 1)]
    for line, cells in rows:
        if cells and not cells[0].lower().startswith("sep="):
            yield line, [_NUMBERING.sub("", cell).strip(_WRAPPING) for cell in cells]
