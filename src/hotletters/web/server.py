"""Listening on a port, and stopping promptly."""

import signal
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, suppress

import uvicorn
from starlette.routing import Route
from starlette.types import ASGIApp

from hotletters.common.errors import BadInput, HotLettersError
from hotletters.common.phrases import quoted
from hotletters.play import storage
from hotletters.web.addresses import addresses_for
from hotletters.web.app import application
from hotletters.web.limits import Limits
from hotletters.web.site import Site

_OPEN_FILES = 16_384


def serve(
    host: str,
    port: int,
    public: str | None,
    announce: Callable[[int], None],
    other_routes: Sequence[Route] = (),
) -> None:
    """Run until interrupted. `announce` is given the port once the site can be reached."""
    _allow_many_connections()
    database = storage.open_site()
    with closing(database), listening(host, port) as listener:
        port = listener.getsockname()[1]
        site = Site(database, Limits(), addresses_for(host, port, public))
        server = _Server(configuration(application(site, other_routes)), site)
        # So that being told to stop unwinds like Ctrl-C, and the database is closed.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            announce(port)
            server.run([listener])


def configuration(app: ASGIApp) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=30,
        timeout_graceful_shutdown=3,
    )


def listening(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    except (OSError, UnicodeError) as error:
        raise BadInput(f"{quoted(host)} is not an address of this machine.") from error
    try:
        listener = socket.create_server(address, family=family, backlog=2048)
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        message = f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host."
        raise HotLettersError(message) from error
    # Without it, a reply's second packet waits 40 ms for the first one's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, site: Site) -> None:
        super().__init__(config)
        self._site = site

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.watchers.close()
        self._site.thinkers.close()
        await super().shutdown(sockets)


def _allow_many_connections() -> None:
    """The usual allowance of 256 or 1,024 open files is less than one large class needs."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (_OPEN_FILES, 10_240, hard):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
                return
