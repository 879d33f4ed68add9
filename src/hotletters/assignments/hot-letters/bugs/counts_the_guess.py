"""leftovers counts the letters of the guess, not those of the answer.

Hint: Try leftovers on two words that are made of different letters.
"""


def leftovers(guess, answer):
    counts = {}
    for letter, wanted in zip(guess, answer):
        if letter != wanted:
            counts[letter] = counts.get(letter, 0) + 1
    return counts
