"""The tiles are dealt as if the guess's letters were left over, and not the answer's.

Hint: Try score on a guess with a letter that the answer lacks.
"""


def score(guess, answer):
    spare = leftovers(answer, guess)
    tiles = ""
    for spot, letter in enumerate(guess):
        if letter == answer[spot]:
            tiles += "{" + letter + "}"
        elif spare.get(letter, 0) > 0:
            tiles += "[" + letter + "]"
            spare[letter] -= 1
        else:
            tiles += "(" + letter + ")"
    return tiles
