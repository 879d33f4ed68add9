"""One copy on fire makes leftovers leave out all copies of that letter.

Hint: Try leftovers on an answer with a repeated letter, only one copy of which is on fire.
"""


def leftovers(guess, answer):
    counts = {}
    for wanted in answer:
        if (wanted, wanted) not in zip(guess, answer):
            counts[wanted] = counts.get(wanted, 0) + 1
    return counts
