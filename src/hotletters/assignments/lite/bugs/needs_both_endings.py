"""The game ends only if the guess is right and the points are gone. Either one should be
enough.
"""


def game_over(guess, secret, score):
    return guess.lower() == secret.lower() and score <= 0
