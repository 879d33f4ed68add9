"""A new Python for each job, with nothing but pipes and threads: for macOS and Windows."""

import queue
import subprocess
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, Any, cast

from hotletters.grader.sandbox.launch import Sandbox, Workplace
from hotletters.grader.sandbox.process import TICK, Process, Stopwatch


class PipedProcess(Process):
    """Threads do the waiting, because Windows cannot wait on a pipe with a time limit."""

    def __init__(self, setup: dict[str, Any], files: Mapping[str, str]) -> None:
        super().__init__()
        self._place = Workplace()
        self._place.stock(files)
        self._child = self._place.launch(setup, subprocess.PIPE)
        self._clock = Stopwatch()
        self._arrived: queue.Queue[bytes] = queue.Queue(maxsize=64)
        self._leaving: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._closed = False
        for work, pipe in ((self._listen, self._child.stdout), (self._talk, self._child.stdin)):
            threading.Thread(target=work, args=(pipe,), daemon=True).start()

    def ready(self) -> "PipedProcess":
        if not self.greet():
            raise self._fault
        return self

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            chunk = b"?"
            while chunk and not self._closed:
                chunk = cast(Any, pipe).read1(1 << 16)
                while not self._closed:
                    with suppress(queue.Full):
                        self._arrived.put(chunk, timeout=TICK)
                        break

    def _talk(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := self._leaving.get():
                pipe.write(data)
                pipe.flush()

    def used(self) -> float:
        return self._clock()

    def _read(self) -> bytes | None:
        try:
            return self._arrived.get(timeout=TICK)
        except queue.Empty:
            return None

    def _write(self, data: bytes) -> None:
        self._leaving.put(data)

    def _nudge(self) -> bool:
        return False

    def close(self) -> int:
        if not self._closed:
            self._closed = True
            self._leaving.put(b"")
            self._child.kill()
            self._child.wait()
            self._fault = self._place.fault()
            self._place.remove()
        return self._child.returncode


class PortableSandbox(Sandbox):
    def _process(self, pytest: bool, files: Mapping[str, str]) -> Process:
        return PipedProcess({"role": "job", "pytest": pytest}, files).ready()

    def close(self) -> None:
        """Each process has cleared up after itself."""
