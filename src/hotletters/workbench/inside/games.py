"""Play: the games of the shipped assignments, with every result from the student's own code.

A game has no state here. The page sends the answer and all guesses, and they are played again.
"""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any

from hotletters.common.phrases import counted
from hotletters.grader.assignment.settings import Settings
from hotletters.grader.report.wording import clipped
from hotletters.workbench.inside.execution import Execution

TRIES = 6
STARTING_SCORE = 100
_TILE = re.compile(r"\{.\}|\[.\]|\(.\)")
_YOURS = "Every tile here comes from your own code."


class _Unusable(Exception):
    """A result that the board cannot show. The message says what it should be."""


@dataclass
class Board:
    rows: list[dict[str, Any]] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    tries_left: int = 0
    note: str = ""
    over: bool = False
    call: dict[str, Any] | None = None

    def add(self, guess: str, tiles: list[str], before: str = "", after: str = "") -> None:
        self.guesses.append(guess)
        self.rows.append({"tiles": tiles, "before": before, "after": after})


class _Work:
    """Evaluates Python among the names of the student's module, and remembers what was asked."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self.earlier: list[str] = []
        self.latest = ""

    def do(self, statement: str) -> None:
        self.latest = statement
        exec(statement, self._names)
        self.earlier.append(statement)

    def get(self, expression: str, kind: type, described: str) -> Any:
        self.latest = expression
        value = eval(expression, self._names)
        if not isinstance(value, kind):
            gave = clipped(repr(value), 60)
            raise _Unusable(f"`{expression}` gave `{gave}`, and the game needs {described}.")
        return value

    def tiles(self, expression: str, length: int) -> list[str]:
        described = "a tile for each letter"
        text = self.get(expression, str, described)
        tiles = _TILE.findall(text)
        if "".join(tiles) != text or len(tiles) != length:
            gave = clipped(repr(text), 60)
            raise _Unusable(f"`{expression}` gave `{gave}`, and the game needs {described}.")
        return tiles


def _play_scorer(work: _Work, board: Board, answer: str, guesses: list[str]) -> None:
    board.tries_left = TRIES
    board.note = f"Guess a word of {len(answer)} letters. {_YOURS}"
    for guess in map(str.lower, guesses):
        if len(guess) != len(answer) or not guess.isalpha():
            board.note = f"A guess has {len(answer)} letters."
            return
        tiles = work.tiles(f"score({guess!r}, {answer!r})", len(answer))
        board.add(guess, tiles)
        board.tries_left -= 1
        won = all(tile.startswith("{") for tile in tiles)
        board.over = won or not board.tries_left
        board.note = _outcome(board, answer, won)
        if board.over:
            return


def _play_class(work: _Work, board: Board, answer: str, guesses: list[str]) -> None:
    board.tries_left = TRIES
    work.do(f"game = Game({answer!r})")
    board.note = f"Guess a word of {len(answer)} letters. Your own Game class runs this board."
    for guess in guesses:
        try:
            tiles = work.tiles(f"game.guess({guess!r})", len(guess))
        except ValueError as refusal:
            board.note = f"Your Game refused that guess. {clipped(str(refusal))}".strip()
            return
        work.earlier.append(work.latest)
        board.add(guess, tiles)
        board.tries_left = max(0, min(TRIES, work.get("game.tries_left", int, "a number")))
        board.over = work.get("game.is_over()", bool, "True or False")
        board.note = _outcome(board, answer, work.get("game.is_won()", bool, "True or False"))


def _outcome(board: Board, answer: str, won: bool) -> str:
    if won:
        return f"You won in {counted(len(board.rows), 'try', 'tries')}, in a game that you made!"
    return f"The word was {answer}." if board.over else _YOURS


def _play_lite(work: _Work, board: Board, secret: str, guesses: list[str]) -> None:
    score = STARTING_SCORE

    def is_over(guess: str) -> bool:
        return bool(work.get(f"game_over({guess!r}, {secret!r}, {score})", bool, "True or False"))

    def prompt() -> None:
        length = counted(len(secret), "letter")
        board.tries_left = 1
        board.note = f"Player two, the secret has {length}, and your score is {score}."

    prompt()
    for guess in guesses:
        if is_over(guess):
            board.add(guess, [f"{{{letter}}}" for letter in secret], guess, str(score))
            board.note = f"You found it! Final score: {score} of {STARTING_SCORE}."
        else:
            matched = work.get(f"matching_slots({guess!r}, {secret!r})", str, "text")[:40]
            score = work.get(f"update_score({matched!r}, {score})", int, "a whole number")
            slots = [slot if slot == "-" else f"{{{slot}}}" for slot in matched]
            board.add(guess, slots, guess, str(score))
            if not is_over(guess):
                prompt()
                continue
            board.note = f"No points are left. The secret was {secret}."
        board.over, board.tries_left = True, 0
        return


_GAMES: dict[str, tuple[set[str], Callable[[_Work, Board, str, list[str]], None]]] = {
    "scorer": ({"score", "leftovers"}, _play_scorer),
    "lite": ({"game_over", "matching_slots", "update_score"}, _play_lite),
    "class": ({"Game", "read_words"}, _play_class),
}


def game_of(settings: Settings) -> str:
    """Known by what students write, so that a teacher's copy keeps its game. Empty if none."""
    return next((name for name, (tasks, _) in _GAMES.items() if tasks <= set(settings.tasks)), "")


def play(execution: Execution, settings: Settings, answer: str, guesses: list[str]) -> Any:
    board, names = Board(), dict[str, Any]()
    work = _Work(names)

    def act() -> None:
        names.update(vars(execution.workspace.run(settings.file, settings.file[:-3])))
        try:
            _GAMES[game_of(settings)][1](work, board, answer, guesses)
        except _Unusable as problem:
            execution.halt(str(problem))

    execution.attempt(act)
    if execution.failure:
        board.note = f"{execution.failure}\nMend that, and the game will go on."
        if work.latest:
            board.call = {"code": "\n".join([*work.earlier, work.latest]), "typed": []}
    return asdict(board)
