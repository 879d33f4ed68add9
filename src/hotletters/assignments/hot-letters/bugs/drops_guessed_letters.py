"""leftovers leaves out every letter that is anywhere in the guess, not only at the spots on
fire.

Hint: Try leftovers on a pair with a warm letter.
"""


def leftovers(guess, answer):
    counts = {}
    for wanted in answer:
        if wanted not in guess:
            counts[wanted] = counts.get(wanted, 0) + 1
    return counts
