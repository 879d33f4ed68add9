"""The scoring rule worked spot by spot, as a teacher would on the board."""

from dataclasses import dataclass

from hotletters.rules.letters import letters
from hotletters.rules.tiles import Heat, Row


@dataclass(frozen=True)
class Step:
    """One spot of one pass."""

    spot: int
    """Counted from zero."""
    guessed: str
    wanted: str
    """The answer's letter."""
    tile: str
    """Empty while it is not yet known."""
    leftovers: dict[str, int]
    """The counts after this step."""
    reason: str


@dataclass(frozen=True)
class Passes:
    """The first pass counts the leftovers, and the second deals the tiles."""

    counting: tuple[Step, ...]
    dealing: tuple[Step, ...]


def passes(guess: str, answer: str) -> Passes:
    """Every step of scoring a guess. Raises `ValueError` if the words differ in length.

    >>> passes("see", "eye").dealing[1].reason
    'There is a spare e, so it is warm and uses one up.'
    """
    spots = list(enumerate(zip(Row.of(guess, answer), letters(answer), strict=True)))
    spare: dict[str, int] = {}
    counting, dealing = [], []
    for spot, ((guessed, heat), wanted) in spots:
        if heat is Heat.FIRE:
            tile, reason = heat.tile(guessed), "The letters match, so nothing is left over."
        else:
            spare[wanted] = spare.get(wanted, 0) + 1
            tile, reason = "", f"The letters differ, so the answer's {wanted} is left over."
        counting.append(Step(spot, guessed, wanted, tile, dict(spare), reason))
    for spot, ((guessed, heat), wanted) in spots:
        if heat is Heat.WARM:
            spare[guessed] -= 1
        reason = _reason(guessed, heat, counted=guessed in spare)
        dealing.append(Step(spot, guessed, wanted, heat.tile(guessed), dict(spare), reason))
    return Passes(tuple(counting), tuple(dealing))


def _reason(letter: str, heat: Heat, counted: bool) -> str:
    if heat is Heat.FIRE:
        return "The letters match, so it is on fire."
    if heat is Heat.WARM:
        return f"There is a spare {letter}, so it is warm and uses one up."
    if counted:
        return f"Every spare {letter} is used up, so it is cold."
    return f"There is no spare {letter}, so it is cold."
