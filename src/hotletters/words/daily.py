"""The daily word: a calendar date picks a place in a frozen schedule."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from hashlib import sha256

from hotletters.common.errors import HotLettersError
from hotletters.words import english

_EPOCH = date(2026, 1, 1)
_HEADER = "hotletters daily schedule, format 1"


def english_word(day: date, length: int = english.DEFAULT_LENGTH, easy: bool = False) -> str:
    """The day's word. It is the same everywhere, and edits to the answers do not move it."""
    name = f"daily-{'easy' if easy else 'answers'}-{english.checked_length(length)}.txt"
    return _pick(day, _schedule(name))


def own_word(day: date, words: Iterable[str]) -> str:
    """The day's word from any list. The list's order does not matter, and it never runs out."""
    return _pick(day, tuple(sorted(words, key=lambda word: sha256(word.encode()).digest())))


def _pick(day: date, schedule: tuple[str, ...]) -> str:
    # Dates are counted, not seconds, so no clock change moves a word.
    return schedule[(day - _EPOCH).days % len(schedule)]


@cache
def _schedule(name: str) -> tuple[str, ...]:
    header, *words = (english.DATA / name).read_text("utf-8").splitlines()
    if header != _HEADER:
        raise HotLettersError(f"The shipped file {name} is damaged. Install Hot Letters again.")
    return tuple(words)
