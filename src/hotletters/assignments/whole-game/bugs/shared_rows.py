"""All games share one list of rows, so a new game starts with the guesses of the last."""


class Game(Game):
    rows = []  # noqa: RUF012

    def __init__(self, answer, tries=6):
        self.answer = answer
        self.tries_left = tries
