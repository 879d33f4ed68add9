"""leftovers counts the spots that are on fire, in place of those that are not."""


def leftovers(guess, answer):
    counts = {}
    for letter, wanted in zip(guess, answer):
        if letter == wanted:
            counts[wanted] = counts.get(wanted, 0) + 1
    return counts
