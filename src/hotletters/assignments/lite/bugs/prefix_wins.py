"""A guess that only begins with the secret counts as right."""


def game_over(guess, secret, score):
    return guess.lower().startswith(secret.lower()) or score <= 0
