"""Judging each guess of a game on what could be known when it was made."""

from collections.abc import Sequence
from typing import NamedTuple

from hotletters.rules.letters import spell
from hotletters.rules.tiles import Row
from hotletters.solver.exact import Resources
from hotletters.solver.judge import Budget, Judge, Verdict
from hotletters.solver.position import Outcome, Position, word_of
from hotletters.solver.results import Move


class _Outlook(NamedTuple):
    """What best play comes to, in tries for each candidate."""

    expected: float
    proven: bool


def judged_moves(
    start: Position,
    rows: Sequence[Row],
    opening: Verdict | None,
    resources: Resources,
    budget: Budget,
) -> tuple[Move, ...]:
    """A move for each row. `opening` is the best first word, if it is known."""
    positions = [start]
    for row in rows:
        positions.append(positions[-1].after(word_of(row.guess), row.heats))
    if not rows:
        return ()
    ahead = _Outlook(0, True) if rows[-1].won else _outlook(positions[-1], resources, budget)
    moves = []
    # Late positions are the quick ones, so going backwards leaves their time to the early ones.
    for turn in reversed(range(len(rows))):
        row, before, after = rows[turn], positions[turn], positions[turn + 1]
        share = Budget(budget.left / min(turn + 1, 3))
        best, played = _verdicts(before, row, None if turn else opening, resources, share)
        moves.append(_move(row, before, after, best, played, ahead))
        ahead = _Outlook(best.outcome.guesses / len(before.candidates), best.proven)
    return tuple(reversed(moves))


def _outlook(position: Position, resources: Resources, budget: Budget) -> _Outlook:
    if position.tries <= 0:
        return _Outlook(1, True)  # a lost game counts one try more than the limit
    (best,) = Judge(position, resources).best(1, Budget(budget.left / 3))
    return _Outlook(best.outcome.guesses / len(position.candidates), best.proven)


def _verdicts(
    position: Position, row: Row, known: Verdict | None, resources: Resources, budget: Budget
) -> tuple[Verdict, Verdict]:
    """The best guess and the one played."""
    guess = word_of(row.guess)
    judge = Judge(position, resources, guess)
    listed = guess in position.candidates or guess in position.probes
    if judge.exact:
        best = known or judge.best(1, Budget(budget.left / 2))[0]
        settled = best.word == guess and best.proven
        played = best if settled else judge.of(guess, Budget(budget.left))
    else:
        verdicts = judge.estimates(2, budget, [guess, known.word] if known else [guess])
        best = next(verdict for verdict in verdicts if listed or verdict.word != guess)
        played = next(verdict for verdict in verdicts if verdict.word == guess)
    if listed and (played.outcome <= best.outcome or best.word == guess):
        best = Verdict(guess, min(played.outcome, best.outcome), best.proven)
        played = best._replace(proven=played.proven)
    return best, played


def _move(
    row: Row, before: Position, after: Position, best: Verdict, played: Verdict, ahead: _Outlook
) -> Move:
    size = len(before.candidates)
    gap = Outcome(*(mine - its for mine, its in zip(played.outcome, best.outcome, strict=True)))
    return Move(
        row=row,
        before=size,
        after=len(after.candidates),
        best=spell(best.word),
        lost=max(0.0, gap.guesses / size),
        luck=played.outcome.guesses / size - 1 - ahead.expected,
        proven=best.proven and played.proven and ahead.proven,
        risky=best.proven and played.proven and gap.missed > 0 and not best.outcome.missed,
        # A rough estimate sees no misses, so it cannot be set against an exact count of them.
        chance_lost=max(0.0, gap.missed / size) if best.proven == played.proven else 0.0,
    )
