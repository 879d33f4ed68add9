"""Hot Letters Lite: a guessing game for two players.

Write the first three functions. The rest is finished: run `python lite.py` to play.
"""

from getpass import getpass

STARTING_SCORE = 100


def game_over(guess: str, secret: str, score: int) -> bool:
    """Return True if the guess is the secret, or the score is zero or less.

    Capitals never matter.

    >>> game_over("cal", "joy", 15)
    False
    >>> game_over("cal", "joy", 0)
    True
    """
    pass


def matching_slots(guess: str, secret: str) -> str:
    """Return a slot for each letter of the secret: the letter if the guess has it there, or "-".

    Capitals never matter. The guess may be shorter or longer than the secret.

    >>> matching_slots("jay", "joy")
    'j-y'
    >>> matching_slots("to", "joy")
    '-o-'
    """
    pass


def update_score(matched: str, score: int) -> int:
    """Return the score after a wrong guess: 10 less, plus 1 for each slot that is not "-".

    >>> update_score("-oy", 100)
    92
    """
    pass


def ask_for_secret() -> str:
    while True:
        secret = getpass("Player one, type a secret (it stays hidden): ")
        if not secret:
            print("The secret needs at least one letter.")
        elif "-" in secret:
            print('A secret cannot hold "-", because that sign marks a missed slot.')
        else:
            return secret


def written(result, name: str):
    """Stop with a reminder if one of your functions has not returned anything."""
    if result is None:
        raise SystemExit(f"{name} returned None. Finish that function, then play again.")
    return result


def play(secret: str) -> None:
    score = STARTING_SCORE
    history = []
    while True:
        guess = input(f"Player two, guess the secret (length {len(secret)}): ")
        if written(game_over(guess, secret, score), "game_over"):
            print(f"You found it! Final score: {score}/{STARTING_SCORE}")
            return
        matched = written(matching_slots(guess, secret), "matching_slots")
        score = written(update_score(matched, score), "update_score")
        history.append(f"  {guess:<16} {matched:<16} {score}")
        print(f"  {'guess':<16} {'matches':<16} score", *history, sep="\n")
        if game_over(guess, secret, score):
            print(f"No points are left. The secret was: {secret}")
            return


if __name__ == "__main__":
    try:
        play(ask_for_secret())
    except (EOFError, KeyboardInterrupt):
        print("\nGoodbye.")
