"""Processes for slow work. They run at a low priority, so no hint holds up anyone's move."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from hotletters.web.limits import Limits, Refusal
from hotletters.web.streams import Seats

T = TypeVar("T")

_MOST_PROCESSES = 4
_REMEMBERED = 512


class Thinkers:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._seats = Seats()
        self._pool: ProcessPoolExecutor | None = None
        self._answers: OrderedDict[Hashable, asyncio.Future[Any]] = OrderedDict()

    async def ask(
        self, player: str, job: Callable[..., T], *arguments: Hashable, shared: bool = True
    ) -> T:
        """Run `job`. A class that plays one puzzle asks the same things, so answers are shared."""
        holders = {"all": self._limits.coach_queue, player: self._limits.player_coach_queue}
        with self._seats.taken(holders, "The coach is busy. Try again in a moment."):
            pool = self._pool = self._pool or _new_pool()
            try:
                if not shared:
                    return await asyncio.wrap_future(pool.submit(job, *arguments))
                answer: T = await asyncio.shield(self._answer(pool, job, arguments))
            except BrokenExecutor:
                if self._pool is pool:
                    self.close()
                raise Refusal(503, "The coach stopped unexpectedly. Try again.", 1) from None
            return answer

    def _answer(
        self, pool: ProcessPoolExecutor, job: Callable[..., T], arguments: tuple[Hashable, ...]
    ) -> "asyncio.Future[Any]":
        key = (job, arguments)
        if key not in self._answers:
            self._answers[key] = asyncio.wrap_future(pool.submit(job, *arguments))
            if len(self._answers) > _REMEMBERED:
                self._answers.popitem(last=False)
        self._answers.move_to_end(key)
        return self._answers[key]

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None
        self._answers.clear()


def _new_pool() -> ProcessPoolExecutor:
    count = max(1, min(_MOST_PROCESSES, (os.cpu_count() or 1) - 1))
    # A forked process would inherit the open database and the listening socket.
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_follow_the_server, daemon=True).start()


def _follow_the_server() -> None:
    """A killed server cannot tell its pool to stop."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
