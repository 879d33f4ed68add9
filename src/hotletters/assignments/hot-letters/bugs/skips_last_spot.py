"""leftovers leaves out the last spot of the words.

Hint: Try leftovers on a pair whose last letters differ.
"""


def leftovers(guess, answer):
    counts = {}
    for letter, wanted in zip(guess[:-1], answer):
        if letter != wanted:
            counts[wanted] = counts.get(wanted, 0) + 1
    return counts
