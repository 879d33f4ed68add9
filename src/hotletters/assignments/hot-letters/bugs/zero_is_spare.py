"""A spare letter is warm once more often than the answer has copies of it to spare."""


def score(guess, answer):
    spare = leftovers(guess, answer)
    tiles = ""
    for spot, letter in enumerate(guess):
        if letter == answer[spot]:
            tiles += "{" + letter + "}"
        elif spare.get(letter, -1) >= 0:
            tiles += "[" + letter + "]"
            spare[letter] -= 1
        else:
            tiles += "(" + letter + ")"
    return tiles
