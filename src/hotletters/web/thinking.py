"""Processes for slow work. They run at a low priority, so no hint holds up anyone's move.

Reviews have processes of their own, at a lower priority still, so no hint waits for a review.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
import zlib
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from hotletters.common.cores import usable_cores
from hotletters.web.limits import Limits, Refusal
from hotletters.web.streams import Seats

T = TypeVar("T")

_MOST_PROCESSES = 4
_REMEMBERED = 512
_HINT_NICENESS, _REVIEW_NICENESS = 5, 19
_BUSY = "The coach is busy. Try again in a moment."


class Thinkers:
    def __init__(self, limits: Limits) -> None:
        count = max(1, min(_MOST_PROCESSES, usable_cores() - 1))
        self._limits = limits
        self._hint_seats, self._review_seats = Seats(), Seats()
        self._hints = _Pool(count, _HINT_NICENESS)
        self._reviews = [_Pool(1, _REVIEW_NICENESS) for _ in range(count)]

    async def ask(
        self, player: str, job: Callable[..., T], *arguments: Hashable, shared: bool = True
    ) -> T:
        """Run `job`. A class that plays one puzzle asks the same things, so answers are shared."""
        with self._hint_seats.taken(self._holders(player), _BUSY):
            return await self._hints.run(job, arguments, shared)

    async def ask_review(
        self, player: str, first_guess: str, job: Callable[..., T], *arguments: Hashable
    ) -> T:
        """Run a review. Games that open alike go to one process, which remembers its positions."""
        pool = self._reviews[zlib.crc32(ascii(first_guess).encode()) % len(self._reviews)]
        with self._review_seats.taken(self._holders(player), _BUSY):
            return await pool.run(job, arguments, shared=True)

    def close(self) -> None:
        """End the processes at once. Whoever is waiting is told that the site is stopping."""
        for pool in (self._hints, *self._reviews):
            pool.close()

    def _holders(self, player: str) -> dict[str, int]:
        return {"all": self._limits.coach_queue, player: self._limits.player_coach_queue}


class _Pool:
    """Its processes start when they are first needed, and again if one has died."""

    def __init__(self, count: int, niceness: int) -> None:
        self._count, self._niceness = count, niceness
        self._processes: _Processes | None = None
        self._closed = False

    async def run(self, job: Callable[..., T], arguments: tuple[Hashable, ...], shared: bool) -> T:
        if not self._closed:
            processes = self._processes = self._processes or _Processes(self._count, self._niceness)
            try:
                start = processes.shared if shared else processes.submit
                answer: T = await asyncio.shield(start(job, arguments))
                return answer
            except BrokenExecutor:
                if self._processes is processes:
                    self._stop()
        cause = "The site is stopping" if self._closed else "The coach stopped unexpectedly"
        raise Refusal(503, f"{cause}. Try again.", 1)

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _stop(self) -> None:
        if self._processes:
            self._processes.stop()
        self._processes = None


class _Processes:
    def __init__(self, count: int, niceness: int) -> None:
        # A forked process would inherit the open database and the listening socket.
        context = multiprocessing.get_context("spawn")
        their_end, self._lifeline = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(count, context, _prepare, (niceness, their_end))
        self._answers: OrderedDict[Hashable, asyncio.Future[Any]] = OrderedDict()

    def submit(self, job: Callable[..., T], arguments: tuple[Hashable, ...]) -> "asyncio.Future[T]":
        future = asyncio.wrap_future(self._executor.submit(job, *arguments))
        # Else a failure is logged whenever the one who asked has gone.
        future.add_done_callback(lambda done: done.cancelled() or done.exception())
        return future

    def shared(self, job: Callable[..., T], arguments: tuple[Hashable, ...]) -> "asyncio.Future[T]":
        key = (job, arguments)
        if key not in self._answers:
            self._answers[key] = self.submit(job, arguments)
            if len(self._answers) > _REMEMBERED:
                self._answers.popitem(last=False)
        self._answers.move_to_end(key)
        return self._answers[key]

    def stop(self) -> None:
        """The processes exit, and so every job that is waiting fails as broken."""
        self._lifeline.close()
        self._executor.shutdown(wait=False)


def _prepare(niceness: int, lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_when_closed, args=[lifeline], daemon=True).start()


def _exit_when_closed(lifeline: Any) -> None:
    """The server holds the pipe's other end, so this serves when it is killed too."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
