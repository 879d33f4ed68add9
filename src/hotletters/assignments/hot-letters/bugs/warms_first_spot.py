"""A warm tile lands on the first spot at which the guess has that letter, and not on its own."""


def score(guess, answer):
    spare = leftovers(guess, answer)
    tiles = ["{" + g + "}" if g == a else "(" + g + ")" for g, a in zip(guess, answer)]
    for spot, letter in enumerate(guess):
        if letter != answer[spot] and spare.get(letter):
            spare[letter] -= 1
            tiles[guess.index(letter)] = "[" + letter + "]"
    return "".join(tiles)
