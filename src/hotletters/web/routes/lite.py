"""Lite, on one device or in a room for two."""

import asyncio
from collections.abc import AsyncIterator

import msgspec
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from hotletters.common.errors import HotLettersError
from hotletters.play import lite, rooms
from hotletters.play.rooms import Room
from hotletters.web import views
from hotletters.web.exchange import Body
from hotletters.web.routes.classic import Guess
from hotletters.web.routes.links import qr_code
from hotletters.web.site import Visit, route

_HEARTBEAT_SECONDS = 15


class Secret(Body):
    secret: str


class RoomGuess(Guess):
    round: int


class Round(Body):
    round: int


class Rematch(Secret):
    round: int


async def start(visit: Visit) -> views.View:
    saved = lite.start(visit.player, (await visit.body(Secret)).secret, resume=False)
    return views.lite(saved.id, saved.game)


async def look(visit: Visit) -> views.View:
    return views.lite(visit.id, lite.load(visit.player, visit.id).game)


async def guess(visit: Visit) -> views.View:
    move = await visit.body(Guess)
    return views.lite(visit.id, lite.guess(visit.player, visit.id, move.guess, move.turn).game)


async def give_up(visit: Visit) -> views.View:
    return views.lite(visit.id, lite.give_up(visit.player, visit.id).game)


async def open_room(visit: Visit) -> views.View:
    return _view(visit, rooms.create(visit.player, (await visit.body(Secret)).secret))


async def look_at_room(visit: Visit) -> views.View:
    return _view(visit, rooms.load(visit.player, visit.id))


async def join(visit: Visit) -> views.View:
    return _announced(visit, rooms.join(visit.player, visit.id))


async def guess_in_room(visit: Visit) -> views.View:
    move = await visit.body(RoomGuess)
    return _announced(visit, rooms.guess(visit.player, visit.id, move.guess, move.round, move.turn))


async def give_up_in_room(visit: Visit) -> views.View:
    asked = await visit.body(Round)
    return _announced(visit, rooms.give_up(visit.player, visit.id, asked.round))


async def free_seat(visit: Visit) -> views.View:
    return _announced(visit, rooms.free_seat(visit.player, visit.id))


async def rematch(visit: Visit) -> views.View:
    asked = await visit.body(Rematch)
    return _announced(visit, rooms.rematch(visit.player, visit.id, asked.secret, asked.round))


async def room_qr_code(visit: Visit) -> Response:
    return await qr_code((await look_at_room(visit))["url"])


async def watch(visit: Visit) -> Response:
    rooms.load(visit.player, visit.id)
    return _Events(visit)


class _Events(Response):
    """Every event is the whole room, so a stream that was cut has nothing to catch up on."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        visit = self._visit
        with visit.site.watchers.watching(visit.id, visit.player.name, scope["address"]) as changed:
            headers = {"content-type": "text/event-stream", "x-accel-buffering": "no"}
            await StreamingResponse(self._events(changed), headers=headers)(scope, receive, send)

    async def _events(self, changed: asyncio.Event) -> AsyncIterator[bytes]:
        while not self._visit.site.watchers.closed:
            changed.clear()
            try:
                view = await look_at_room(self._visit)
            except HotLettersError:
                return  # The page asks again, and is told why.
            yield b"data: %s\n\n" % msgspec.json.encode(view)
            # Sending again unasked keeps proxies from cutting the line, and shows a dead one.
            heartbeat = asyncio.get_running_loop().call_later(_HEARTBEAT_SECONDS, changed.set)
            try:
                await changed.wait()
            finally:
                heartbeat.cancel()


def _announced(visit: Visit, room: Room) -> views.View:
    visit.site.watchers.notify(room.id)
    return _view(visit, room)


def _view(visit: Visit, room: Room) -> views.View:
    return views.room(room, visit.player.name, visit.url(f"room/{room.id}"))


ROUTES = [
    route("POST", "/rooms/{id}/guesses", guess_in_room),
    route("POST", "/lite/{id}/guesses", guess),
    route("POST", "/lite", start),
    route("GET", "/lite/{id}", look),
    route("POST", "/lite/{id}/give-up", give_up),
    route("POST", "/rooms", open_room),
    route("GET", "/rooms/{id}", look_at_room),
    route("POST", "/rooms/{id}/join", join),
    route("POST", "/rooms/{id}/give-up", give_up_in_room),
    route("POST", "/rooms/{id}/free-seat", free_seat),
    route("POST", "/rooms/{id}/rematch", rematch),
    route("GET", "/rooms/{id}/events", watch),
    route("GET", "/rooms/{id}/qr.svg", room_qr_code),
]
