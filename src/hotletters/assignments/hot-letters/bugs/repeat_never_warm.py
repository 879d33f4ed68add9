"""A letter that the guess has more than once is never made warm.

Hint: Try score on a guess whose repeated letter earns a warm tile.
"""


def score(guess, answer):
    spare = leftovers(guess, answer)
    tiles = ""
    for spot, letter in enumerate(guess):
        if letter == answer[spot]:
            tiles += "{" + letter + "}"
        elif guess.count(letter) == 1 and spare.get(letter, 0) > 0:
            tiles += "[" + letter + "]"
        else:
            tiles += "(" + letter + ")"
    return tiles
