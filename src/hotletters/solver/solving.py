"""Whole strategies that always win within the limit on tries."""

import math

from hotletters.common.errors import BadInput, HotLettersError
from hotletters.common.phrases import counted
from hotletters.rules.letters import capitals, spell
from hotletters.rules.modes import Mode
from hotletters.solver import exact
from hotletters.solver.exact import Resources, Search
from hotletters.solver.judge import Budget
from hotletters.solver.position import Position, Word
from hotletters.solver.sentences import kernel_note

_BREADTHS = (1, 4, 16, 64)


class NoStrategy(HotLettersError):
    """It is proven that no strategy finds every answer within the limit on tries."""


def best_strategy(
    position: Position, first: Word | None, resources: Resources, budget: Budget
) -> tuple[list[list[Word]], bool]:
    """The guesses for each candidate, and whether they are proven to be the fewest."""
    _check_reach(position)
    search = Search(position, resources, first)
    chosen, proven, deadline = first, True, budget.at(1)
    if chosen is None:
        outcomes, proven = search.rank(1, deadline, may_miss=False)
        if proven and not outcomes:
            raise _no_strategy(position, first)
        # The search is over by now, and only what it found is left to be written out.
        chosen, deadline = next(iter(outcomes), None), math.inf
    paths = None if chosen is None else search.paths(chosen, deadline)
    if paths is None:
        return _narrow_paths(search, first), False
    if not paths:
        raise _no_strategy(position, first)
    return paths, proven


def _narrow_paths(search: Search, first: Word | None) -> list[list[Word]]:
    for breadth in _BREADTHS:
        words = [first] if first else search.rank(1, math.inf, may_miss=False, breadth=breadth)[0]
        for word in words:
            if paths := search.paths(word, math.inf, breadth=breadth):
                return paths
    raise HotLettersError(
        "Time ran out before a strategy was found, though there may be one. Allow more seconds."
    )


def _check_reach(position: Position) -> None:
    if not exact.has_kernel():
        raise HotLettersError(f"Estimates cannot prove a strategy. {kernel_note()}")
    if not exact.reaches(position):
        raise BadInput(
            f"Solving takes words of up to {exact.MAX_LENGTH} letters, and fewer than "
            f"{exact.MAX_WORDS:,} of them. Hints and reviews give estimates beyond that."
        )


def _no_strategy(position: Position, first: Word | None) -> NoStrategy:
    start = f" that starts with {capitals(spell(first))}" if first else ""
    mode = "" if position.mode is Mode.NORMAL else f" in {position.mode.value} mode"
    return NoStrategy(
        f"No strategy{start} finds every answer within "
        f"{counted(position.tries, 'try', 'tries')}{mode}. "
        f"Allow more tries{', or start with another word' if first else ''}."
    )
