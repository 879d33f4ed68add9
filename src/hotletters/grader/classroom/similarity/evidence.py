"""Weighing what two pieces of work share by how unlikely a classmate is to write it.

Weights are in bits: a trait gains one each time the share of the class that has it halves. What
either has alone counts against the pair, so that long programs do not match by chance.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import log2

from hotletters.grader.classroom.similarity.traits import USUAL_SIZE, Kind, Trait

ENOUGH_BITS = 24
_RARE_BITS = 1.5
_USUAL_BITS = 1.5
"""Taken off every trait, so that what a third of the class has weighs nothing."""
_UNSEEN = 0.5
"""The count that is assumed for what no classmate has."""
_SMALL_CLASS = 10
"""Added to the size of the class, since in a small one nothing can be seen to be rare."""
_OUTLINE_SHARE = 0.5
_UNSHARED = 0.35
_WORTH = {
    Kind.CODE: 1,
    Kind.PASSAGE: 0.5,
    Kind.HABIT: 0.5,
    Kind.TEST: 1,
    Kind.COMMENT: 1.6,
    Kind.NAME: 0.2,
    Kind.MISTAKE: 0.5,
}
_LONGEST, _GROWTH = 6 * USUAL_SIZE, 0.5
"""A long statement has more ways to differ than a short one, so sharing it says more."""
_THROUGHOUT = 4
"""The power of the share of its code that a work has in common with the other."""
_CANDIDATES = 8
_LARGEST_RING = 40


@dataclass(frozen=True)
class Match:
    """Two pieces of work by their places, and the rare traits of each that the other has too."""

    one: int
    other: int
    bits: float
    shared: tuple[Sequence[Trait], Sequence[Trait]]


class Comparison:
    def __init__(self, works: Sequence[Sequence[Trait]], given: Collection[int]) -> None:
        """`given` holds the shapes that the starter has."""
        self._works = [[trait for trait in work if trait.shape not in given] for work in works]
        self._size = sum(map(bool, self._works))
        self._shapes = [{trait.shape for trait in work} for work in self._works]
        self._outlines = [{trait.outline for trait in work} for work in self._works]
        self._shape_bits, self._outline_bits = map(self._weights, (self._shapes, self._outlines))

    def _weights(self, works: Sequence[set[int]]) -> dict[int, float]:
        having = Counter(shape for work in works for shape in work)
        bits = {count: self._bits(count) for count in set(having.values())}
        return {shape: bits[count] for shape, count in having.items()}

    def _bits(self, count: int) -> float:
        """The weight of what `count` pieces of work have, two of them being the pair."""
        if count > 2 and 2 * count >= self._size:
            return 0
        share = (max(0, count - 2) + _UNSEEN) / (self._size + _SMALL_CLASS)
        return max(0, -log2(share) - _USUAL_BITS)

    def matches(self) -> list[Match]:
        """The pairs with enough evidence."""
        found = (self._match(one, other) for one, other in sorted(self._candidates()))
        return [match for match in found if match.bits >= ENOUGH_BITS]

    def _match(self, one: int, other: int) -> Match:
        (first, ours), (second, theirs) = self._shared(one, other), self._shared(other, one)
        return Match(one, other, (first + second) / 2, (ours, theirs))

    def _shared(self, one: int, other: int) -> tuple[float, list[Trait]]:
        shapes, outlines = self._shapes[other], self._outlines[other]
        totals: dict[Kind, float] = defaultdict(float)
        rare, seen, statements, matched = [], set(), 0, 0
        for trait in self._works[one]:
            is_shared = trait.outline in outlines
            if trait.shape in shapes:
                gain = self._shape_bits[trait.shape]
            elif is_shared:
                gain = self._outline_bits[trait.outline] * _OUTLINE_SHARE
            else:
                is_work = trait.kind is Kind.CODE or trait.kind is Kind.TEST
                gain = -self._shape_bits[trait.shape] * _UNSHARED * is_work
            size = min(trait.size, _LONGEST)
            gain *= (size / USUAL_SIZE) ** _GROWTH
            if gain >= _RARE_BITS:
                rare.append(trait)
            if trait.outline not in seen:  # a habit counts once, however often it shows
                seen.add(trait.outline)
                totals[trait.kind] += gain
            if trait.kind is Kind.CODE:
                statements, matched = statements + size, matched + size * is_shared
        # Honest work is often alike in part, and seldom throughout.
        for kind in (Kind.CODE, Kind.PASSAGE, Kind.HABIT):
            totals[kind] *= (matched / max(1, statements)) ** _THROUGHOUT
        return sum(max(0, total) * _WORTH[kind] for kind, total in totals.items()), rare

    def _candidates(self) -> set[tuple[int, int]]:
        """For each work, the few that share most of its rare traits, to spare trying all pairs."""
        holders: dict[int, list[int]] = defaultdict(list)
        for place, shapes in enumerate(self._shapes):
            for shape in shapes:
                holders[shape].append(place)
        pairs = set()
        for place, shapes in enumerate(self._shapes):
            overlap: dict[int, int] = defaultdict(int)
            for others in (holders[shape] for shape in shapes):
                for other in others if len(others) <= _LARGEST_RING else ():
                    overlap[other] += 1000 // len(others)
            overlap.pop(place, None)
            for _, other in nlargest(_CANDIDATES, zip(overlap.values(), overlap, strict=True)):
                pairs.add((min(place, other), max(place, other)))
        return pairs
