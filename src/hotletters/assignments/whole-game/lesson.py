"""The table of handout.md that follows one game. It asks the solution for each row."""

from game import Game


def turn_by_turn(answer, tries, words):
    yield "step", "gives", "`tries_left`", "`len(rows)`", "`is_won()`", "`is_over()`"
    game = Game(answer, tries)
    yield f"`Game({answer!r}, tries={tries})`", "a new game", *state(game)
    for word in words:
        try:
            result = f"`{game.guess(word)!r}`"
        except ValueError:
            result = "raises `ValueError`"
        yield f"`guess({word!r})`", result, *state(game)


def state(game):
    return game.tries_left, len(game.rows), game.is_won(), game.is_over()
