"""A letter is made warm whenever it is anywhere in the answer, even if the answer has no copy
of it to spare.

Hint: Try score on a guess that has more copies of a letter than the answer has.
"""


def score(guess, answer):
    tiles = ""
    for spot, letter in enumerate(guess):
        if letter == answer[spot]:
            tiles += "{" + letter + "}"
        elif letter in answer:
            tiles += "[" + letter + "]"
        else:
            tiles += "(" + letter + ")"
    return tiles
