"""Copies of a leftover letter are counted together only where they stand side by side."""


def leftovers(guess, answer):
    counts = {}
    for spot, letter in enumerate(answer):
        if guess[spot] != letter:
            follows_itself = letter in counts and answer[spot - 1] == letter
            counts[letter] = counts[letter] + 1 if follows_itself else 1
    return counts
