"""Lite on two devices: a room has a setter, a guesser and one round in play."""

from dataclasses import replace
from datetime import datetime, timedelta

from hotletters.play.lite import checked_game, moved
from hotletters.play.player import NotFound, OutOfTurn, Player, new_id
from hotletters.store import lite, rooms
from hotletters.store.database import Database
from hotletters.store.lite import SavedLite
from hotletters.store.rooms import Room as Room

LIFETIME = timedelta(hours=24)
"""How long a room lasts after its last move."""


def create(player: Player, secret: str) -> Room:
    return _stored(player, Room(new_id(), player.name, None, 1, checked_game(secret), 0))


def join(player: Player, room_id: str) -> Room:
    """Take the guesser's seat if it is free. A player who has a seat keeps it."""
    with player.database.transaction():
        room = _live(player, room_id)
        if room.guesser is None and room.setter != player.name:
            room = _stored(player, replace(room, guesser=player.name))
    return _seated(player, room)


def load(player: Player, room_id: str) -> Room:
    return _seated(player, _live(player, room_id))


def guess(player: Player, room_id: str, text: str, round: int, turn: int) -> Room:
    """Play and store a guess, only as that turn of that round, and only once."""
    with player.database.transaction():
        room = load(player, room_id)
        if room.round != round:
            raise OutOfTurn("That round is over. Look at the room again before guessing.")
        if room.guesser != player.name:
            raise OutOfTurn("You set this secret, so the other player guesses.")
        room = _stored(player, replace(room, game=moved(room.game, text, turn)))
        if room.game.over:
            # The guesser's statistics outlast the room.
            finished = SavedLite(f"{room.id}-{room.round}", room.touched, room.game)
            lite.save(player.database, player.name, finished)
    return room


def rematch(player: Player, room_id: str, secret: str, after_round: int) -> Room:
    """The guesser of a finished round sets the next secret, which swaps the roles."""
    game = checked_game(secret)
    with player.database.transaction():
        room = load(player, room_id)
        if (room.round, room.setter, room.game.secret) == (after_round + 1, player.name, secret):
            return room
        if room.round != after_round or not room.game.over or room.guesser != player.name:
            raise OutOfTurn("The guesser sets the next secret, once the round is over.")
        return _stored(player, Room(room.id, player.name, room.setter, room.round + 1, game, 0))


def expire(database: Database, now: datetime) -> None:
    rooms.delete_untouched(database, (now - LIFETIME).timestamp())


def _live(player: Player, room_id: str) -> Room:
    room = rooms.load(player.database, room_id)
    if room is None or room.touched < (player.now() - LIFETIME).timestamp():
        raise NotFound("There is no such room. A room closes a day after its last move.")
    return room


def _seated(player: Player, room: Room) -> Room:
    if player.name not in (room.setter, room.guesser):
        raise NotFound("You have no seat in this room. It is for two players.")
    return room


def _stored(player: Player, room: Room) -> Room:
    room = replace(room, touched=player.now().timestamp())
    rooms.save(player.database, room)
    return room
