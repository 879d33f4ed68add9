"""A Snap! project, tried like a Python module. Its blocks are interpreted, never run as code."""

import time
from collections.abc import Sequence

from hotletters.grader import snap
from hotletters.grader.assignment.settings import Settings
from hotletters.grader.report.wording import clipped
from hotletters.grader.running.source import Source
from hotletters.grader.running.subjects import Attempt, Case
from hotletters.grader.sandbox.child.plain import RAISED, RETURNED, Outcome, pack, unpack


class SnapSubject:
    source = Source("", "")

    def __init__(self, export: bytes, settings: Settings) -> None:
        self._settings = settings
        self._spent = dict.fromkeys(settings.functions, 0.0)
        self._project: snap.Project | None = None
        self._failure = ""
        try:
            self._project = snap.load(export)
        except snap.SnapError as error:
            self._failure = clipped(str(error), 400)

    def agrees(self, function: str, actual: Outcome, expected: Outcome) -> bool:
        if RAISED in (actual[0], expected[0]):
            return False
        return snap.same(unpack(actual[1]), unpack(expected[1]))

    def first_call(self, function: str, case: Case) -> None:
        """Every call starts from the project as it was saved."""

    def attempt(self, function: str, cases: Sequence[Case]) -> Attempt:
        if self._project is None:
            return Attempt(obstacle=self._failure)
        label = self._settings.functions[function].snap
        block = self._project.find(label)
        if block is None:
            return Attempt(obstacle=f"The project has no block labelled: {label}")
        attempt, start = Attempt(), time.thread_time()
        allowed = self._settings.limits.total_seconds - self._spent[function]
        try:
            for case in cases:
                value = self._project.call(block, [unpack(argument) for argument in case])
                attempt.outcomes.append([RETURNED, pack(value)])
                if time.thread_time() - start > allowed:
                    attempt.obstacle = "The block used up the time allowed for all of its calls."
                    break
        except snap.UnknownBlock as error:
            attempt.obstacle = f"{error} A teacher needs to run this function in Snap! itself."
            attempt.judged = False
        except snap.SnapError as error:
            attempt.stop = f"failed: {clipped(str(error), 400).removesuffix('.')}"
        self._spent[function] += time.thread_time() - start
        return attempt
