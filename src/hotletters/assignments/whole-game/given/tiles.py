"""The scoring rule of Hot Letters, finished. You need not change this file, or hand it in."""

from collections import Counter


def score(guess: str, answer: str) -> str:
    """Return a tile for each letter of the guess: {x} is on fire, [x] is warm and (x) is cold.

    Both words must be in lower case, and equally long.

    >>> score("speed", "abide")
    '(s)(p)[e](e)[d]'
    """
    pairs = list(zip(guess, answer, strict=True))
    spare = Counter(wanted for letter, wanted in pairs if letter != wanted)
    tiles = []
    for letter, wanted in pairs:
        brackets = "{}" if letter == wanted else "[]" if spare[letter] > 0 else "()"
        spare[letter] -= brackets == "[]"
        tiles.append(letter.join(brackets))
    return "".join(tiles)
