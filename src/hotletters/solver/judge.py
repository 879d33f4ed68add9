"""The best that can be said of a position in the time given: a proof, or else an estimate."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from hotletters.solver.exact import Ranking, Resources, Search, reaches
from hotletters.solver.position import Outcome, Position, Word

_BREADTHS = (1, 4, 16)


class Verdict(NamedTuple):
    word: Word
    outcome: Outcome
    proven: bool


class Budget:
    """A stretch of time that starts now."""

    def __init__(self, seconds: float) -> None:
        self._start, self._seconds = time.monotonic(), max(seconds, 0.0)

    def at(self, share: float) -> float:
        """The moment when this share of it is gone."""
        return self._start + share * self._seconds

    @property
    def left(self) -> float:
        return self.at(1) - time.monotonic()


class Judge:
    """Judges the guesses of one position, which has a candidate and a try left."""

    def __init__(self, position: Position, resources: Resources, played: Word | None = None):
        self._position = position
        self._search = Search(position, resources, played) if reaches(position) else None
        self._may_miss = False

    @property
    def exact(self) -> bool:
        """Whether proofs are possible, given time."""
        return self._search is not None

    def best(self, count: int, budget: Budget) -> list[Verdict]:
        """At least one guess and at most `count`, best first."""
        if not (search := self._search):
            return self.estimates(count, budget)[:count]
        # Most proofs come at once. If this one does not, make sure of an answer before going on.
        found, quick = self._prove(search, 1, budget.at(0.3)), {}
        if not found.finished:
            quick = _narrow_ranking(search, count, budget)
            if not quick and not found.outcomes:
                return self.estimates(count, Budget(0))[:count]
            found = _better(found, self._prove(search, 1, budget.at(1)))
        proven = len(found.outcomes) if found.finished else 0
        if found.finished and count > 1:
            more = self._prove(search, count, budget.at(1))
            found, proven = _better(found, more), len(more.outcomes) if more.finished else 1
        outcomes = _merged(found.outcomes, quick)
        ranked = list(outcomes.items())[: proven if proven > 1 else count]
        return [Verdict(*item, place < proven) for place, item in enumerate(ranked)]

    def of(self, guess: Word, budget: Budget) -> Verdict:
        """What comes of `guess`: one of the position's words, or the one played."""
        if search := self._search:
            if outcome := search.outcome(guess, budget.at(0.3)):
                return Verdict(guess, outcome, True)
            if quick := search.outcome(guess, budget.at(0.8), breadth=_BREADTHS[0]):
                quick = search.outcome(guess, budget.at(0.6), breadth=_BREADTHS[1]) or quick
                outcome = search.outcome(guess, budget.at(1))
                return Verdict(guess, outcome or quick, outcome is not None)
        verdicts = self.estimates(1, Budget(0), [guess])
        return next(verdict for verdict in verdicts if verdict.word == guess)

    def estimates(self, count: int, budget: Budget, also: Sequence[Word] = ()) -> list[Verdict]:
        """Guesses judged in plain Python, best first. Those in `also` are among them."""
        from hotletters.solver.estimate import estimate

        found = estimate(self._position, count, budget.at(1), also)
        return [Verdict(word, outcome, False) for word, outcome in found.items()]

    def _prove(self, search: Search, count: int, deadline: float) -> Ranking:
        """Guesses that risk a miss are ranked only once it is proven that all of them do."""
        found = search.rank(count, deadline, may_miss=self._may_miss)
        if found.finished and not found.outcomes:
            self._may_miss = True
            return search.rank(count, deadline, may_miss=True)
        return found


def _narrow_ranking(search: Search, count: int, budget: Budget) -> dict[Word, Outcome]:
    """Ever wider searches. Only the first may use time that the proof could have had."""
    outcomes: dict[Word, Outcome] = {}
    for breadth in _BREADTHS:
        deadline = budget.at(0.6 if outcomes else 0.85)
        found = search.rank(count, deadline, may_miss=True, breadth=breadth)
        outcomes = _merged(found.outcomes, outcomes)
        if not found.finished:
            break
    return outcomes


def _better(earlier: Ranking, later: Ranking) -> Ranking:
    if later.finished:
        return later
    return Ranking(_merged(earlier.outcomes, later.outcomes), earlier.finished)


def _merged(first: dict[Word, Outcome], second: dict[Word, Outcome]) -> dict[Word, Outcome]:
    """Each word's better outcome, best first. Ties go to `first`."""
    least = {word: min(outcome, first.get(word, outcome)) for word, outcome in second.items()}
    return dict(sorted((first | least).items(), key=lambda item: item[1]))
