"""Hard and strict modes: which guesses the earlier rows still permit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum

from hotletters.rules.knowledge import Knowledge
from hotletters.rules.letters import capitals, letters
from hotletters.rules.phrases import copies, spots
from hotletters.rules.tiles import Row


class Mode(str, Enum):
    """How closely a guess must follow the clues."""

    NORMAL = "normal"
    """Any accepted word."""
    HARD = "hard"
    """Letters on fire stay in their spots, and every letter found is used again."""
    STRICT = "strict"
    """The guess could still be the answer."""


def broken_rule(guess: str, rows: Sequence[Row], mode: Mode) -> str | None:
    """A sentence that names the first rule of `mode` that `guess` breaks, if there is one.

    The guess must be as long as the rows.
    """
    if mode is Mode.NORMAL:
        return None
    word, known = letters(guess), Knowledge.of(rows)
    fault = next(_unused_clues(word, known), None)
    if fault is None and mode is Mode.STRICT:
        fault = next(_ruled_out(word, known), None)
    return fault and f"{mode.value.capitalize()} mode: {fault}."


def _unused_clues(word: Sequence[str], known: Knowledge) -> Iterator[str]:
    for spot, letter in sorted(known.placed.items()):
        if word[spot] != letter:
            yield f"{spots([spot])} must be {capitals(letter)}"
    for letter, count in known.at_least.items():
        if word.count(letter) < count:
            name = capitals(letter)
            yield f"the guess needs {copies(count, name) if count > 1 else 'the letter ' + name}"


def _ruled_out(word: Sequence[str], known: Knowledge) -> Iterator[str]:
    for letter, count in Counter(word).items():
        most = known.at_most.get(letter, count)
        if count > most:
            yield f"the answer has {'only ' if most else ''}{copies(most, capitals(letter))}"
    for spot, letter in enumerate(word):
        if spot in known.not_at.get(letter, ()):
            yield f"{capitals(letter)} cannot be in {spots([spot])}"
