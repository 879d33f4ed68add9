"""The contents of the classic game's help, statistics and review pages."""

from collections.abc import Iterator

from rich.text import Text

from hotletters.common.errors import HotLettersError
from hotletters.play import coaching, wording
from hotletters.rules.tiles import Row
from hotletters.terminal import drawing, palette
from hotletters.terminal.classic_session import ClassicSession
from hotletters.terminal.wording import average_lines, history_line, lite_figures

_GAMES_LISTED = 10


def legend() -> Text:
    """Show the rule at a glance: the three tiles, and a repeated letter."""
    lines = [
        Text.assemble((heat.tile("A"), palette.face(heat)), f" {heat.label}: {meaning}.")
        for heat, meaning in wording.MEANINGS.items()
    ]
    example = Text.assemble(drawing.inline_row(Row.of("speed", "abide")), " ", wording.EXAMPLE)
    return Text("\n").join([*lines, example])


def help_page() -> Iterator[str | Text]:
    yield "Find the answer. Type a guess and press Enter: each letter becomes a tile."
    yield legend()
    yield wording.REPEATS
    yield wording.MODES
    yield wording.HINTS
    yield "Press % to change the colours to another set, which is remembered."
    yield "Every move is saved. For a screen reader, run: hotletters play --plain"


def statistics_page(session: ClassicSession) -> Iterator[str | Text]:
    stats, game = session.statistics(), session.game
    yield drawing.cards(
        {
            "played": stats.played,
            "won": f"{stats.win_rate}%",
            "daily streak": stats.current_streak,
            "best streak": stats.best_streak,
            "with hints": stats.hinted,
        }
    )
    yield Text("Wins by number of guesses", palette.STRONG)
    yield drawing.histogram(stats, len(game.guesses) if game.won else None)
    yield from average_lines(stats)
    yield lite_figures(stats)
    if games := session.history(_GAMES_LISTED):
        yield Text("Latest games", palette.STRONG)
        yield "\n".join(map(history_line, games))


def review_page(brief: coaching.Briefing) -> list[str | Text]:
    from hotletters.terminal.reviewing import review_parts

    try:
        return list(review_parts(coaching.review(brief)))
    except HotLettersError as refusal:
        return [str(refusal)]
