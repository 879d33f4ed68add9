"""Good guesses in plain Python, for words of any length. Nothing here is proven.

Guesses are shortlisted by their letters and ranked by the sizes of the groups that they leave.
While time lasts, the best few are then played out greedily against every candidate.
"""

import heapq
import math
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import TypeVar

from hotletters.rules.tiles import Heat, heats
from hotletters.solver.position import Outcome, Position, Word, legal

_CELLS = 400_000  # patterns worked out for the first ranking
_SAMPLE_LETTERS = 16_000  # more candidates than have this many letters are sampled
_HURRIED_SAMPLE_LETTERS = 3_000
_HURRY_SECONDS = 0.1
_KEPT_PROBES = 1500
_PLAYED_OUT = 8
_SHORTLIST_IN_PLAY = 25
_LIKELY = 1 / 8  # of the heaviest word's weight

_Item = TypeVar("_Item")


class _OutOfTime(Exception):
    pass


def estimate(
    position: Position,
    count: int,
    deadline: float,
    also: Sequence[Word] = (),
    among: Container[Word] | None = None,
) -> dict[Word, Outcome]:
    """The outcomes of at least `count` good guesses, if there are so many, and of those in `also`.

    The best comes first. All are worked out in the same way, so that they can be compared.
    """
    if position.weights is not None:
        return _by_weight(position, count, deadline, also, among)
    if among is not None:
        position = position._replace(probes=[word for word in position.probes if word in among])
    now = time.monotonic()
    letters = _SAMPLE_LETTERS if deadline - now > _HURRY_SECONDS else _HURRIED_SAMPLE_LETTERS
    sample = _spread(position.candidates, letters // len(position.candidates[0]))
    width = max(count, min(_KEPT_PROBES, _CELLS // len(sample) // 2))
    probes = _promising(_until((now + deadline) / 2, position.probes, 500), sample, _KEPT_PROBES)
    position = position._replace(probes=probes)
    shortlist = _shortlist(position, sample, width)
    if among is not None:
        shortlist = [word for word in (*shortlist, *position.candidates[:width]) if word in among]
    guesses = _until(deadline, shortlist, 2 * count + 20)
    rough = _ranked(position, sample, chain(also, guesses), also)
    if len(sample) < len(position.candidates):
        return rough
    played = {}
    try:
        for guess in dict.fromkeys([*also, *list(rough)[: max(count, _PLAYED_OUT)]]):
            played[guess] = _play_out(position, guess, deadline)
    except _OutOfTime:
        if len(played) < count + len(also):
            return rough
    return {
        guess: played[guess] for guess in sorted(filter(played.get, rough), key=played.__getitem__)
    }


def _by_weight(
    position: Position,
    count: int,
    deadline: float,
    also: Sequence[Word],
    among: Container[Word] | None,
) -> dict[Word, Outcome]:
    """The likely words are taken as equally so, and each other word to need one try more."""
    offered = (word for word in position.candidates if among is None or word in among)
    least = position.weight_of(next(offered)) * _LIKELY
    likely = [word for word in position.candidates if position.weight_of(word) >= least]
    heavy = sum(map(position.weight_of, likely))
    light, tries = position.weight - heavy, position.tries
    found = estimate(
        Position(likely, position.probes, tries, position.mode), count, deadline, also, among
    )
    outcomes = {}
    for word, outcome in found.items():
        lost, mean = outcome.missed / len(likely), outcome.guesses / len(likely)
        missed = heavy * lost + light * (mean + 1 > tries)
        outcomes[word] = Outcome(missed, heavy * mean + light * min(mean + 1, tries + 1))
    return dict(
        sorted(
            outcomes.items(), key=lambda item: (position.cost(item[1]), -_own(position, item[0]))
        )
    )


def _own(position: Position, guess: Word) -> int:
    return position.weight_of(guess) if guess in position.candidates else 0


def _spread(words: Sequence[Word], most: int) -> Sequence[Word]:
    """At most so many of the words, evenly spaced."""
    return words[:: -(-len(words) // most)]


def _until(deadline: float, items: Sequence[_Item], least: int) -> Iterator[_Item]:
    """The first `least` items, and then more while time lasts."""
    for index, item in enumerate(items):
        if index >= least and time.monotonic() > deadline:
            return
        yield item


def _shortlist(position: Position, sample: Sequence[Word], width: int) -> list[Word]:
    """Candidates and probes by turns, the most promising first."""
    probes = position.probes if position.tries != 1 else ()
    lists = (_promising(words, sample, width) for words in (sample, probes))
    return [word for pair in zip_longest(*lists) for word in pair if word]


def _ranked(
    position: Position, sample: Sequence[Word], guesses: Iterable[Word], kept: Sequence[Word] = ()
) -> dict[Word, Outcome]:
    """Guesses that tell nothing are left out, unless they are to be `kept`."""
    patterns, possible = _Patterns(sample), set(position.candidates)
    outcomes = {}
    for guess in guesses:
        sizes = patterns.group_sizes(guess)
        if len(sizes) > 1 or guess in possible or guess in kept:
            outcomes[guess] = _rough(sizes, len(possible), guess in possible, position.tries)
    return dict(sorted(outcomes.items(), key=lambda item: (item[1], item[0] not in possible)))


def _rough(sizes: Sequence[int], size: int, may_win: bool, tries: int) -> Outcome:
    """Judge a guess at `size` candidates by the groups that it makes of a sample of them."""
    scale, groups, guesses = size / sum(sizes), 0.0, float(size - may_win)
    spread = Counter(sizes)
    for sampled, times in spread.items():
        # Good and Turing: a group seen once in the sample is rarer than that suggests.
        rate = min(1, 2 * spread[2] / times) if sampled == 1 else sampled - 0.5
        whole = sampled + (scale - 1) * rate
        alike = times * sampled * scale / whole
        groups, guesses = groups + alike, guesses + alike * _typical_guesses(whole)
    if tries > 2:
        return Outcome(0, guesses)
    missed = max(0, size - (may_win if tries == 1 else groups))
    return Outcome(missed, tries * size + missed - (may_win and tries == 2))


def _typical_guesses(size: float) -> float:
    """About how many guesses `size` candidates take in all: a curve fitted to exact results."""
    return 2 * size - 1 if size < 3 else max(2 * size - 1, size * (1.5 + 0.245 * math.log(size)))


def _play_out(position: Position, guess: Word, deadline: float) -> Outcome:
    if time.monotonic() > deadline:
        raise _OutOfTime
    groups = defaultdict(list)
    for word in position.candidates:
        if word != guess:
            groups[heats(guess, word)].append(word)
    tries, missed, guesses = position.tries - 1, 0.0, float(len(position.candidates))
    for row, group in groups.items():
        if tries == 0:
            outcome = Outcome(len(group), len(group))
        elif tries == 1 or len(group) <= 2:
            outcome = Outcome(len(group) - 1 if tries == 1 else 0, 2 * len(group) - 1)
        else:
            probes = legal(position.probes, guess, row, position.mode)
            child = Position(group, probes, tries, position.mode)
            outcome = _play_out(child, _greedy_guess(child), deadline)
        missed, guesses = missed + outcome.missed, guesses + outcome.guesses
    return Outcome(missed, guesses)


def _greedy_guess(position: Position) -> Word:
    words = position.candidates
    if len(words) <= _SHORTLIST_IN_PLAY:
        guess, outcome = next(iter(_ranked(position, words, words).items()))
        if outcome.guesses <= 2 * len(words) and not outcome.missed:
            return guess  # no other word can do better than two tries each
    return next(iter(_ranked(position, words, _shortlist(position, words, _SHORTLIST_IN_PLAY))))


def _promising(words: Iterable[Word], candidates: Sequence[Word], count: int) -> list[Word]:
    """The words whose letters come nearest to halving the candidates, best first."""
    size = len(candidates)

    def worth(seen: Counter[str]) -> Counter[str]:
        return Counter({letter: times * (size - times) for letter, times in seen.items()})

    anywhere = defaultdict(int, worth(Counter(chain.from_iterable(map(set, candidates)))))
    placed = [defaultdict(int, worth(Counter(spot))) for spot in zip(*candidates, strict=True)]
    return heapq.nlargest(
        count,
        words,
        key=lambda word: (
            sum(map(anywhere.__getitem__, set(word))) + sum(map(dict.__getitem__, placed, word))
        ),
    )


class _Patterns:
    """A guess's patterns on all candidates at once, as 32-bit fields of one big integer.

    Each distinct letter of a guess settles its own tiles, so the patterns are a sum of one
    remembered integer for each. 3 ** 20 fits in a field.
    """

    def __init__(self, candidates: Sequence[Word]) -> None:
        self._size = len(candidates)
        self._shares: dict[tuple[str, int], int] = {}
        self._holders: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for index, word in enumerate(candidates):
            for letter, spots in _spots_by_letter(word).items():
                self._holders[letter].append((index, spots))

    def group_sizes(self, guess: Word) -> list[int]:
        packed = sum(map(self._share, _spots_by_letter(guess).items()))
        fields = memoryview(packed.to_bytes(4 * self._size, sys.byteorder)).cast("I")
        return list(Counter(fields).values())

    def _share(self, placing: tuple[str, int]) -> int:
        if placing not in self._shares:
            letter, guessed = placing
            holders = self._holders[letter]
            tiles = {spots: _tiles(guessed, spots) for spots in {spots for _, spots in holders}}
            fields = memoryview(bytearray(4 * self._size)).cast("I")
            for index, spots in holders:
                fields[index] = tiles[spots]
            self._shares[placing] = int.from_bytes(fields, sys.byteorder)
        return self._shares[placing]


def _spots_by_letter(word: Word) -> dict[str, int]:
    spots: dict[str, int] = {}
    for spot, letter in enumerate(word):
        spots[letter] = spots.get(letter, 0) | 1 << spot
    return spots


def _tiles(guessed: int, wanted: int) -> int:
    """One letter's share of a pattern in base 3, from its spots in the guess and the answer."""
    spare, share = (wanted & ~guessed).bit_count(), 0
    for spot in range(guessed.bit_length()):
        if (guessed & wanted) >> spot & 1:
            share += Heat.FIRE * 3**spot
        elif guessed >> spot & 1 and spare:
            share, spare = share + Heat.WARM * 3**spot, spare - 1
    return share
