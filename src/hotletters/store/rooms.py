"""Saved rooms: Lite on two devices."""

import json
from dataclasses import dataclass

from hotletters.rules.lite import LiteGame
from hotletters.store.database import Database, decoding
from hotletters.store.recent import RecentGames

_COLUMNS = "setter, guesser, round, secret, guesses, given_up, touched"

_recent = RecentGames[LiteGame]()


@dataclass(frozen=True)
class Room:
    id: str
    setter: str
    guesser: str | None
    round: int
    game: LiteGame
    touched: float


def save(database: Database, room: Room) -> None:
    moves = (room.game.secret, json.dumps(room.game.guesses), room.game.given_up)
    _recent.add(moves, room.game)
    database.run(
        f"INSERT INTO rooms (id, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?) "
        "ON CONFLICT (id) DO UPDATE SET "
        "setter = excluded.setter, guesser = excluded.guesser, round = excluded.round, "
        "secret = excluded.secret, guesses = excluded.guesses, given_up = excluded.given_up, "
        "touched = excluded.touched",
        (room.id, room.setter, room.guesser, room.round, *moves, room.touched),
    )


def load(database: Database, room_id: str) -> Room | None:
    rows = database.run(f"SELECT {_COLUMNS} FROM rooms WHERE id = ?", (room_id,))
    for setter, guesser, number, secret, guesses, given_up, touched in rows:
        with decoding(database):
            game = _recent.get((secret, guesses, given_up))
            game = game or LiteGame(secret, json.loads(guesses), bool(given_up))
            return Room(room_id, setter, guesser, number, game, touched)
    return None


def delete_untouched(database: Database, since: float) -> None:
    database.run("DELETE FROM rooms WHERE touched < ?", (since,))
