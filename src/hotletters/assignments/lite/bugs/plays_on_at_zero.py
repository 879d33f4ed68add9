"""The game goes on at a score of exactly 0."""


def game_over(guess, secret, score):
    return guess.lower() == secret.lower() or score < 0
