"""The shipped English lists. `tools/build_words.py` makes them; `data/NOTICES.txt` credits them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from hotletters.common.errors import BadInput

LENGTHS = range(3, 9)
DEFAULT_LENGTH = 5
DATA = Path(__file__).with_name("data")

# `classes-N.txt` has one of these letters for each guess, in capitals if the word is familiar.
_WEIGHTS = {
    "a": 1000,  # everyday words
    "b": 450,  # words that most adults know
    "c": 150,  # words of a desk dictionary
    "d": 25,  # rare words
    "e": 3,  # words of word games
    "p": 200,  # past tenses of known words
    "s": 1,  # plurals
}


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
    """Accepted guesses that are never dealt, and never suggested unless they may be the answer."""
    return frozenset(_read("offensive.txt"))


@cache
def withheld() -> frozenset[str]:
    """The offensive words that are never shown at all: slurs and obscenities, in every form."""
    return frozenset(_read("withheld.txt"))


@cache
def familiar(length: int) -> frozenset[str]:
    """The answers, other very common words, and the plain forms of easy ones. None is offensive."""
    marked = zip(guesses(length), _classes(length), strict=True)
    return frozenset(word for word, mark in marked if mark.isupper())


@cache
def weights(length: int) -> Mapping[str, int]:
    """How likely each accepted word is as the answer of somebody else's game, from 1 to 1,000."""
    marks = _classes(length).lower()
    return dict(zip(guesses(length), map(_WEIGHTS.__getitem__, marks), strict=True))


def short_words() -> tuple[str, ...]:
    """Common words of two letters, fit for a classroom."""
    return _read("short.txt")


def checked_length(length: int) -> int:
    if length not in LENGTHS:
        raise BadInput(
            f"The English lists have words of {LENGTHS[0]} to {LENGTHS[-1]} letters, not {length}. "
            "Choose another length, or bring your own list."
        )
    return length


def _classes(length: int) -> str:
    return "".join(_read(f"classes-{length}.txt"))


@cache
def _read(name: str) -> tuple[str, ...]:
    return tuple((DATA / name).read_text("utf-8").split())
