"""The coach for one pair of word lists."""

import time
from collections.abc import Sequence
from functools import cached_property

from hotletters.rules.classic import DEFAULT_TRIES, Game
from hotletters.rules.letters import spell
from hotletters.rules.modes import Mode
from hotletters.rules.tiles import Row
from hotletters.solver.conflicts import check_rows
from hotletters.solver.estimate import estimate
from hotletters.solver.lists import Lists
from hotletters.solver.position import word_of
from hotletters.solver.results import Hint, Move, Review, Suggestion


class Coach:
    """Hints and reviews for one pair of lists. Answers count as guesses too."""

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
        """The words that fit `rows`, and up to `count` best guesses. `tries` is the limit."""
        deadline, lists = time.monotonic() + seconds, self._lists
        for row in rows:
            lists.check_length(word_of(row.guess))
        check_rows(rows)
        position = lists.position(rows, mode, tries)
        if widened := not position.candidates:
            position = lists.widened(rows, mode, tries)
        size, found = len(position.candidates), []
        if size and count and position.tries > 0 and not any(row.won for row in rows):
            found = list(estimate(position, count, deadline).items())[:count]
        suggestions = [
            Suggestion(spell(word), outcome.guesses / size, False, 1 - outcome.missed / size)
            for word, outcome in found
        ]
        words = tuple(sorted(map(spell, position.candidates)))
        return Hint(size, words, tuple(suggestions), widened, lists.filtered)

    def review(self, game: Game, *, seconds: float = 3.0, threads: int | None = None) -> Review:
        """Judge each guess of a game."""
        lists, answer = self._lists, word_of(game.answer)
        lists.check_length(answer)
        position = lists.position((), game.mode, game.tries)
        if widened := answer not in position.candidates:
            position = lists.widened((), game.mode, game.tries, answer)
        moves = []
        for row in game.rows:
            guess, size = word_of(row.guess), len(position.candidates)
            share = seconds / len(game.rows) / 2
            found = estimate(position, 1, time.monotonic() + share, [guess])
            best, position = next(iter(found)), position.after(guess, row.heats)
            left, ahead = len(position.candidates), 0.0
            if not row.won:
                outcomes = estimate(position, 1, time.monotonic() + share)
                ahead = next(iter(outcomes.values())).guesses / left
            expected = found[guess].guesses / size
            lost = max(0.0, expected - found[best].guesses / size)
            moves.append(Move(row, size, left, spell(best), lost, expected - 1 - ahead, False))
        return Review(tuple(moves), widened, lists.filtered)
