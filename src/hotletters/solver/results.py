"""What the coach hands back. Every value is immutable and holds only plain data."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from hotletters.rules.tiles import Row


@dataclass(frozen=True)
class Suggestion:
    """A guess, and the mean number of tries that it leads to, itself included.

    A lost game counts one try more than the limit.
    """

    word: str
    expected_guesses: float
    proven: bool
    """The figure is exact, and no word that the coach may suggest belongs higher in the list."""
    win_chance: float = 1.0
    """Below 1 when the play behind the figure can run out of tries."""


@dataclass(frozen=True)
class Hint:
    """The words that fit the clues, and the best guesses, best first.

    There are no suggestions when the game is over or no word fits.
    """

    remaining: int
    candidates: tuple[str, ...]
    suggestions: tuple[Suggestion, ...]
    widened: bool
    """No listed answer fits, so every accepted guess counts as a possible answer."""
    filtered: bool = False
    """Offensive words were left out of the search, so a proof does not cover them."""
    conflict: tuple[int, ...] = ()
    """If no word fits: the numbers, from 1, of a few rows that between them rule out all."""


@dataclass(frozen=True)
class Move:
    """One guess, judged on what could be known when it was made. Figures are in tries."""

    row: Row
    before: int
    after: int
    best: str
    lost: float
    """How many more tries the guess was expected to take than the best one. Never negative."""
    luck: float
    """How many tries the tiles saved, against all the tiles that the guess might have had."""
    proven: bool
    risky: bool = False
    """A win was certain before this guess, and could not be made certain with it."""
    chance_lost: float = 0.0
    """How much lower the chance of winning in time was than with the best guess."""


@dataclass(frozen=True)
class Review:
    """A game, judged move by move."""

    moves: tuple[Move, ...]
    widened: bool = False
    """The answer is not a listed one, so every accepted guess counts as a possible answer."""
    filtered: bool = False
    """Offensive words were left out of the search, so a proof does not cover them."""

    @property
    def lost(self) -> float:
        return sum(move.lost for move in self.moves)

    @property
    def luck(self) -> float:
        return sum(move.luck for move in self.moves)

    @property
    def proven(self) -> bool:
        return all(move.proven for move in self.moves)


@dataclass(frozen=True)
class Strategy:
    """A way to play that finds every answer within the limit on tries."""

    paths: tuple[tuple[str, ...], ...]
    """For each answer, in alphabetical order, the guesses that find it. The last is the answer."""
    proven: bool
    """No strategy has a lower total: none with the same first word, if that was given."""
    filtered: bool = False
    """Offensive words were left out of the search, so a proof does not cover them."""

    @property
    def first(self) -> str:
        return self.paths[0][0]

    @property
    def total(self) -> int:
        """The guesses, summed over all answers."""
        return sum(map(len, self.paths))

    @property
    def distribution(self) -> dict[int, int]:
        """How many answers take each number of guesses, from 1 to the most that any takes."""
        counts = Counter(map(len, self.paths))
        return {guesses: counts[guesses] for guesses in range(1, max(counts) + 1)}


class Progress(NamedTuple):
    """How far a search has come. Steps differ widely in length."""

    done: int
    steps: int
    best: str | None
    """The best first word so far, while first words are being compared."""
    total: int | None
