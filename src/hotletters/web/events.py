"""Server-sent events: a view of something, sent again whenever it has changed."""

import asyncio
import random
from collections.abc import AsyncIterator, Callable

import msgspec
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from hotletters.common.errors import HotLettersError
from hotletters.web.site import Visit

_HEARTBEAT_SECONDS = (10, 15)  # Spread out, or a class's streams would all come due at once.


class Events(Response):
    """Sends what `look` gives: at once, each time that `topic` is notified, and as a heartbeat."""

    def __init__(self, visit: Visit, topic: str, look: Callable[[], object]) -> None:
        self._visit, self._topic, self._look = visit, topic, look

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        watchers, player = self._visit.site.watchers, self._visit.player.name
        with watchers.watching(self._topic, player, scope["address"]) as changed:
            headers = {"content-type": "text/event-stream", "x-accel-buffering": "no"}
            await StreamingResponse(self._events(changed), headers=headers)(scope, receive, send)

    async def _events(self, changed: asyncio.Event) -> AsyncIterator[bytes]:
        while not self._visit.site.watchers.closed:
            changed.clear()
            try:
                view = self._look()
            except HotLettersError:
                return  # The page asks again, and is told why.
            yield b"data: %s\n\n" % msgspec.json.encode(view)
            # Sending again unasked keeps proxies from cutting the line, and shows a dead one.
            delay = random.uniform(*_HEARTBEAT_SECONDS)
            heartbeat = asyncio.get_running_loop().call_later(delay, changed.set)
            try:
                await changed.wait()
            finally:
                heartbeat.cancel()
