"""A teacher's own word list, read as people really save one."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

from hotletters.common.decoding import decode, encoding_of
from hotletters.common.errors import BadInput
from hotletters.common.phrases import counted, listed, quoted
from hotletters.rules.letters import fold, is_word, letters
from hotletters.words.entries import entries

MAX_BYTES = 2_000_000
LENGTHS = range(2, 21)

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a"))
_SHOWN = 5
_TOP = 60  # enough lines to tell whether a list starts with a heading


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
        return Counter(self._sizes())

    def _sizes(self) -> Iterator[int]:
        return map(len, self.words if "".join(self.words).isascii() else map(letters, self.words))

    def of_length(self, length: int) -> tuple[str, ...]:
        """The words of one length. Raises `BadInput` if there is none."""
        words = tuple(compress(self.words, map(length.__eq__, self._sizes())))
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
    if not data.isascii() and _is_another_code_page(data):
        raise BadInput(f"{path} is in an encoding that cannot be told for sure. Save it as UTF-8.")
    return parse_list(decode(data))


def _is_another_code_page(data: bytes) -> bool:
    """Cyrillic or Greek, read as Windows-1252, is accented letters and little else."""
    high, low = len(re.findall(rb"[\xc0-\xff]", data)), len(re.findall(rb"[A-Za-z]", data))
    return high > 2 * low and encoding_of(data) == "cp1252"


def parse_list(text: str) -> OwnList:
    """Find the words in a list. Raises `BadInput` if there is none."""
    if clean := _clean_list(text):
        return clean
    words: dict[str, None] = {}
    skipped = []
    text = text.translate(_INVISIBLE).replace("\0", "")
    if "ı" in text or "İ" in text:
        text = text.replace("I", "ı")  # Only Turkic alphabets have those, and there I is ı.
    for line, entry, reason in entries(text):
        word = fold(entry)
        if reason := reason or _fault(word) or ("already in the list" if word in words else None):
            skipped.append(Skipped(line, entry, reason))
        else:
            words[word] = None
    found = OwnList(tuple(words), tuple(skipped))
    if not words:
        raise BadInput("\n".join(["The list holds no word to play.", *found.report()]))
    return found


def _clean_list(text: str) -> OwnList | None:
    """A long list with one plain word a line needs no close reading, but for a heading."""
    words, joined = text.split("\n")[: -1 if text.endswith("\n") else None], text.replace("\n", "")
    plain = len(words) > _TOP and joined.isascii() and joined.isalpha() and joined.islower()
    if not plain or not set(map(len, words)) <= set(LENGTHS) or len(set(words)) < len(words):
        return None
    headed = any(reason for _, _, reason in entries("\n".join(words[:_TOP])))
    return None if headed else OwnList(tuple(words))


def _fault(word: str) -> str | None:
    if "\ufffd" in word:
        return "unreadable letters, so save the file as UTF-8"
    if not is_word(word):
        return "not one word made of letters"
    if len(letters(word)) not in LENGTHS:
        return f"not {LENGTHS[0]} to {LENGTHS[-1]} letters long"
    return None
