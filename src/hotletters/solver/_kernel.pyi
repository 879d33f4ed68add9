"""The C kernel. Words are indexes: the candidates, then the other listed words, then the rest.

A cost is the guesses summed over the candidates, plus 2 ** 32 for each word missed. With
weights, it is 2 ** 24 times the weighted tries, a miss counting 30 more, plus the weight missed.
"""

from collections.abc import Callable
from typing import TypeAlias, final

@final
class Problem: ...

# How many guesses to try in each position (0 for all), seconds, threads, and a function that is
# told the steps done, the steps in all, the best word so far and its cost.
Orders: TypeAlias = tuple[int, float, int, Callable[[int, int, int, int], object] | None]

def vector_paths() -> list[str]:
    """The paths that this processor can run, fastest first."""

def new_problem(
    words: str,
    length: int,
    candidates: int,
    listed: int,
    mode: int,
    tries: int,
    memo_bytes: int,
    vector_path: str,
    weights: bytes = b"",
    /,
) -> Problem:
    """`words` are joined, one code point a letter. Modes are normal, hard and strict, from 0.

    `weights` are 32-bit, one for each candidate, the heaviest first, and under 2 ** 24 in all.
    """

def rank(
    problem: Problem, count: int, may_miss: bool, orders: Orders, among: bytes = b"", /
) -> tuple[list[tuple[int, int]], bool]:
    """The cheapest words with their costs, and whether the search finished.

    `among` has a byte for each word, which is 0 if the word is not to be ranked.
    """

def strategy(
    problem: Problem, first: int, may_miss: bool, with_paths: bool, orders: Orders, /
) -> tuple[int, bytes] | None:
    """A first word's cost, and `tries` 32-bit guesses for each candidate. `None` if time ran out.

    Without `may_miss`, a cost that holds a miss is only a lower bound, and has no paths.
    """

def patterns(problem: Problem, guess: int, /) -> bytes:
    """A 16-bit pattern for each candidate: its heats in base 3, the first spot lowest."""
