"""What student code meets in place of a keyboard and a screen, and how its errors are told."""

import builtins
import getpass
import io
import os
import random
import sys
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import NoReturn

from .plain import RAISED, Outcome

KEPT_OUTPUT = 300
KEPT_MESSAGE = 300
_reserve = [bytes(4 << 20)]  # let go when memory runs out, so that there is room to say so


class InputRequested(BaseException):
    """Not an `Exception`, so that a loop that asks again after an error does not swallow it."""


class Screen(io.TextIOWrapper):
    """Keeps the start of what is printed and drops the rest."""

    kept = ""

    def write(self, text: str) -> int:
        if len(self.kept) < KEPT_OUTPUT:
            self.kept += text[: KEPT_OUTPUT - len(self.kept)]
        return len(text)


def _ask(*_: object, **__: object) -> NoReturn:
    raise InputRequested


def _exit(code: object = None) -> NoReturn:
    raise SystemExit(code)


def prepare() -> Screen:
    screen = Screen(open(os.devnull, "wb"), encoding="utf-8")  # noqa: SIM115
    sys.stdout = sys.stderr = screen
    vars(builtins).update(input=_ask, exit=_exit, quit=_exit)
    vars(getpass).update(getpass=_ask)  # it would go round stdin, to the real terminal
    random.seed(0)  # the same work must always get the same grade
    return screen


def raised(error: BaseException, file: str) -> Outcome:
    """The error, with the last line of the student's `file` that it passed through."""
    if isinstance(error, MemoryError):
        _reserve.clear()
    try:
        message = str(error)[:KEPT_MESSAGE]
    except BaseException:
        message = ""
    lines = [line or 0 for frame, line in walk_tb(error.__traceback__) if _is_in(frame, file)]
    return [RAISED, type(error).__name__, message, lines[-1] if lines else 0]


def current_line(frame: FrameType | None, file: str) -> int:
    return next((line or 0 for each, line in walk_stack(frame) if _is_in(each, file)), 0)


def _is_in(frame: FrameType, file: str) -> bool:
    return os.path.basename(frame.f_code.co_filename) == file
