"""One spare letter makes every misplaced copy of it warm.

Hint: Try score on a guess with two misplaced copies of a letter that the answer has once.
"""


def score(guess, answer):
    spare = leftovers(guess, answer)
    tiles = ""
    for spot, letter in enumerate(guess):
        if letter == answer[spot]:
            tiles += "{" + letter + "}"
        elif letter in spare:
            tiles += "[" + letter + "]"
        else:
            tiles += "(" + letter + ")"
    return tiles
