"""The count of a leftover letter never goes above 1.

Hint: Try leftovers on an answer that has the same letter left over twice.
"""


def leftovers(guess, answer):
    return {wanted: 1 for letter, wanted in zip(guess, answer) if letter != wanted}
