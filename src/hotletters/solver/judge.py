"""The best that can be said of a position in the time given: a proof, or else an estimate."""

import time
from collections.abc import Container, Sequence
from functools import cached_property
from typing import NamedTuple

from hotletters.rules.tiles import heats
from hotletters.solver.exact import Ranking, Resources, Search, reaches
from hotletters.solver.position import Outcome, Position, Word

_BREADTHS = (1, 4, 16)
_SLOW_WITH_WEIGHTS = 2500  # candidates

Words = Container[Word] | None
"""The only words to choose from, or `None` for all."""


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
        # Only a candidate can win on the last try, and a search cut short might name a probe.
        self.position = position._replace(probes=()) if position.tries == 1 else position
        self._resources, self._played = resources, played
        self._may_miss = False
        self.exact = reaches(position)
        """Whether proofs are possible, given time."""

    @cached_property
    def _search(self) -> Search:
        return Search(self.position, self._resources, self._played)

    def best(self, count: int, budget: Budget, among: Words = None) -> list[Verdict]:
        """At least one guess and at most `count`, best first. `among` must hold a candidate."""
        position = self.position
        if not self.exact:
            return self.estimates(count, budget, among=among)[:count]
        likeliest = position.candidates[0]
        size = len(position.candidates)
        if (size == 1 or (size == 2 and count == 1)) and (among is None or likeliest in among):
            return [self.of(likeliest, budget)]
        # Most proofs come at once. If this one does not, make sure of an answer before going on.
        found, quick = self._prove(1, budget.at(self._first_share), among), {}
        if not found.finished:
            quick = self._narrow_ranking(count, budget, among)
            if not quick and not found.outcomes:
                return self.estimates(count, Budget(0), among=among)[:count]
            found = self._better(found, self._prove(1, budget.at(1), among))
        proven = len(found.outcomes) if found.finished else 0
        if found.finished and count > 1:
            more = self._prove(count, budget.at(1), among)
            found, proven = self._better(found, more), len(more.outcomes) if more.finished else 1
        outcomes = self._merged(found.outcomes, quick)
        ranked = list(outcomes.items())[: proven if proven > 1 else count]
        return [Verdict(*item, place < proven) for place, item in enumerate(ranked)]

    def of(self, guess: Word, budget: Budget) -> Verdict:
        """What comes of `guess`: one of the position's words, or the one played."""
        if self.exact and len(self.position.candidates) <= 2:
            return Verdict(guess, _outcome_among_two(self.position, guess), True)
        if self.exact:
            search = self._search
            if outcome := search.outcome(guess, budget.at(self._first_share)):
                return Verdict(guess, outcome, True)
            if quick := search.outcome(guess, budget.at(0.8), breadth=_BREADTHS[0]):
                quick = search.outcome(guess, budget.at(0.6), breadth=_BREADTHS[1]) or quick
                outcome = search.outcome(guess, budget.at(1))
                return Verdict(guess, outcome or quick, outcome is not None)
        verdicts = self.estimates(1, Budget(0), [guess])
        return next(verdict for verdict in verdicts if verdict.word == guess)

    def estimates(
        self, count: int, budget: Budget, also: Sequence[Word] = (), among: Words = None
    ) -> list[Verdict]:
        """Guesses judged in plain Python, best first. Those in `also` are among them."""
        from hotletters.solver.estimate import estimate

        found = estimate(self.position, count, budget.at(1), also, among)
        return [Verdict(word, outcome, False) for word, outcome in found.items()]

    @property
    def _first_share(self) -> float:
        """Of the time, for a proof before any estimate."""
        position = self.position
        is_slow = position.weights is not None and len(position.candidates) > _SLOW_WITH_WEIGHTS
        return 0 if is_slow else 0.3

    def _prove(self, count: int, deadline: float, among: Words) -> Ranking:
        """Guesses that risk a miss are ranked only once it is proven that all of them do."""
        found = self._search.rank(count, deadline, may_miss=self._may_miss, among=among)
        if found.finished and not found.outcomes:
            self._may_miss = True
            return self._search.rank(count, deadline, may_miss=True, among=among)
        return found

    def _narrow_ranking(self, count: int, budget: Budget, among: Words) -> dict[Word, Outcome]:
        """Ever wider searches. Only the first may use time that the proof could have had."""
        outcomes: dict[Word, Outcome] = {}
        for breadth in _BREADTHS:
            deadline = budget.at(0.9 - self._first_share if outcomes else 0.85)
            found = self._search.rank(count, deadline, may_miss=True, breadth=breadth, among=among)
            outcomes = self._merged(found.outcomes, outcomes)
            if not found.finished:
                break
        return outcomes

    def _better(self, earlier: Ranking, later: Ranking) -> Ranking:
        if later.finished:
            return later
        return Ranking(self._merged(earlier.outcomes, later.outcomes), earlier.finished)

    def _merged(
        self, first: dict[Word, Outcome], second: dict[Word, Outcome]
    ) -> dict[Word, Outcome]:
        """Each word's better outcome, best first. Ties go to `first`."""
        cost = self.position.cost
        least = {word: min(its, first.get(word, its), key=cost) for word, its in second.items()}
        return dict(sorted((first | least).items(), key=lambda item: cost(item[1])))


def _outcome_among_two(position: Position, guess: Word) -> Outcome:
    """With two candidates at most, the best play after `guess` is to try them in order."""
    missed = guesses = 0
    rows = [heats(guess, word) for word in position.candidates]
    for place, word in enumerate(position.candidates):
        needed = 1 if word == guess else 2 + rows[:place].count(rows[place])
        missed += position.weight_of(word) * (needed > position.tries)
        guesses += position.weight_of(word) * min(needed, position.tries + 1)
    return Outcome(missed, guesses)
