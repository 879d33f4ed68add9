"""Capitals matter when the guess is compared with the secret. They should not."""


def game_over(guess, secret, score):
    return guess == secret or score <= 0
