"""No letter is left over more than once, although the answer has more copies of it to spare.

Hint: Try leftovers on an answer that has the same letter left over twice.
"""


def leftovers(guess, answer):
    return {wanted: 1 for letter, wanted in zip(guess, answer) if letter != wanted}
