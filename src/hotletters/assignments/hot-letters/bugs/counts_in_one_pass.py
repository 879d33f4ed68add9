"""All of the answer's letters are counted and then used up in a single pass, so an early copy
turns warm before a later spot on fire has claimed that letter.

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
