"""Hints and reviews in English, for every front end to share. Each string is one plain line."""

from hotletters.common.phrases import counted, listed
from hotletters.rules.letters import capitals
from hotletters.solver.results import Hint, Move, Review, Strategy, Suggestion

_NOTICEABLE = 0.005  # less than this prints as 0.00

KERNEL_NOTE = (
    "This installation has no C kernel, so the coach can only estimate. To get it, install GCC or "
    "Clang and Python's headers, then install Hot Letters again with pip's --force-reinstall "
    "--no-cache-dir."
)


def hint_lines(hint: Hint, *, shown: int = 30) -> list[str]:
    """The whole hint, naming at most `shown` of the words that remain."""
    lines = [remaining_sentence(hint)]
    if hint.candidates and shown:
        lines.append(candidates_sentence(hint, shown=shown))
    if hint.suggestions:
        lines.append(best_sentence(hint))
        lines += [f"Next best: {_suggested(other)}." for other in hint.suggestions[1:]]
    return lines


def remaining_sentence(hint: Hint) -> str:
    """How many words remain. It gives none of them away."""
    if not hint.remaining:
        rows = f"row{'s' if len(hint.conflict) > 1 else ''}"
        clues = f"{rows} {listed(hint.conflict)}" if hint.conflict else "these clues"
        return f"No word that the coach knows fits {clues}."
    remain = f"{counted(hint.remaining, 'word')} {'remains' if hint.remaining == 1 else 'remain'}"
    if hint.widened:
        return f"No listed answer fits, so the coach widened to all accepted guesses: {remain}."
    return f"{remain}."


def candidates_sentence(hint: Hint, *, shown: int = 30) -> str:
    words = [capitals(word) for word in hint.candidates[:shown]]
    if (more := hint.remaining - len(words)) > 0:
        words.append(f"{more:,} more")
    return f"It could be {listed(words, 'or')}." if words else remaining_sentence(hint)


def best_sentence(hint: Hint) -> str:
    """The best guess, with what to expect of it and whether that is proven."""
    if not hint.suggestions:
        return "There is no guess to suggest."
    return f"Best guess: {_suggested(hint.suggestions[0])}."


def _suggested(suggestion: Suggestion) -> str:
    text = f"{capitals(suggestion.word)}, {suggestion.expected_guesses:.3f} tries expected"
    if suggestion.win_chance < 1:
        chance = min(suggestion.win_chance, 0.99)  # rounding must not promise a win, or deny one
        text += f", and a win {f'{chance:.0%}' if chance >= 0.01 else 'under 1%'} of the time"
    return f"{text} ({'proven' if suggestion.proven else 'an estimate, not proven'})"


def review_lines(review: Review) -> list[str]:
    """The whole review: each row with its verdict, then the summary."""
    lines = [
        f"Guess {number}: {move.row}  {move_sentence(move)}"
        for number, move in enumerate(review.moves, 1)
    ]
    return lines + summary_lines(review)


def move_sentence(move: Move) -> str:
    """The verdict on one guess, without the guess itself."""
    left = "solved" if move.row.won else f"{move.after:,} after"
    parts = [f"{counted(move.before, 'word')} before, {left}.", _skill(move), _luck(move.luck)]
    return " ".join(filter(None, [*parts, "" if move.proven else "(An estimate.)"]))


def _skill(move: Move) -> str:
    best = capitals(move.best)
    if move.risky:
        cost = f" and lost {move.lost:.2f} tries" if move.lost >= _NOTICEABLE else ""
        return f"It gave up a certain win{cost}; {best} was best."
    if move.chance_lost:
        points = f"{100 * move.chance_lost:.1f} percentage points"
        return f"It cut the chance of winning in time by {points}; {best} was best."
    if move.lost >= _NOTICEABLE:
        return f"Lost {move.lost:.2f} tries against {best}."
    if move.lost:
        return f"Lost under 0.01 tries against {best}."
    return "The best move." if move.best == move.row.guess else f"As good as {best}."


def _luck(luck: float) -> str:
    if abs(luck) < _NOTICEABLE:
        return ""
    return f"Good luck saved {luck:.2f}." if luck > 0 else f"Bad luck cost {-luck:.2f}."


def summary_lines(review: Review) -> list[str]:
    """Skill and luck over the whole game."""
    luck = f"{abs(review.luck):.2f} tries {'saved' if review.luck > -_NOTICEABLE else 'lost'}"
    lines = [f"Skill: {review.lost:.2f} tries lost against the best moves. Luck: {luck}."]
    if review.widened:
        lines.append(
            "The answer is not a listed one, so the coach widened to all accepted guesses."
        )
    return lines


def strategy_lines(strategy: Strategy) -> list[str]:
    """The first word, the total and how it is spread."""
    answers = len(strategy.paths)
    lines = [
        f"First word: {capitals(strategy.first)}",
        f"Total: {counted(strategy.total, 'guess', 'guesses')} for {counted(answers, 'answer')}, "
        f"{strategy.total / answers:.4f} each ({'proven' if strategy.proven else 'not proven'})",
    ]
    return lines + [
        f"Found in {guesses}: {count:,}" for guesses, count in strategy.distribution.items()
    ]
