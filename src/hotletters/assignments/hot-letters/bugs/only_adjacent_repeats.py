"""A repeated letter is cold only right after another copy of it, whatever is spare."""


def score(guess, answer):
    tiles = ""
    for spot, letter in enumerate(guess):
        if letter == answer[spot]:
            tiles += "{" + letter + "}"
        elif letter in answer and not guess[:spot].endswith(letter):
            tiles += "[" + letter + "]"
        else:
            tiles += "(" + letter + ")"
    return tiles
