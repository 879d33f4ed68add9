"""Once a letter has any copy to spare, it gets one warm tile too many for each copy that is on
fire.

Hint: Try score on a guess with three copies of a letter that is on fire, warm and cold.
"""


def score(guess, answer):
    spare = {letter: answer.count(letter) for letter in leftovers(guess, answer)}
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
