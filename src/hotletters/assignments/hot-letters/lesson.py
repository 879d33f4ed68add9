"""The tables of handout.md that work the rule spot by spot. They ask the solution for each row."""

from hot import leftovers, score


def counting(guess, answer):
    yield "spot", "guess", "answer", "same?", "leftovers so far"
    for spot, (guessed, wanted) in enumerate(zip(guess, answer, strict=True), start=1):
        same = "yes: count nothing" if guessed == wanted else f"no: count the answer's `{wanted}`"
        yield (
            spot,
            f"`{guessed}`",
            f"`{wanted}`",
            same,
            f"`{leftovers(guess[:spot], answer[:spot])}`",
        )


def dealing(guess, answer):
    yield "spot", "guess", "answer", "why", "tile", "leftovers afterwards"
    spare, tiles = leftovers(guess, answer), score(guess, answer)
    width = len(tiles) // len(guess)
    for spot, (guessed, wanted) in enumerate(zip(guess, answer, strict=True)):
        if guessed == wanted:
            why = "the same letter"
        elif spare.get(guessed):
            why = f"a spare `{guessed}`"
            spare[guessed] -= 1
        else:
            why = f"no `{guessed}` remains" if guessed in spare else f"no spare `{guessed}`"
        tile = tiles[spot * width : (spot + 1) * width]
        yield spot + 1, f"`{guessed}`", f"`{wanted}`", why, f"`{tile}`", f"`{spare}`"
