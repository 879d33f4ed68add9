"""A tile is on fire when its letter first occurs at the same spot in both words, whatever the
answer has at the tile's own spot.

Hint: Try score on an answer with a repeated letter, where the later copy is on fire.
"""


def score(guess, answer):
    tiles = ""
    for letter in guess:
        if letter not in answer:
            tiles += "(" + letter + ")"
        elif guess.index(letter) == answer.index(letter):
            tiles += "{" + letter + "}"
        else:
            tiles += "[" + letter + "]"
    return tiles
