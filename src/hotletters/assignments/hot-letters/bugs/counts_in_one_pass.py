"""An early copy of a letter is warm, although a later spot on fire needs that letter.

Hint: Try score on a guess where a letter comes early, with none to spare, and is on fire later.
"""


def score(guess, answer):
    spare = {letter: answer.count(letter) for letter in answer}
    tiles = ""
    for spot, letter in enumerate(guess):
        if letter == answer[spot]:
            tiles += "{" + letter + "}"
            spare[letter] -= 1
        elif spare.get(letter, 0) > 0:
            tiles += "[" + letter + "]"
            spare[letter] -= 1
        else:
            tiles += "(" + letter + ")"
    return tiles
