"""Saved rooms: Lite on two devices."""

import json
from dataclasses import dataclass

from hotletters.rules.lite import LiteGame
from hotletters.store.database import Database, decoding


@dataclass(frozen=True)
class Room:
    id: str
    setter: str
    guesser: str | None
    round: int
    game: LiteGame
    touched: float


def save(database: Database, room: Room) -> None:
    moves = (room.game.secret, json.dumps(room.game.guesses))
    database.run(
        "INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
        "setter = excluded.setter, guesser = excluded.guesser, round = excluded.round, "
        "secret = excluded.secret, guesses = excluded.guesses, touched = excluded.touched",
        (room.id, room.setter, room.guesser, room.round, *moves, room.touched),
    )


def load(database: Database, room_id: str) -> Room | None:
    sql = "SELECT setter, guesser, round, secret, guesses, touched FROM rooms WHERE id = ?"
    for setter, guesser, number, secret, guesses, touched in database.run(sql, (room_id,)):
        with decoding(database):
            game = LiteGame(secret, json.loads(guesses))
            return Room(room_id, setter, guesser, number, game, touched)
    return None


def delete_untouched(database: Database, since: float) -> None:
    database.run("DELETE FROM rooms WHERE touched < ?", (since,))
