"""A letter that is on fire in one spot is never warm in another, even if the answer has a
second copy.

Hint: Try score on a pair where one letter is both on fire and warm.
"""


def score(guess, answer):
    spare = leftovers(guess, answer)
    on_fire = {g for g, a in zip(guess, answer) if g == a}
    tiles = ""
    for spot, letter in enumerate(guess):
        if letter == answer[spot]:
            tiles += "{" + letter + "}"
        elif letter not in on_fire and spare.get(letter, 0) > 0:
            tiles += "[" + letter + "]"
            spare[letter] -= 1
        else:
            tiles += "(" + letter + ")"
    return tiles
