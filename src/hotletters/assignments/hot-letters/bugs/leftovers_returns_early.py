"""The return is inside the loop, so the function ends after the first spot."""


def leftovers(guess, answer):
    counts = {}
    for letter, wanted in zip(guess, answer):
        if letter != wanted:
            counts[wanted] = counts.get(wanted, 0) + 1
        return counts
