"""The guesses to put before a player: the best ones, and the best that they are likely to know."""

from collections.abc import Set
from typing import NamedTuple

from hotletters.solver.judge import Budget, Judge, Verdict
from hotletters.solver.lists import Lists
from hotletters.solver.position import Position, Word

_KEPT_BACK = 0.1  # of the time, for stopping the threads and writing out the result


class Advice(NamedTuple):
    best: list[Verdict]
    """Best first. Of equally good words, a familiar one leads."""
    familiar: Verdict
    """The best one, if the lists do not say which words are familiar."""


def advise(judge: Judge, lists: Lists, count: int, budget: Budget) -> Advice:
    """At least one best guess, and at most `count`."""
    position = judge.position
    shown = [word for word in position.candidates if word not in lists.withheld]
    if lists.familiar is None or not shown:
        best = judge.best(count, Budget(budget.left))
        return Advice(best, best[0])
    offered = _offered(position, shown, lists.familiar)
    among = None if len(shown) == len(position.candidates) else {*shown, *position.probes}
    usable = Budget(budget.left * (1 - _KEPT_BACK))
    if position.weights is None:
        best = judge.best(count, Budget(usable.left * 0.75), among)
        found = [each for each in best if each.proven and each.word in offered]
        familiar = (found or judge.best(1, Budget(usable.left), offered))[0]
    else:
        # There may be time for only one proof, and players want the familiar word's.
        (familiar,) = judge.best(1, Budget(usable.left * 0.6), offered)
        best = judge.best(count, Budget(usable.left), among)
    return _reconciled(position, best, familiar, offered, count)


def _offered(position: Position, shown: list[Word], familiar: Set[Word]) -> Set[Word]:
    """The likeliest answers are offered however rare they are, or a game could never be won."""
    heaviest = position.weight_of(shown[0])
    rare = {word for word in shown if word not in familiar and position.weight_of(word) == heaviest}
    return familiar | rare if rare else familiar


def _reconciled(
    position: Position, best: list[Verdict], familiar: Verdict, offered: Set[Word], count: int
) -> Advice:
    """Either search may have found what the other had no time for."""

    def cost(verdict: Verdict) -> tuple[float, float]:
        return position.cost(verdict.outcome)

    familiar = min(
        [*(each for each in best if each.word in offered), familiar],
        key=lambda each: (not each.proven, cost(each)),
    )
    if best[0].proven and not familiar.proven:
        # A rough estimate can be too hopeful, and must not displace a proof.
        floor = max(familiar.outcome, best[0].outcome, key=position.cost)
        return Advice(best, familiar._replace(outcome=floor))
    place = sum(cost(each) < cost(familiar) for each in best)
    if place < len(best):
        entry = familiar._replace(proven=best[place].proven)
        best = [*best[:place], entry, *(each for each in best[place:] if each.word != entry.word)]
    return Advice(best[:count], familiar)
