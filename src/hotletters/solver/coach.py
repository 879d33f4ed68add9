"""The coach for one pair of word lists."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from hotletters.common.errors import BadInput
from hotletters.common.phrases import quoted
from hotletters.rules.classic import DEFAULT_TRIES, Game
from hotletters.rules.letters import spell
from hotletters.rules.modes import Mode
from hotletters.rules.tiles import Row
from hotletters.solver.conflicts import check_rows, fewest_rows
from hotletters.solver.exact import Resources
from hotletters.solver.judge import Budget, Judge, Verdict
from hotletters.solver.lists import Lists
from hotletters.solver.position import MAX_TRIES, Position
from hotletters.solver.results import Hint, Progress, Review, Strategy, Suggestion
from hotletters.solver.solving import best_strategy

DEFAULT_MEGABYTES = 256
MAX_ROWS = 50


class Coach:
    """Hints, reviews and strategies for one pair of lists. Answers count as guesses too.

    A coach keeps nothing but its lists, and any number of threads may share one. Its methods
    raise `BadInput` for what they cannot use. `threads=None` means one for each core.
    """

    def __init__(self, answers: Sequence[str], guesses: Sequence[str] = ()) -> None:
        self._given = tuple(answers), tuple(guesses)

    @classmethod
    def english(cls, length: int = 5, easy: bool = False) -> "Coach":
        """The coach for the shipped lists."""
        from hotletters.words import english

        return cls(english.answers(length, easy), english.guesses(length))

    @cached_property
    def _lists(self) -> Lists:
        return Lists(*self._given)

    def hint(
        self,
        rows: Sequence[Row] = (),
        *,
        mode: Mode = Mode.NORMAL,
        tries: int = DEFAULT_TRIES,
        seconds: float = 1.0,
        threads: int | None = None,
        count: int = 3,
    ) -> Hint:
        """The words that fit `rows`, and up to `count` best guesses, found within `seconds`.

        `tries` is the game's limit, and the rows count towards it.
        """
        budget, resources, lists = _budget(seconds), _resources(threads), self._lists
        mode = _checked_rules(mode, tries)
        self._check_rows(rows)
        position = lists.position(rows, mode, tries)
        if widened := not position.candidates:
            position = lists.widened(rows, mode, tries)
        size, found = len(position.candidates), []
        if size and count > 0 and position.tries > 0 and not any(row.won for row in rows):
            found = [] if rows else _openings(position)[:count]
            found = found or Judge(position, resources).best(count, Budget(budget.left))
        return Hint(
            remaining=size,
            candidates=tuple(sorted(map(spell, position.candidates))),
            suggestions=tuple(_suggestion(verdict, size) for verdict in found),
            widened=widened,
            filtered=lists.filtered,
            conflict=() if size else self._conflict(rows),
        )

    def review(self, game: Game, *, seconds: float = 3.0, threads: int | None = None) -> Review:
        """Judge each guess of a game, finished or not, within `seconds` in all."""
        from hotletters.solver.reviewing import judged_moves

        budget, resources, lists = _budget(seconds), _resources(threads), self._lists
        _checked_rules(game.mode, game.tries)
        _check_ending(game)
        answer = lists.checked(game.answer)
        start = lists.position((), game.mode, game.tries)
        if widened := answer not in start.candidates:
            start = lists.widened((), game.mode, game.tries, answer)
        opening = None if widened else next(iter(_openings(start)), None)
        moves = judged_moves(start, game.rows, opening, resources, budget)
        moves = tuple(replace(move, best=lists.masked(move.best)) for move in moves)
        return Review(moves, widened, lists.filtered)

    def solve(
        self,
        first: str | None = None,
        *,
        mode: Mode = Mode.NORMAL,
        tries: int = DEFAULT_TRIES,
        seconds: float | None = None,
        threads: int | None = None,
        megabytes: int = DEFAULT_MEGABYTES,
        on_progress: Callable[[Progress], object] | None = None,
    ) -> Strategy:
        """The strategy with the fewest guesses in all that always wins within `tries`.

        With `first`, the best that starts with that word. After `seconds` it gives up the proof
        and completes a good strategy. `megabytes` caps what the search remembers, which changes
        only its speed. `on_progress` is called on this thread, about 20 times a second.

        Raises `NoStrategy` if there is none, and `HotLettersError` without the C kernel.
        """
        if megabytes < 1:
            raise BadInput(f"The search needs at least 1 MB of memory, not {megabytes}.")
        budget, lists = _budget(math.inf if seconds is None else seconds), self._lists
        resources = _resources(threads)._replace(
            memory=min(megabytes, 2**30) * 2**20, on_progress=on_progress
        )
        position = lists.position((), _checked_rules(mode, tries), tries)
        start = None if first is None else lists.checked_guess(first)
        paths, proven = best_strategy(position, start, resources, budget)
        return Strategy(tuple(tuple(map(spell, path)) for path in paths), proven, lists.filtered)

    def _check_rows(self, rows: Sequence[Row]) -> None:
        if len(rows) > MAX_ROWS:
            raise BadInput(f"There are {len(rows):,} rows of clues, and the limit is {MAX_ROWS}.")
        for row in rows:
            self._lists.checked(row.guess)
        check_rows(rows)

    def _conflict(self, rows: Sequence[Row]) -> tuple[int, ...]:
        blamed = fewest_rows(rows, lambda some: not self._lists.any_fits(some))
        return tuple(index + 1 for index in blamed)


def _openings(position: Position) -> list[Verdict]:
    from hotletters.solver import openings

    return openings.known(position)


def _suggestion(verdict: Verdict, size: int) -> Suggestion:
    missed, guesses = verdict.outcome
    return Suggestion(spell(verdict.word), guesses / size, verdict.proven, 1 - missed / size)


def _budget(seconds: float) -> Budget:
    if not seconds >= 0:
        raise BadInput(f"The time allowed must be 0 seconds or more, not {seconds}.")
    return Budget(seconds)


def _resources(threads: int | None) -> Resources:
    if threads is not None and threads < 1:
        raise BadInput(f"The search needs at least 1 thread, not {threads}.")
    return Resources(threads)


def _checked_rules(mode: Mode, tries: int) -> Mode:
    if not 1 <= tries <= MAX_TRIES:
        raise BadInput(f"A game has 1 to {MAX_TRIES} tries, not {tries}.")
    if mode not in tuple(Mode):
        raise BadInput(f"The mode is normal, hard or strict, not {quoted(str(mode))}.")
    return Mode(mode)


def _check_ending(game: Game) -> None:
    if len(game.guesses) > game.tries or game.answer in game.guesses[:-1]:
        raise BadInput("The game has guesses after its end. Leave them out, or allow more tries.")
