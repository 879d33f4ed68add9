"""Exact search of one position: the C kernel, in terms of words."""

import time
from array import array
from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from itertools import chain, count
from typing import TYPE_CHECKING, NamedTuple

from hotletters.common.cores import usable_cores
from hotletters.rules.letters import spell
from hotletters.rules.modes import Mode
from hotletters.solver.position import TRIES_FOR_A_MISS, Outcome, Position, Word
from hotletters.solver.results import Progress

try:
    import hotletters.solver._kernel as _kernel
except ImportError:
    if not TYPE_CHECKING:
        _kernel = None

MAX_LENGTH = 8
MAX_WORDS = 2**20
MAX_THREADS = 256
MISSED = 2**32
_WEIGHTED_TRY = 2**24
_UNBOUNDED = 2**60
_FOREVER = 1e9


def has_kernel() -> bool:
    """Whether the C kernel is installed. Without it, hints and reviews are estimates."""
    return _kernel is not None


def reaches(position: Position) -> bool:
    words = len(position.candidates) + len(position.probes)
    fits = words < MAX_WORDS and position.weight < _WEIGHTED_TRY
    return has_kernel() and len(position.candidates[0]) <= MAX_LENGTH and fits


class Resources(NamedTuple):
    threads: int | None = None
    """`None` means one for each core."""
    memory: int = 64 * 2**20
    """Bytes for remembered positions."""
    on_progress: Callable[[Progress], object] | None = None
    vector_path: str | None = None
    """`None` means the fastest."""


class Ranking(NamedTuple):
    outcomes: dict[Word, Outcome]
    """The best comes first."""
    finished: bool


class Search:
    """Keeps what it learns, so a question that is asked again goes on where it stopped.

    A `breadth` tries only so many guesses in each position: its outcomes can be had, but may not
    be the best. Deadlines are on `time.monotonic`. Use it from one thread at a time.
    """

    def __init__(self, position: Position, resources: Resources, played: Word | None = None):
        """`played` may be asked about even if it is not one of the position's words."""
        self._words = [*position.candidates, *position.probes]
        self._size, self._tries = len(position.candidates), position.tries
        self._threads = min(resources.threads or usable_cores(), MAX_THREADS)
        self._on_progress = resources.on_progress
        self._weighted = position.weights is not None
        weights = array("I", map(position.weight_of, position.candidates if self._weighted else ()))
        listed = len(self._words)
        if played is not None and played not in self._words:
            self._words.append(played)
        self._problem = _kernel.new_problem(
            _joined(self._words),
            len(self._words[0]),
            self._size,
            listed,
            list(Mode).index(position.mode),
            position.tries,
            resources.memory,
            resources.vector_path or _kernel.vector_paths()[0],
            weights.tobytes(),
        )

    def rank(
        self,
        count: int,
        deadline: float,
        *,
        may_miss: bool,
        breadth: int = 0,
        among: Container[Word] | None = None,
    ) -> Ranking:
        """The `count` best guesses, of those `among` some if given. Later guesses may be any.

        Without `may_miss` or weights, only those that make a win certain are ranked.
        """
        marks = b"" if among is None else bytes(map(among.__contains__, self._words))
        orders, count = self._orders(breadth, deadline), min(count, MAX_WORDS)
        found, finished = _kernel.rank(self._problem, count, may_miss, orders, marks)
        return Ranking({self._words[word]: self._outcome(cost) for word, cost in found}, finished)

    def outcome(self, guess: Word, deadline: float, *, breadth: int = 0) -> Outcome | None:
        """What the best play after `guess` comes to. `None` if time ran out."""
        # Counting misses is far slower than ruling them out, so it is left until it is needed.
        for may_miss in (True,) if self._weighted else (False, True):
            orders = self._orders(breadth, deadline)
            found = _kernel.strategy(self._problem, self._index(guess), may_miss, False, orders)
            if found is None or found[0] < MISSED:
                break
        return found and self._outcome(found[0])

    def paths(self, first: Word, deadline: float, *, breadth: int = 0) -> list[list[Word]] | None:
        """The guesses for each candidate: none if a win is not certain, `None` if time ran out.

        The position must have no weights.
        """
        orders = self._orders(breadth, deadline)
        found = _kernel.strategy(self._problem, self._index(first), False, True, orders)
        if found is None or found[0] >= MISSED:
            return found and []
        guesses, paths = memoryview(found[1]).cast("I").tolist(), []
        for answer, start in enumerate(range(0, len(guesses), self._tries)):
            path = guesses[start : guesses.index(answer, start) + 1]
            paths.append([self._words[word] for word in path])
        return paths

    def patterns(self, guess: Word) -> list[int]:
        return memoryview(_kernel.patterns(self._problem, self._index(guess))).cast("H").tolist()

    def _outcome(self, cost: int) -> Outcome:
        if not self._weighted:
            return Outcome(*divmod(cost, MISSED))
        tries, missed = divmod(cost, _WEIGHTED_TRY)
        return Outcome(missed, tries - TRIES_FOR_A_MISS * missed)

    def _index(self, word: Word) -> int:
        return self._words.index(word)

    def _orders(self, breadth: int, deadline: float) -> "_kernel.Orders":
        seconds = min(deadline - time.monotonic(), _FOREVER)
        return breadth, seconds, self._threads, self._report if self._on_progress else None

    def _report(self, done: int, steps: int, best: int, cost: int) -> None:
        leader = (spell(self._words[best]), cost) if cost < _UNBOUNDED else (None, None)
        if self._on_progress:
            self._on_progress(Progress(done, steps, *leader))


def _joined(words: Sequence[Word]) -> str:
    """One code point a letter, which takes renumbering if some letter has several."""
    with suppress(TypeError):
        return "".join(words)  # type: ignore[arg-type]
    codes: dict[str, str] = defaultdict(map(chr, count()).__next__)
    return "".join(map(codes.__getitem__, chain.from_iterable(words)))
