"""It compares where a letter first occurs in each word, in place of comparing the two letters
at the current spot.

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
