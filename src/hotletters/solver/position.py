"""A game as a search sees it: the words that may be the answer, and those that may be played."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hotletters.rules.letters import letters
from hotletters.rules.modes import Mode
from hotletters.rules.tiles import Heat

Word = str | tuple[str, ...]
"""One item a letter: a string, unless some letter takes several code points."""

MAX_TRIES = 20


def word_of(text: str) -> Word:
    """The inverse of `spell`."""
    parts = letters(text)
    joined = "".join(parts)
    return joined if len(joined) == len(parts) else parts


class Outcome(NamedTuple):
    """What a way of playing comes to, summed over the candidates. The lesser is the better."""

    missed: float
    guesses: float
    """A word that is missed counts one guess more than the tries that were left."""


class Position(NamedTuple):
    candidates: Sequence[Word]
    probes: Sequence[Word]
    """Legal guesses that cannot be the answer. Of two equally good words, the earlier is named."""
    tries: int
    mode: Mode

    def after(self, guess: Word, heats: Sequence[Heat]) -> "Position":
        """The position once `guess` has earned `heats`, which some word must be able to earn."""
        left = fitting(self.candidates, guess, heats)
        kept = set(left)
        ruled_out = [word for word in self.candidates if word not in kept]
        probes = legal([*ruled_out, *self.probes], guess, heats, self.mode)
        return Position(left, probes, self.tries - 1, self.mode)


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
