"""The result of leftovers holds letters with a count of 0.

Hint: Try leftovers on an answer whose only copy of a letter is on fire.
"""


def leftovers(guess, answer):
    counts = {letter: answer.count(letter) for letter in answer}
    for letter, wanted in zip(guess, answer):
        if letter == wanted:
            counts[wanted] -= 1
    return counts
