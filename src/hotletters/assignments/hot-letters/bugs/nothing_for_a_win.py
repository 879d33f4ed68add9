"""leftovers returns None in place of an empty dictionary.

Hint: Try leftovers on a pair with nothing left over.
"""


def leftovers(guess, answer):
    counts = {}
    for letter, wanted in zip(guess, answer):
        if letter != wanted:
            counts[wanted] = counts.get(wanted, 0) + 1
    return counts or None
