"""The site as an ASGI application."""

import asyncio
import logging
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from hotletters.common.errors import HotLettersError
from hotletters.play import rooms
from hotletters.play.player import local_time
from hotletters.play.storage import StorageError
from hotletters.web.exchange import failure
from hotletters.web.guard import Guard
from hotletters.web.routes import classic, coach, links, lite, statistics
from hotletters.web.site import Site
from hotletters.words import english

_STATIC = Path(__file__).with_name("static")
_SWEEP_SECONDS = 600

_log = logging.getLogger("uvicorn.error")


def application(site: Site) -> ASGIApp:
    # Windows takes these from its registry, where they are often wrong, and browsers then refuse.
    for kind, suffix in (
        ("text/javascript", ".js"),
        ("text/css", ".css"),
        ("image/svg+xml", ".svg"),
    ):
        mimetypes.add_type(kind, suffix)
    app = Starlette(
        routes=[
            *(route for part in (classic, lite, coach, links, statistics) for route in part.ROUTES),
            Route("/", _page),
            Route("/notices", _notices),
            Route("/healthz", _health),
            Mount("/static", StaticFiles(directory=_STATIC)),
        ],
        exception_handlers={HotLettersError: _refuse, HTTPException: _refuse},
        lifespan=_lifespan,
    )
    app.state.site = site
    return Guard(app, site.limits, site.addresses)


async def _page(request: Request) -> Response:
    return FileResponse(_STATIC / "index.html")


async def _notices(request: Request) -> Response:
    return FileResponse(english.DATA / "NOTICES.txt")


async def _health(request: Request) -> Response:
    return PlainTextResponse("ok")


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, StorageError):
        _log.error("%s", error)
    return failure(error)


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    sweeper = asyncio.create_task(_sweep(app.state.site))
    try:
        yield
    finally:
        sweeper.cancel()
        app.state.site.thinkers.close()


async def _sweep(site: Site) -> None:
    while True:
        try:
            rooms.expire(site.database, local_time())
        except StorageError as error:
            _log.error("%s", error)
        await asyncio.sleep(_SWEEP_SECONDS)
