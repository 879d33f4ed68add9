"""score gives only the first tile."""


def score(guess, answer):
    spare = leftovers(guess, answer)
    tiles = ""
    for spot, letter in enumerate(guess):
        if letter == answer[spot]:
            tiles += "{" + letter + "}"
        elif letter in spare:
            tiles += "[" + letter + "]"
        else:
            tiles += "(" + letter + ")"
        return tiles
