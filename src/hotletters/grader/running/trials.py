"""Try a function on a row's cases, and show the smallest one that it gets wrong."""

from dataclasses import dataclass
from functools import cached_property

from hotletters.common.phrases import quoted
from hotletters.grader.report import TableRow
from hotletters.grader.running.outcomes import brief, call_text, kind_of, mishap, shown
from hotletters.grader.running.rows import RowCases
from hotletters.grader.running.subjects import Attempt, Subject
from hotletters.grader.sandbox.child.plain import RAISED, RETURNED


@dataclass
class Trial:
    """One row of the rubric, tried on one submission."""

    row: RowCases
    subject: Subject
    attempt: Attempt

    @cached_property
    def wrong(self) -> list[int]:
        agrees, function = self.subject.agrees, self.row.function
        pairs = enumerate(zip(self.attempt.outcomes, self.row.expected, strict=False))
        return [index for index, pair in pairs if not agrees(function, *pair)]

    @property
    def passed(self) -> bool:
        return not self.wrong and len(self.attempt.outcomes) == len(self.row.cases)

    def feedback(self, examples_first: bool) -> list[str]:
        attempt = self.attempt
        lines = self._on_wrong(examples_first) if self.wrong else []
        if attempt.stop:
            lines.append(f"{self._call(len(attempt.outcomes))} {attempt.stop}.")
            lines += self.subject.source.at(attempt.line)
        return [*lines, attempt.obstacle] if attempt.obstacle else lines

    def _on_wrong(self, examples_first: bool) -> list[str]:
        row = self.row
        if all(outcome == [RETURNED, None] for outcome in self.attempt.outcomes):
            return [self._on_none()]
        index = min(self.wrong, key=lambda each: (row.tiers[each], row.size(each)))
        if examples_first and row.is_example(self.wrong[0]):
            return self._on_case(self.wrong[0])
        return [self._tally(), *self._on_case(index)]

    def _on_none(self) -> str:
        opening = f"{self.row.function} always returns None."
        if printed := self.attempt.printed.strip():
            sample = quoted(printed.split("\n")[0])
            return f"{opening} It prints {sample}, but it must hand its result back with `return`."
        return f"{opening} Write its body, and hand the result back with `return`."

    def _tally(self) -> str:
        tally = f"{len(self.wrong):,} of {len(self.attempt.outcomes):,} cases"
        if self.row.is_example(self.wrong[0]):
            return f"Wrong on {tally}. The simplest:"
        examples = "examples" if len(self.row.row.examples) > 1 else "example"
        return (
            f"Right on the handout's {examples}, but wrong on {tally} of this kind. The simplest:"
        )

    def _on_case(self, index: int) -> list[str]:
        return [*self._comparison(index), *self._advice(index)]

    def _comparison(self, index: int) -> list[str]:
        actual = self.attempt.outcomes[index]
        lines = [f"  {self._call(index)}", f"    wanted  {brief(self.row.expected[index])}"]
        if actual[0] == RETURNED:
            return [*lines, f"    got     {brief(actual)}"]
        place = [f"  {line}" for line in self.subject.source.at(actual[3])]
        return [*lines, f"    but it {mishap(actual)}", *place]

    def _advice(self, index: int) -> list[str]:
        function, actual = self.row.function, self.attempt.outcomes[index]
        expected = self.row.expected[index]
        if RAISED in (actual[0], expected[0]) or not self.subject.source.name:
            return []
        got, wanted = kind_of(actual[1]), kind_of(expected[1])
        if actual[1] is None:
            return ["A function gives None when it ends without reaching a return."]
        if got not in (wanted, "other", "float"):
            return [f"The result has type {got}, not {wanted}."]
        alone = self.subject.first_call(function, self.row.cases[index])
        if alone and self.subject.agrees(function, alone, expected):
            return [
                "This call is right when it is the first one made, so something is kept from one "
                "call to the next. Look for a global variable or a default argument that changes."
            ]
        return []

    def _call(self, index: int) -> str:
        return call_text(self.row.function, self.row.cases[index])

    def table(self, check: str) -> list[TableRow]:
        row, outcomes = self.row, self.attempt.outcomes
        return [
            TableRow(
                check,
                row.function,
                ", ".join(map(shown, row.cases[index])),
                brief(row.expected[index]),
                brief(outcomes[index], 24) if index < len(outcomes) else "no result",
            )
            for index in range(len(row.row.examples))
        ]
