"""leftovers gives a result for the first spot only."""


def leftovers(guess, answer):
    counts = {}
    for letter, wanted in zip(guess, answer):
        if letter != wanted:
            counts[wanted] = counts.get(wanted, 0) + 1
        return counts
