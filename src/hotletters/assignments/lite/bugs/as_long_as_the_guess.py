"""The result is as long as the guess. It should be as long as the secret."""


def matching_slots(guess, secret):
    return "".join(
        g if g == secret[i : i + 1].lower() else "-" for i, g in enumerate(guess.lower())
    )
