"""A player's finished classic games, the latest first."""

from dataclasses import dataclass
from datetime import date, datetime

from hotletters.common.phrases import counted
from hotletters.play import meanings, sharing
from hotletters.play.player import Player
from hotletters.store import classic
from hotletters.store.classic import SavedGame


@dataclass(frozen=True)
class PastGame:
    id: str
    begun: date | None
    """On the player's calendar. `None` if an imported game's time is on no calendar."""
    title: str
    answer: str
    won: bool
    result: str
    """Such as `3/6`, and the hints taken."""
    guesses: tuple[str, ...]
    meaning: str | None


def history(player: Player, count: int, skip: int = 0) -> list[PastGame]:
    """Up to `count` games, after the latest `skip`."""
    games = classic.latest(player.database, player.name, count, skip)
    return [_past_game(player, saved) for saved in games]


def _past_game(player: Player, saved: SavedGame) -> PastGame:
    game = saved.game
    try:
        begun = datetime.fromtimestamp(saved.started, player.now().tzinfo).date()
    except (ValueError, OverflowError, OSError):
        begun = None
    hints = f", {counted(len(saved.hints), 'hint')}" if saved.hints else ""
    return PastGame(
        id=saved.id,
        begun=begun,
        title=sharing.title(saved),
        answer=game.answer,
        won=game.won,
        result=f"{game.result}{hints}",
        guesses=game.guesses,
        meaning=meanings.meaning(player.database, game.answer, saved.own_list),
    )
