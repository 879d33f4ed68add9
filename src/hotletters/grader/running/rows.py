"""The cases of each row, with what the solution and the known mistakes make of them."""

from dataclasses import dataclass, field
from functools import cached_property

from hotletters.grader.assignment import Assignment
from hotletters.grader.assignment.settings import Row
from hotletters.grader.running.reference import SOLUTION, Call, Reference
from hotletters.grader.running.subjects import Case
from hotletters.grader.sandbox.child.plain import Outcome, pack


@dataclass
class RowCases:
    """The row's examples come first, then each generator's cases."""

    function: str
    row: Row
    reference: Reference
    cases: list[Case]
    tiers: list[int]
    """Each case's generator. Examples share the first one's tier, which is shown by preference."""
    _known: dict[str, list[Outcome]] = field(default_factory=dict)

    @classmethod
    def build(
        cls, assignment: Assignment, function: str, row: Row, reference: Reference, hidden: bool
    ) -> "RowCases":
        cases = [list(map(pack, example)) for example in row.examples]
        tiers = [0] * len(cases)
        for tier, generated in enumerate(assignment.generated(row) if hidden else ()):
            cases += (list(map(pack, arguments)) for arguments in generated)
            tiers += [tier] * len(generated)
        return cls(function, row, reference, cases, tiers)

    @cached_property
    def expected(self) -> list[Outcome]:
        return self.outcomes(SOLUTION)

    def outcomes(self, version: str) -> list[Outcome]:
        if version not in self._known:
            self._known[version] = self.sample(version, range(len(self.cases)))
        return self._known[version]

    def sample(self, version: str, indexes: range | list[int]) -> list[Outcome]:
        if version in self._known:
            return [self._known[version][index] for index in indexes]
        calls: list[Call] = [(self.function, self.cases[index], {}) for index in indexes]
        return self.reference.outcomes(version, calls)

    def size(self, index: int) -> int:
        return len(repr(self.cases[index]))

    def is_example(self, index: int) -> bool:
        return index < len(self.row.examples)


def task_rows(
    assignment: Assignment, reference: Reference, visible_only: bool
) -> dict[str, list[RowCases]]:
    return {
        name: [
            RowCases.build(assignment, name, row, reference, not visible_only)
            for row in function.rows
        ]
        for name, function in assignment.settings.functions.items()
    }
