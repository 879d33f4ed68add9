"""Capitals matter when two letters are compared. They should not."""


def matching_slots(guess, secret):
    return "".join(s if s == guess[i : i + 1] else "-" for i, s in enumerate(secret))
