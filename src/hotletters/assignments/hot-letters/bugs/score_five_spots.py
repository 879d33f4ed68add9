"""score is right only for words of five letters.

Hint: Try score on words that are not five letters long.
"""


def score(guess, answer):
    spare = leftovers(guess, answer)
    tiles = ""
    for spot in range(5):
        letter = guess[spot]
        if letter == answer[spot]:
            tiles += "{" + letter + "}"
        elif spare.get(letter, 0) > 0:
            tiles += "[" + letter + "]"
            spare[letter] -= 1
        else:
            tiles += "(" + letter + ")"
    return tiles
