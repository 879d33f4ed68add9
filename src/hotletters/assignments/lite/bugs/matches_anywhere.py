"""A letter of the secret is shown if it is anywhere in the guess, not only in the same slot."""


def matching_slots(guess, secret):
    return "".join(s if s in guess.lower() else "-" for s in secret.lower())
