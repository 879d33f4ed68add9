"""Saved games of Lite."""

import json
from dataclasses import dataclass

from hotletters.rules.lite import LiteGame
from hotletters.store.database import Database, decoding


@dataclass(frozen=True)
class SavedLite:
    id: str
    started: float
    game: LiteGame


def save(database: Database, player: str, saved: SavedLite) -> None:
    game = saved.game
    database.run(
        "INSERT INTO lite VALUES (?, ?, ?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET guesses = excluded.guesses, over = excluded.over",
        (player, saved.id, saved.started, game.secret, json.dumps(game.guesses), game.over),
    )


def load(database: Database, player: str, game_id: str) -> SavedLite | None:
    return next(iter(_select(database, "player = ? AND id = ?", player, game_id)), None)


def of_player(database: Database, player: str, *, over: bool) -> list[SavedLite]:
    """Oldest first."""
    return _select(database, "player = ? AND over = ? ORDER BY started, id", player, over)


def _select(database: Database, where: str, *values: object) -> list[SavedLite]:
    rows = database.run(f"SELECT id, started, secret, guesses FROM lite WHERE {where}", values)
    with decoding(database):
        return [
            SavedLite(game_id, started, LiteGame(secret, json.loads(guesses)))
            for game_id, started, secret, guesses in rows
        ]
