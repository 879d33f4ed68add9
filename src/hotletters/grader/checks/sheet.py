"""Where the checks write down what they find."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hotletters.grader.checks.rubric import Key
from hotletters.grader.report import Check, Mistake, Status, TableRow, UncaughtBug


@dataclass
class Sheet:
    """A report in the making. Checks that are not yet filled in are not in `checks`."""

    blank: Mapping[Key, Check]
    checks: dict[Key, Check] = field(default_factory=dict)
    mistakes: list[Mistake] = field(default_factory=list)
    uncaught: list[UncaughtBug] = field(default_factory=list)
    table: list[TableRow] = field(default_factory=list)

    def judge(self, key: Key, problems: list[str]) -> None:
        self.checks[key] = self.blank[key].judged(problems)

    def leave(self, tags: tuple[str, ...], status: Status, feedback: str) -> None:
        """Close every open check that has one of these tags."""
        for key, check in self.blank.items():
            if key[0] in tags and key not in self.checks:
                self.checks[key] = check.undecided(status, feedback)
