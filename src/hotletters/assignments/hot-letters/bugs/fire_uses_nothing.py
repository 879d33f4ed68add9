"""Warm tiles use up the answer's letters, but tiles on fire do not.

Hint: Try score on a guess where a letter is on fire, then comes again with none to spare.
"""


def score(guess, answer):
    spare = {letter: answer.count(letter) for letter in answer}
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
