"""leftovers is right only for words of five letters.

Hint: Try leftovers on words that are not five letters long.
"""


def leftovers(guess, answer):
    counts = {}
    for spot in range(5):
        if guess[spot] != answer[spot]:
            counts[answer[spot]] = counts.get(answer[spot], 0) + 1
    return counts
