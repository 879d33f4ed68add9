"""The work whose functions are tried, and how a Python module is tried in the sandbox."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from hotletters.grader.assignment.settings import Settings
from hotletters.grader.running.outcomes import agree, checked, mishap
from hotletters.grader.running.source import Source
from hotletters.grader.sandbox import Sandbox
from hotletters.grader.sandbox.child.plain import RAISED, Outcome
from hotletters.grader.sandbox.process import Garbled, Interrupted, OutOfTime, Process

Case = list[Any]
"""Packed arguments."""

SHORTER_AFTER_A_LOOP = 4
_COSTLY = ([RAISED, "MemoryError"], [RAISED, "RecursionError"])
"""Errors that take long to reach. One is proof enough."""
_MAIN_BLOCK = 'Code that is not part of a function belongs under `if __name__ == "__main__":`.'


@dataclass
class Attempt:
    """Outcomes for the first cases, in order, and the reason if some cases have none."""

    outcomes: list[Outcome] = field(default_factory=list)
    stop: str = ""
    """What the next call did instead of finishing."""
    line: int = 0
    obstacle: str = ""
    """Why no more calls were made, if no one call is to blame."""
    judged: bool = True
    printed: str = ""


class Subject(Protocol):
    source: Source

    def attempt(self, function: str, cases: Sequence[Case]) -> Attempt: ...

    def first_call(self, function: str, case: Case) -> Outcome | None:
        """The outcome when nothing was called before, if that can make a difference."""

    def agrees(self, function: str, actual: Outcome, expected: Outcome) -> bool: ...


class PythonSubject:
    """Keeps one child for as long as it lasts, and starts another after a loop or a crash."""

    def __init__(self, source: Source, settings: Settings, sandbox: Sandbox) -> None:
        self.source, self._settings, self._sandbox = source, settings, sandbox
        self._process: Process | None = None
        self._stepwise = not sandbox.can_interrupt
        self._share = settings.limits.total_seconds / len(settings.functions)
        self._spent = dict.fromkeys(settings.functions, 0.0)
        self._limits = dict.fromkeys(settings.functions, settings.limits.call_seconds)
        self.load_failure = ""

    def agrees(self, function: str, actual: Outcome, expected: Outcome) -> bool:
        return agree(actual, expected, self._settings.functions[function].ignore_case)

    def attempt(self, function: str, cases: Sequence[Case]) -> Attempt:
        if self._spent[function] >= self._share:
            return Attempt(obstacle=self._too_slow(function))
        process = self._loaded()
        if process is None:
            return Attempt(obstacle=self.load_failure)
        attempt, start = Attempt(), process.used()
        try:
            self._collect(process, attempt, function, cases)
        except Interrupted as problem:
            if not self._salvage(problem, attempt, function, cases):
                self._stepwise = True  # this time, hear of each call as it ends
                return self.attempt(function, cases)
        self._spent[function] += process.used() - start
        return attempt

    def _collect(
        self, process: Process, attempt: Attempt, function: str, cases: Sequence[Case]
    ) -> None:
        deadline = process.used() + self._share - self._spent[function]
        fresh = self._settings.functions[function].fresh_result
        process.send({"function": function, "cases": cases, "fresh": fresh})
        while True:
            match process.receive(self._limits[function]):
                case ["outcomes", list(new)] if 0 < len(new) <= len(cases) - len(attempt.outcomes):
                    attempt.outcomes += map(checked, new)
                case ["done", str(printed)] if len(attempt.outcomes) == len(cases):
                    attempt.printed = printed
                    return
                case ["missing"]:
                    attempt.obstacle = f"{self.source.name} has no function named {function}."
                    return
                case _:
                    raise Garbled
            if process.used() > deadline:
                attempt.obstacle = self._too_slow(function)
            if attempt.obstacle or attempt.outcomes[-1][:2] in _COSTLY:
                self.close()
                return

    def _salvage(
        self, problem: Interrupted, attempt: Attempt, function: str, cases: Sequence[Case]
    ) -> bool:
        """Record how the child ended. Returns whether the call at fault is known."""
        last_words = self._last_words(problem)
        with suppress(Garbled):
            for message in last_words:
                match message:
                    case ["outcomes", list(new)]:
                        attempt.outcomes += map(checked, new)
        del attempt.outcomes[len(cases) - 1 :]
        if isinstance(problem, OutOfTime):
            self._limits[function] = self._settings.limits.call_seconds / SHORTER_AFTER_A_LOOP
        attempt.stop, attempt.line = str(problem), stopped_at(last_words)
        return self._stepwise or attempt.line > 0

    def _last_words(self, problem: Interrupted) -> list[list[Any]]:
        process, self._process = self._process, None
        assert process
        with process:
            return process.last_words() if isinstance(problem, OutOfTime) else []

    def _too_slow(self, function: str) -> str:
        return f"{function} used up the {self._share:.2g} seconds allowed for all of its calls."

    def first_call(self, function: str, case: Case) -> Outcome | None:
        self.close()
        outcomes = self.attempt(function, [case]).outcomes
        return outcomes[0] if outcomes else None

    def reaches(self, function: str, callee: str, cases: Sequence[Case]) -> bool | None:
        """Whether `function` calls `callee` on these cases. `None` if it could not be run."""
        process = self._loaded()
        if process is None:
            return None
        process.send({"function": function, "callee": callee, "cases": cases})
        try:
            reply = process.receive(self._limits[function])
        except Interrupted:
            self.close()
            return None
        return reply == ["reached", True] if reply[0] == "reached" else None

    def _loaded(self) -> Process | None:
        if self._process is None and not self.load_failure:
            job = {"file": self.source.name, "source": self.source.text, "stepwise": self._stepwise}
            self._process = self._sandbox.start({"kind": "calls", **job})
            self.load_failure = self._load(self._process)
            if self.load_failure:
                self.close()
        return self._process

    def _load(self, process: Process) -> str:
        try:
            match process.receive(self._settings.limits.call_seconds * 2):
                case ["loaded", outcome] if checked(outcome)[0] == RAISED:
                    what, line = mishap(outcome), outcome[3]
                case ["loaded", _]:
                    return ""
                case _:
                    raise Garbled
        except Interrupted as problem:
            what, line = str(problem), stopped_at(self._last_words(problem))
        opening = f"While it was being imported, {self.source.name} {what}."
        return "\n".join([opening, *self.source.at(line), _MAIN_BLOCK])

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()


def stopped_at(last_words: list[list[Any]]) -> int:
    match last_words:
        case [*_, ["stopped", int(line)]]:
            return line
    return 0
