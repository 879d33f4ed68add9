"""The child's end of the line to the grader: one JSON list per line, apart from all output."""

import json
import os
from typing import Any, NoReturn

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_decode = json.JSONDecoder().decode


class Link:
    def __init__(self, incoming: int, outgoing: int) -> None:
        self._incoming = open(incoming, "rb", closefd=False)  # noqa: SIM115
        self._outgoing = outgoing

    def send(self, *message: object) -> None:
        data = (_encode(message) + "\n").encode()
        while data:
            data = data[os.write(self._outgoing, data) :]

    def receive(self) -> Any:
        line = self._incoming.readline()
        if not line:
            leave()
        return _decode(line.decode())


def leave() -> NoReturn:
    """End at once. A student's exit handlers and threads get no turn."""
    os._exit(0)
