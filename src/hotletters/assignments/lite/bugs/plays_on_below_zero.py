"""Only a score of exactly 0 ends the game, so it goes on below 0."""


def game_over(guess, secret, score):
    return guess.lower() == secret.lower() or score == 0
