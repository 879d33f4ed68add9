"""Letters are crossed out of the answer in a single pass, so an early warm tile takes the
letter that a later spot needed to be on fire.

Hint: Try score on a guess where a letter comes early, with none to spare, and is on fire later.
"""


def score(guess, answer):
    remaining = list(answer)
    tiles = ""
    for spot, letter in enumerate(guess):
        if letter == remaining[spot]:
            tiles += "{" + letter + "}"
            remaining[spot] = None
        elif letter in remaining:
            tiles += "[" + letter + "]"
            remaining[remaining.index(letter)] = None
        else:
            tiles += "(" + letter + ")"
    return tiles
