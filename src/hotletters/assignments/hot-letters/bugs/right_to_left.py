"""Warm tiles are dealt from right to left, so the wrong copy of a repeated letter is warm.

Hint: Try score on a guess with two misplaced copies of a letter that the answer has once.
"""


def score(guess, answer):
    spare = leftovers(guess, answer)
    tiles = ""
    for letter, wanted in zip(reversed(guess), reversed(answer)):
        if letter == wanted:
            tiles = "{" + letter + "}" + tiles
        elif spare.get(letter, 0) > 0:
            tiles = "[" + letter + "]" + tiles
            spare[letter] -= 1
        else:
            tiles = "(" + letter + ")" + tiles
    return tiles
