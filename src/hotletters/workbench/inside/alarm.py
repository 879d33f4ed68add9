"""Stopping code that runs in the same Python as the grader, once its time is up."""

import signal
from collections.abc import Callable
from math import inf
from traceback import walk_stack
from types import FrameType

PATIENCE = 5
"""How many rings may pass while only a library is running."""


class TimeIsUp(BaseException):
    """Not an `Exception`, so that few loops swallow it."""


def is_work(frame: FrameType) -> bool:
    """Whether the frame runs a student's or a teacher's file, as opposed to a library."""
    name = frame.f_code.co_filename
    return name.endswith(".py") and not name.startswith("/lib/")


def raise_time_is_up(frame: FrameType | None) -> None:
    raise TimeIsUp


class Alarm:
    """`schedule` has the worker send SIGVTALRM after so many seconds, and repeatedly from then."""

    def __init__(self, schedule: Callable[[float], object]) -> None:
        self._schedule = schedule
        self._action: Callable[[FrameType | None], None] | None = None
        self._rings = 0
        signal.signal(signal.SIGVTALRM, self._ring)

    def set(
        self, seconds: float, action: Callable[[FrameType | None], None] = raise_time_is_up
    ) -> None:
        self._action, self._rings = action, 0
        self._schedule(seconds)

    def clear(self) -> None:
        self._action = None
        self._schedule(inf)

    def _ring(self, _: int, frame: FrameType | None) -> None:
        """An exception in the midst of pytest or an import could spoil it for later runs."""
        self._rings += 1
        if self._action and frame:
            in_work = any(is_work(each) for each, _ in walk_stack(frame))
            if in_work or self._rings % PATIENCE == 0:
                self._action(frame)
