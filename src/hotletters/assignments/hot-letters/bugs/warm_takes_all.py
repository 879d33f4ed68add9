"""A letter is warm at most once, although the answer has more copies of it to spare.

Hint: Try score on a pair where the same letter is warm twice.
"""


def score(guess, answer):
    spare = leftovers(guess, answer)
    tiles = ""
    for spot, letter in enumerate(guess):
        if letter == answer[spot]:
            tiles += "{" + letter + "}"
        elif letter in spare:
            tiles += "[" + letter + "]"
            del spare[letter]
        else:
            tiles += "(" + letter + ")"
    return tiles
