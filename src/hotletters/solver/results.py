"""What the coach hands back. Every value is immutable and holds only plain data."""

from dataclasses import dataclass

from hotletters.rules.tiles import Row


@dataclass(frozen=True)
class Suggestion:
    """A guess, and the mean number of tries that it leads to, itself included."""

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
