"""The brackets of warm and cold tiles are the wrong way round.

Hint: Try score on a guess that is not the answer, and check the whole result.
"""


def score(guess, answer):
    spare = leftovers(guess, answer)
    tiles = ""
    for spot, letter in enumerate(guess):
        if letter == answer[spot]:
            tiles += "{" + letter + "}"
        elif spare.get(letter, 0) > 0:
            tiles += "(" + letter + ")"
            spare[letter] -= 1
        else:
            tiles += "[" + letter + "]"
    return tiles
