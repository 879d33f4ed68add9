"""What a guess overlooked: the things that the tiles had shown, and that rule it out."""

from collections.abc import Iterator, Sequence

from hotletters.common.phrases import listed
from hotletters.rules.knowledge import Knowledge
from hotletters.rules.letters import capitals, letters
from hotletters.rules.phrases import copies, spots
from hotletters.rules.tiles import Row


def ignored_clues(guess: str, rows: Sequence[Row]) -> Iterator[str]:
    """A sentence for each. There is none exactly when every row allows the guess."""
    word, known = letters(guess), Knowledge.of(rows)
    moved = {spot: letter for spot, letter in known.placed.items() if word[spot] != letter}
    if places := [f"{capitals(moved[spot])} in {spots([spot])}" for spot in sorted(moved)]:
        yield f"The answer has {listed(places)}."
    for letter, least in known.at_least.items():
        if word.count(letter) < least and letter not in moved.values():
            name = capitals(letter)
            yield f"The answer has {copies(least, name) if least > 1 else f'the letter {name}'}."
    surplus = {each: most for each, most in known.at_most.items() if word.count(each) > most}
    if cold := [capitals(letter) for letter, most in surplus.items() if not most]:
        yield f"The answer has no {listed(cold, 'or')}."
    for letter, most in surplus.items():
        if most:
            yield f"The answer has only {copies(most, capitals(letter))}."
    for spot, letter in enumerate(word):
        if spot in known.not_at.get(letter, ()) and letter not in surplus and spot not in moved:
            yield f"{capitals(letter)} is not in {spots([spot])}."
