"""When the guess has more copies of a letter than the answer, none of them is warm."""


def score(guess, answer):
    tiles = ""
    for spot, letter in enumerate(guess):
        if letter == answer[spot]:
            tiles += "{" + letter + "}"
        elif guess.count(letter) <= answer.count(letter):
            tiles += "[" + letter + "]"
        else:
            tiles += "(" + letter + ")"
    return tiles
