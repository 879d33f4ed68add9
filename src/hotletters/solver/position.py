"""A game as a search sees it: the words that may be the answer, and those that may be played."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple, Protocol

from hotletters.rules.letters import letters, spell
from hotletters.rules.modes import Mode
from hotletters.rules.tiles import Heat

Word = str | tuple[str, ...]
"""One item a letter: a string, unless some letter takes several code points."""

MAX_TRIES = 20
TRIES_FOR_A_MISS = 30
"""What a miss costs where words have weights. Were it beyond price, as it is without them, the
fate of the rarest word would settle every guess."""


def word_of(text: str) -> Word:
    """The inverse of `spell`."""
    parts = letters(text)
    joined = "".join(parts)
    return joined if len(joined) == len(parts) else parts


class Outcome(NamedTuple):
    """What a way of playing comes to, summed over the candidates by their weights."""

    missed: float
    guesses: float
    """A word that is missed counts one guess more than the tries that were left."""


class Fact(Protocol):
    """Something known of the answer besides the tiles. It is hashable, and prints as a sentence."""

    def allows(self, word: str) -> bool: ...


class Position(NamedTuple):
    candidates: Sequence[Word]
    """The heaviest first."""
    probes: Sequence[Word]
    """Legal guesses that cannot be the answer. Of two equally good words, the earlier is named."""
    tries: int
    mode: Mode
    weights: Mapping[Word, int] | None = None
    """`None` if the candidates are equally likely."""
    never_probes: Container[Word] = ()
    """Words that are played only while they may be the answer."""

    @property
    def weight(self) -> int:
        """Of all the candidates."""
        if self.weights is None:
            return len(self.candidates)
        return sum(map(self.weights.__getitem__, self.candidates))

    def weight_of(self, candidate: Word) -> int:
        return 1 if self.weights is None else self.weights[candidate]

    def cost(self, outcome: Outcome) -> tuple[float, float]:
        """What outcomes are compared by. The lesser is the better."""
        if self.weights is None:
            return outcome
        return outcome.guesses + TRIES_FOR_A_MISS * outcome.missed, outcome.missed

    def after(self, guess: Word, heats: Sequence[Heat]) -> "Position":
        """The position once `guess` has earned `heats`, which some word must be able to earn."""
        narrowed = self._keeping(fitting(self.candidates, guess, heats))
        probes = legal(narrowed.probes, guess, heats, self.mode)
        return narrowed._replace(probes=probes, tries=self.tries - 1)

    def knowing(self, facts: Sequence[Fact]) -> "Position":
        return self._keeping(allowed(self.candidates, facts)) if facts else self

    def _keeping(self, left: Sequence[Word]) -> "Position":
        kept, never = set(left), self.never_probes
        ruled_out = [word for word in self.candidates if word not in kept and word not in never]
        return self._replace(candidates=left, probes=[*ruled_out, *self.probes])


def allowed(words: Sequence[Word], facts: Sequence[Fact]) -> Sequence[Word]:
    for fact in facts:
        words = [word for word in words if fact.allows(spell(word))]
    return words


def legal(words: Sequence[Word], guess: Word, heats: Sequence[Heat], mode: Mode) -> Sequence[Word]:
    """The words that `mode` lets a player guess after this row."""
    if mode is Mode.NORMAL:
        return words
    return (_using_clues if mode is Mode.HARD else fitting)(words, guess, heats)


def fitting(words: Sequence[Word], guess: Word, heats: Sequence[Heat]) -> Sequence[Word]:
    """The words that would have given this row. Much quicker than scoring each of them."""
    words, found = _using_clues(words, guess, heats), found_letters(guess, heats)
    for spot, (letter, heat) in enumerate(zip(guess, heats, strict=True)):
        if heat is Heat.COLD:
            most = found[letter]
            words = [word for word in words if word.count(letter) == most and word[spot] != letter]
        elif heat is Heat.WARM:
            words = [word for word in words if word[spot] != letter]
    return words


def _using_clues(words: Sequence[Word], guess: Word, heats: Sequence[Heat]) -> Sequence[Word]:
    for spot, (letter, heat) in enumerate(zip(guess, heats, strict=True)):
        if heat is Heat.FIRE:
            words = [word for word in words if word[spot] == letter]
    for letter, least in found_letters(guess, heats).items():
        words = [word for word in words if word.count(letter) >= least]
    return words


def found_letters(guess: Word, heats: Sequence[Heat]) -> Counter[str]:
    return Counter(letter for letter, heat in zip(guess, heats, strict=True) if heat)
