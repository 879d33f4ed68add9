"""What the solution and each planted bug answer. They run in a child, and answers are kept."""

import json
from collections.abc import Callable, Sequence

from hotletters.grader.assignment import NONSENSE, Assignment
from hotletters.grader.sandbox import Sandbox
from hotletters.grader.sandbox.child.plain import Outcome
from hotletters.grader.sandbox.process import GraderFault, Interrupted, Process

SOLUTION = "solution"
KEPT_ANSWERS = 100_000

Call = tuple[str, Sequence[object], dict[str, object]]
"""A function's name, its packed arguments and its packed keyword arguments."""


def bug_version(bug_id: str) -> str:
    return f"bugs/{bug_id}.py"


class Reference:
    """A version is `SOLUTION`, `NONSENSE` or a `bug_version`."""

    def __init__(self, assignment: Assignment, open_sandbox: Callable[..., Sandbox]) -> None:
        settings = assignment.settings
        solution = [(settings.file, assignment.text(f"solution/{settings.file}"))]
        changes = {bug_version(bug.id): bug.source for bug in assignment.bugs}
        if settings.tests:
            changes[NONSENSE] = assignment.text(NONSENSE)
        self._versions = {name: [*solution, (name, text)] for name, text in changes.items()}
        self._versions[SOLUTION] = solution
        self._limits = settings.limits
        self._sandbox = open_sandbox(pytest=False)
        self._process: Process | None = None
        self._kept: dict[tuple[str, str], Outcome] = {}
        self.seconds_used = 0.0

    def outcomes(self, version: str, calls: Sequence[Call]) -> list[Outcome]:
        """For the assignment's own cases, on which its code must finish."""
        try:
            return self._ask(version, calls, 5 * self._limits.total_seconds)
        except Interrupted as problem:
            raise GraderFault(f"The assignment's {version} {problem}.") from problem

    def answers(self, version: str, calls: Sequence[str]) -> list[Outcome]:
        """For calls that a student's tests made, as JSON. Raises `Interrupted`."""
        if len(self._kept) > KEPT_ANSWERS:
            self._kept.clear()
        new = [call for call in calls if (version, call) not in self._kept]
        if new:
            outcomes = self._ask(version, list(map(json.loads, new)), self._limits.test_seconds)
            self._kept.update(zip(((version, call) for call in new), outcomes, strict=True))
        return [self._kept[version, call] for call in calls]

    def _ask(self, version: str, calls: Sequence[Call], seconds: float) -> list[Outcome]:
        if self._process is None:
            self._process = self._sandbox.start({"kind": "reference", "versions": self._versions})
        process, start = self._process, self._process.used()
        try:
            process.forget_traffic()
            process.send([version, calls])
            kind, result = process.receive(seconds)
        except BaseException:
            self._process = None
            process.close()
            raise
        finally:
            self.seconds_used += process.used() - start
        if kind == "broken":
            raise GraderFault(f"The assignment's {version} cannot be loaded: {result}")
        return list(result)

    def close(self) -> None:
        try:
            if self._process:
                self._process.close()
        finally:
            self._sandbox.close()
