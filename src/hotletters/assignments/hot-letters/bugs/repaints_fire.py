"""Some tiles that should be on fire are warm, where the answer has another copy of the letter to
spare.

Hint: Try score on a letter that is on fire while the answer has another copy of it.
"""


def score(guess, answer):
    spare = leftovers(guess, answer)
    tiles = ["{" + g + "}" if g == a else "(" + g + ")" for g, a in zip(guess, answer)]
    for spot, letter in enumerate(guess):
        if spare.get(letter, 0) > 0:
            tiles[spot] = "[" + letter + "]"
            spare[letter] -= 1
    return "".join(tiles)
