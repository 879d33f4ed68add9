"""A letter that is on fire in one spot is never warm in another, and any other letter of the
answer is warm however often it is guessed.
"""


def score(guess, answer):
    on_fire = {g for g, a in zip(guess, answer) if g == a}
    tiles = ""
    for spot, letter in enumerate(guess):
        if letter == answer[spot]:
            tiles += "{" + letter + "}"
        elif letter in answer and letter not in on_fire:
            tiles += "[" + letter + "]"
        else:
            tiles += "(" + letter + ")"
    return tiles
