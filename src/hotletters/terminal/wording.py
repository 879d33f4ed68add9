"""Statistics as plain lines, which the plain and full-screen games both show."""

from typing import TYPE_CHECKING

from hotletters.common.phrases import counted, printable

if TYPE_CHECKING:
    from hotletters.play.history import PastGame
    from hotletters.play.statistics import Statistics


def lite_figures(stats: "Statistics") -> str:
    lite = stats.lite
    scores = f" Best score {lite.best_score}, average {lite.average_score}." if lite.won else ""
    return f"Lite: played {lite.played:,}, won {lite.won:,}.{scores}"


def average_lines(stats: "Statistics") -> list[str]:
    return [f"A win took {stats.average_guesses} guesses on average."] if stats.won else []


def history_line(game: "PastGame") -> str:
    return printable(f"{game.answer:<9} {game.result:<13} {game.occasion}")


def bar_length(wins: int, stats: "Statistics", width: int) -> int:
    """A single win always shows."""
    return max(1, round(width * wins / max(stats.distribution.values()))) if wins else 0


def statistics_lines(stats: "Statistics", *, bars: bool) -> list[str]:
    """Leave out the bars for a screen reader, which would name every block."""
    rows = [
        f"{count:>4} {'#' * bar_length(wins, stats, 40)}{' ' * bool(wins)}{wins:,}"
        if bars
        else f"  In {count}: {counted(wins, 'win')}"
        for count, wins in stats.distribution.items()
    ]
    hinted = f", {stats.hinted:,} with hints" if stats.hinted else ""
    return [
        f"Played {stats.played:,}{hinted}. Won {stats.won:,} ({stats.win_rate}%).",
        f"Daily streak {stats.current_streak:,}. Best streak {stats.best_streak:,}.",
        *average_lines(stats),
        "Wins by number of guesses:",
        *rows,
        lite_figures(stats),
    ]
