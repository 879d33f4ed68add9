"""Of a repeated letter, the last copies are warm, where it should be the first.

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
