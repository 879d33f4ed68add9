"""The shipped English lists. `tools/build_words.py` makes them; `data/NOTICES.txt` credits them."""

from functools import cache
from pathlib import Path

from hotletters.common.errors import BadInput

LENGTHS = range(4, 9)
DEFAULT_LENGTH = 5
DATA = Path(__file__).with_name("data")


def answers(length: int, easy: bool = False) -> tuple[str, ...]:
    """The sorted words that may be dealt. The easy tier holds only the commonest."""
    return _read(f"{'easy' if easy else 'answers'}-{checked_length(length)}.txt")


def guesses(length: int) -> tuple[str, ...]:
    """The sorted words that may be typed: the answers, rare words, and offensive ones too."""
    return _read(f"guesses-{checked_length(length)}.txt")


@cache
def accepted(length: int) -> frozenset[str]:
    """The words that may be typed, for looking up. Empty for a length that no list covers."""
    if length in LENGTHS:
        return frozenset(guesses(length))
    return frozenset(word for word in _read("short-guesses.txt") if len(word) == length)


@cache
def offensive() -> frozenset[str]:
    """Accepted guesses that are never dealt, suggested or listed."""
    return frozenset(_read("offensive.txt"))


def short_words() -> tuple[str, ...]:
    """Common words of two and three letters, fit for a classroom."""
    return _read("short.txt")


def checked_length(length: int) -> int:
    if length not in LENGTHS:
        raise BadInput(
            f"The English lists have words of {LENGTHS[0]} to {LENGTHS[-1]} letters, not {length}. "
            "Choose another length, or bring your own list."
        )
    return length


@cache
def _read(name: str) -> tuple[str, ...]:
    return tuple((DATA / name).read_text("utf-8").split())
