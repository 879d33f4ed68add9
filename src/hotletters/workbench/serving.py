"""A workbench's files, served from memory to a room."""

import gzip
from collections.abc import Mapping
from pathlib import PurePosixPath

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from hotletters.workbench.pages import POLICY
from hotletters.workbench.publishing import ASSETS, PAGE

PATH = "/workbench/"
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
}
_FOR_EVER = "public, max-age=31536000, immutable"


def route(files: Mapping[str, bytes]) -> Route:
    """Its replies carry their own content security policy, which no other route shares."""
    kinds = {name: _TYPES.get(PurePosixPath(name).suffix) for name in files}
    compressed = {name: gzip.compress(files[name], 5) for name in files if kinds[name]}

    async def serve(request: Request) -> Response:
        name = request.path_params["name"] or PAGE
        if name not in files:
            return PlainTextResponse("The workbench has no such file.", 404)
        headers = {
            "content-security-policy": f"{POLICY}; frame-ancestors 'none'",
            "cache-control": _FOR_EVER if name.startswith(ASSETS) else "no-cache",
            "vary": "accept-encoding",
        }
        body = files[name]
        if name in compressed and "gzip" in request.headers.get("accept-encoding", ""):
            body, headers["content-encoding"] = compressed[name], "gzip"
        return Response(body, 200, headers, kinds[name] or "application/octet-stream")

    return Route(PATH + "{name:path}", serve)
