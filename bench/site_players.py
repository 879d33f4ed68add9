"""Simulated players for `site_load.py` and `race_load.py`, each with a token and a connection."""

import asyncio
import json
import random
import secrets
import time
from dataclasses import dataclass, field

from hotletters.words import english

PLAYERS_PER_ADDRESS = 100


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    events: int = 0
    acknowledged: dict[tuple["Client", str, int], list[str]] = field(default_factory=dict)
    """The guesses that each player was told are stored, by path and round."""


class Client:
    """A bare HTTP/1.1 client: a full one would take more of the machine than the server does."""

    def __init__(self, number: int, port: int, tally: Tally) -> None:
        self.port, self.tally = port, tally
        self.chance = random.Random(number)
        self._address = f"127.0.0.{1 + number // PLAYERS_PER_ADDRESS}"
        self._headers = (
            f"host: 127.0.0.1:{port}\r\ncookie: hotletters={secrets.token_urlsafe(32)}\r\n"
            "content-type: application/json\r\n"
        )
        self._writers: list[asyncio.StreamWriter] = []

    async def connect(self) -> None:
        self._reader, self._writer = await self._open()

    def close(self) -> None:
        for writer in self._writers:
            writer.close()

    async def ask(self, path: str, body: object = None) -> dict:
        self._writer.write(self._request(path, body))
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0])
        reply = await self._reader.readexactly(length)
        if head[9:12] != b"200":
            raise RuntimeError(f"{path}: {head[9:12].decode()} {reply.decode()}")
        return json.loads(reply)

    async def move(self, path: str, turn: int, **fields: int) -> dict:
        guess, start = self.chance.choice(english.guesses(5)), time.perf_counter()
        reply = await self.ask(f"{path}/guesses", {"guess": guess, "turn": turn, **fields})
        self.tally.latencies.append(time.perf_counter() - start)
        self.tally.acknowledged.setdefault((self, path, fields.get("round", 0)), []).append(guess)
        return reply

    async def stream(self, path: str) -> asyncio.StreamReader:
        reader, writer = await self._open()
        writer.write(self._request(f"{path}/events", None))
        if (head := await reader.readuntil(b"\r\n\r\n"))[9:12] != b"200":
            raise RuntimeError(f"{path}/events: {head[9:12].decode()}")
        return reader

    async def watch(self, path: str) -> None:
        reader = await self.stream(path)
        while data := await reader.read(65536):
            self.tally.events += data.count(b"data: ")
        raise ConnectionError("a stream ended")

    async def _open(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        pair = await asyncio.open_connection("127.0.0.1", self.port, local_addr=(self._address, 0))
        self._writers.append(pair[1])
        return pair

    def _request(self, path: str, body: object) -> bytes:
        text, method = ("", "GET") if body is None else (json.dumps(body), "POST")
        head = f"{method} /api/v1/{path} HTTP/1.1\r\n{self._headers}content-length: {len(text)}"
        return f"{head}\r\n\r\n{text}".encode()


async def play_bare(client: Client) -> None:
    while True:
        await client.move("games/bare", 1)


async def play_classic(client: Client) -> None:
    while True:
        game = await client.ask("games", {"random": True})
        while not game["end"]:
            game = await client.move(f"games/{game['id']}", len(game["rows"]) + 1)


async def play_room(setter: Client, guesser: Client) -> None:
    room = await setter.ask("rooms", {"secret": "flame"})
    path = f"rooms/{room['id']}"
    await guesser.ask(f"{path}/join", {})
    await asyncio.gather(setter.watch(path), guesser.watch(path), _rounds(setter, guesser, room))


async def _rounds(setter: Client, guesser: Client, room: dict) -> None:
    path = f"rooms/{room['id']}"
    while True:
        while not room["end"]:
            room = await guesser.move(path, len(room["history"]) + 1, round=room["round"])
        room = await guesser.ask(f"{path}/rematch", {"secret": "frost", "round": room["round"]})
        setter, guesser = guesser, setter
