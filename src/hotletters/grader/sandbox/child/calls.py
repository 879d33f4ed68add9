"""Load a student's module and call its functions. The grader judges the outcomes."""

import signal
import sys
from collections.abc import Callable
from time import perf_counter
from types import FrameType, ModuleType
from typing import Any

from . import console
from .link import Link, leave
from .plain import RAISED, RETURNED, Outcome, pack, unpack

SEND_EVERY = 0.005
MAX_TEXT = 100_000


class Caller:
    def __init__(self, link: Link, job: dict[str, Any]) -> None:
        self.link, self.file, self.source = link, job["file"], job["source"]
        self.delay = 0 if job["stepwise"] else SEND_EVERY
        self.module = ModuleType(self.file.removesuffix(".py"))
        self.screen = console.prepare()
        self.unsent: list[Outcome] = []
        self.previous: object = None
        if hasattr(signal, "SIGALRM"):
            signal.signal(signal.SIGALRM, self.stop)

    def serve(self) -> None:
        self.link.send("loaded", self.load())
        while True:
            request = self.link.receive()
            function = vars(self.module).get(request["function"])
            if not callable(function):
                self.link.send("missing")
            elif "callee" in request:
                self.link.send("reached", self.reaches(function, request))
            else:
                self.call_each(function, request)

    def load(self) -> Outcome:
        self.module.__file__ = self.file
        sys.modules[self.module.__name__] = self.module
        try:
            exec(compile(self.source, self.file, "exec", dont_inherit=True), vars(self.module))
        except BaseException as error:
            return console.raised(error, self.file)
        return [RETURNED, None]

    def call_each(self, function: Callable[..., object], request: dict[str, Any]) -> None:
        self.screen.kept = ""
        sent = perf_counter()
        for arguments in request["cases"]:
            self.unsent.append(self.call(function, arguments, request["fresh"]))
            if perf_counter() - sent >= self.delay:
                self.flush()
                sent = perf_counter()
        self.flush()
        self.link.send("done", self.screen.kept)

    def call(self, function: Callable[..., object], arguments: Any, fresh: bool) -> Outcome:
        try:
            value = function(*map(unpack, arguments))
            if fresh and value is self.previous and isinstance(value, dict | list | set):
                return [RAISED, "ResultReused", type(value).__name__, 0]
            self.previous = value
            return [RETURNED, value[:MAX_TEXT] if type(value) is str else pack(value)]
        except BaseException as error:
            return console.raised(error, self.file)

    def flush(self) -> None:
        outcomes, self.unsent = self.unsent, []
        if outcomes:
            self.link.send("outcomes", outcomes)

    def reaches(self, function: Callable[..., object], request: dict[str, Any]) -> bool:
        """Whether the callee really runs, directly, through a helper or under another name."""
        wanted, seen = (self.file, request["callee"]), set()

        def watch(frame: FrameType, *_: object) -> None:
            seen.add((frame.f_code.co_filename, frame.f_code.co_name))

        for arguments in request["cases"]:
            sys.setprofile(watch)
            self.call(function, arguments, fresh=False)
            sys.setprofile(None)
        return wanted in seen

    def stop(self, _: int, frame: FrameType | None) -> None:
        """The grader's signal that time is up."""
        self.flush()
        self.link.send("stopped", console.current_line(frame, self.file))
        leave()


def run(link: Link, job: dict[str, Any]) -> None:
    Caller(link, job).serve()
