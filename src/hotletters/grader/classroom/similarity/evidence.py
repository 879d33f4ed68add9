"""Weighing what two pieces of work share by how unlikely a classmate is to write it.

A trait that only the pair has weighs 1, and one that much of the class has weighs nothing. What
either has alone counts against them, so long programs do not match by chance.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import log2

from hotletters.grader.classroom.similarity.traits import Kind, Trait

_UNSEEN = 0.5
"""The count that is assumed for what no classmate has."""
_SMALL_CLASS = 10
"""Added to the size of the class, since in a small one everything looks rare."""
_USUAL_BITS = 1.5
_OUTLINE_SHARE = 0.5
_UNSHARED = 0.35
_WORTH = {Kind.CODE: 1, Kind.TEST: 0.7, Kind.COMMENT: 1.2, Kind.NAME: 0.2, Kind.MISTAKE: 0.5}
_CANDIDATES = 12
_LARGEST_RING = 40
RARE = 0.4


@dataclass(frozen=True)
class Match:
    """Two pieces of work by their places, and the rare traits of each that the other has too."""

    one: int
    other: int
    strength: float
    shared: tuple[Sequence[Trait], Sequence[Trait]]


class Comparison:
    def __init__(self, works: Sequence[Sequence[Trait]], given: Collection[int]) -> None:
        """`given` holds the shapes that the starter has."""
        self._works = [[trait for trait in work if trait.shape not in given] for work in works]
        self._size = sum(map(bool, self._works))
        self._shapes = [{trait.shape for trait in work} for work in self._works]
        self._outlines = [{trait.outline for trait in work} for work in self._works]
        self._having: Counter[object] = Counter()
        for work in self._works:
            self._having.update({key for trait in work for key in _keys(trait)})
        self._unit = log2((self._size + _SMALL_CLASS) / _UNSEEN) - _USUAL_BITS
        self._weights: dict[tuple[int, int], tuple[float, float]] = {}

    def matches(self) -> list[Match]:
        """The pairs with enough evidence, strongest first."""
        found = (self.match(one, other) for one, other in self._candidates())
        enough = [match for match in found if match.strength >= self.threshold]
        return sorted(enough, key=lambda match: (-match.strength, match.one, match.other))

    @property
    def threshold(self) -> float:
        return 3.0

    def match(self, one: int, other: int) -> Match:
        (first, ours), (second, theirs) = self._shared(one, other), self._shared(other, one)
        return Match(one, other, round((first + second) / 2, 6), (ours, theirs))

    def _shared(self, one: int, other: int) -> tuple[float, list[Trait]]:
        totals, rare, seen = dict.fromkeys(Kind, 0.0), [], set()
        for trait in self._works[one]:
            weight, outline_weight = self._weight(trait)
            if trait.shape in self._shapes[other]:
                gain = weight
            elif trait.outline in self._outlines[other]:
                gain = outline_weight * _OUTLINE_SHARE
            else:
                gain = -weight * _UNSHARED if trait.kind in (Kind.CODE, Kind.TEST) else 0
            if gain >= RARE:
                rare.append(trait)
            if trait.outline not in seen:
                seen.add(trait.outline)
                totals[trait.kind] += gain * _WORTH[trait.kind]
        return sum(max(0, total) for total in totals.values()), rare

    def _weight(self, trait: Trait) -> tuple[float, float]:
        key = trait.after, trait.shape
        if key not in self._weights:
            share, outline = self._share(trait.shape), self._share((trait.outline,))
            # After a line that many wrote, what most of them wrote next is no surprise.
            before = self._having["after", trait.after]
            if trait.kind is Kind.CODE and before >= max(6, self._size / 25):
                share = max(share, (self._having[key] - 2) / before)
            self._weights[key] = self._surprise(share), self._surprise(max(share, outline))
        return self._weights[key]

    def _share(self, key: object) -> float:
        """How much of the rest of the class has this, apart from a pair."""
        return (max(0, self._having[key] - 2) + _UNSEEN) / (self._size + _SMALL_CLASS)

    def _surprise(self, share: float) -> float:
        return max(0, -log2(share) - _USUAL_BITS) / self._unit

    def _candidates(self) -> set[tuple[int, int]]:
        """For each work, the few that share most of its rare traits, to spare trying all pairs."""
        holders: dict[int, list[int]] = defaultdict(list)
        for place, shapes in enumerate(self._shapes):
            for shape in shapes:
                if 1 < self._having[shape] <= _LARGEST_RING:
                    holders[shape].append(place)
        pairs = set()
        for place, shapes in enumerate(self._shapes):
            overlap: dict[int, int] = defaultdict(int)
            for shape in shapes:
                for other in holders.get(shape, ()):
                    overlap[other] += 1000 // len(holders[shape])
            overlap.pop(place, None)
            for other in nlargest(_CANDIDATES, overlap, key=lambda n: (overlap[n], -n)):
                pairs.add((min(place, other), max(place, other)))
        return pairs


def _keys(trait: Trait) -> Iterator[object]:
    yield from (trait.shape, (trait.outline,))
    if trait.kind is Kind.CODE:
        yield from (("after", trait.after), (trait.after, trait.shape))
