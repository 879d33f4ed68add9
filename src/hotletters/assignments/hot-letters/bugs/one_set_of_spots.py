"""When a warm tile matches a spot of the answer, the guess's letter in that spot is never warm.

Hint: Try score on a pair with several warm letters, such as the same letters in another order.
"""


def score(guess, answer):
    tiles = ["{" + g + "}" if g == a else "(" + g + ")" for g, a in zip(guess, answer)]
    used = {spot for spot, letter in enumerate(guess) if letter == answer[spot]}
    for spot, letter in enumerate(guess):
        if spot in used:
            continue
        for other, wanted in enumerate(answer):
            if other not in used and wanted == letter:
                tiles[spot] = "[" + letter + "]"
                used.add(other)
                break
    return "".join(tiles)
