"""How a game is named, and its result as a grid that gives no letter away."""

from typing import Literal

from hotletters.common.phrases import counted
from hotletters.rules.classic import Game
from hotletters.rules.modes import Mode
from hotletters.store.classic import SavedGame

Style = Literal["emoji", "brackets"]

# Cold, warm, on fire. The emoji differ in shape, so neither form depends on colour.
_TILES = {"emoji": ("🧊", "🔶", "🔥"), "brackets": ("(-)", "[+]", "{*}")}


def title(saved: SavedGame) -> str:
    name = str(saved.day) if saved.day else "challenge" if saved.source == "chosen" else "practice"
    tier = "own list" if saved.own_list else "easy" if saved.easy else None
    return f"{name} ({tier})" if tier else name


def verdict(game: Game) -> str:
    """The last words of a game that is over."""
    if game.won:
        return f"You won: {game.result}"
    return f"Out of tries: {game.result}. The answer was {game.answer}."


def share(saved: SavedGame, style: Style) -> str:
    game = saved.game
    notes = [
        *([f"{game.mode.value} mode"] if game.mode is not Mode.NORMAL else []),
        *([counted(len(saved.hints), "hint")] if saved.hints else []),
    ]
    header = ", ".join([f"Hot Letters {title(saved)} {game.result}", *notes])
    rows = ("".join(_TILES[style][heat] for heat in row.heats) for row in game.rows)
    return "\n".join([header, *rows])
