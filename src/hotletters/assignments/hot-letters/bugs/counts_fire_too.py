"""leftovers counts every letter of the answer, also at the spots that are on fire.

Hint: Try leftovers on a pair with a spot on fire.
"""


def leftovers(guess, answer):
    return {letter: answer.count(letter) for letter in answer}
