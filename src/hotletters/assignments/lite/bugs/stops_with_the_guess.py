"""The result stops where a shorter guess does, with no - for the remaining slots."""


def matching_slots(guess, secret):
    return "".join(s if s == g else "-" for g, s in zip(guess.lower(), secret.lower()))
