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
        "INSERT INTO lite (player, id, started, secret, guesses, over, won_with, given_up) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (player, id) DO UPDATE SET "
        "guesses = excluded.guesses, over = excluded.over, won_with = excluded.won_with, "
        "given_up = excluded.given_up",
        (
            *(player, saved.id, saved.started, game.secret, json.dumps(game.guesses)),
            *(game.over, game.score if game.won else None, game.given_up),
        ),
    )


def load(database: Database, player: str, game_id: str) -> SavedLite | None:
    return next(iter(_select(database, "player = ? AND id = ?", player, game_id)), None)


def of_player(database: Database, player: str, *, over: bool) -> list[SavedLite]:
    """Oldest first."""
    return _select(database, "player = ? AND over = ? ORDER BY started, id", player, over)


def figures(database: Database, player: str) -> tuple[int, int, int | None, float | None]:
    """Games finished and won, and the best and mean score of those won."""
    [(played, won, best, mean)] = database.run(
        "SELECT count(*), count(won_with), max(won_with), round(avg(won_with), 1) "
        "FROM lite WHERE player = ? AND over",
        (player,),
    )
    return played, won, best, mean


def _select(database: Database, where: str, *values: object) -> list[SavedLite]:
    sql = f"SELECT id, started, secret, guesses, given_up FROM lite WHERE {where}"
    rows = database.run(sql, values)
    with decoding(database):
        return [
            SavedLite(game_id, started, LiteGame(secret, json.loads(guesses), bool(given_up)))
            for game_id, started, secret, guesses, given_up in rows
        ]
