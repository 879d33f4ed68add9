"""A warm tile uses up the answer's letter in its own spot, and not the one that it matched."""


def score(guess, answer):
    tiles = ["{" + g + "}" if g == a else "(" + g + ")" for g, a in zip(guess, answer)]
    for spot, letter in enumerate(guess):
        free = [wanted for wanted, tile in zip(answer, tiles) if tile[0] == "("]
        if tiles[spot][0] == "(" and letter in free:
            tiles[spot] = "[" + letter + "]"
    return "".join(tiles)
