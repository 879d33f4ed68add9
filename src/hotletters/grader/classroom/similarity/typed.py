"""Work just as it was typed, to tell a file that was passed on from one that was reworded."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

_VARIABLE = re.compile(r"\bfor +(\w+)|^[ \t]*(\w+) *=(?!=)", re.MULTILINE)
_MOST_LINES = 0.6


@dataclass(frozen=True)
class Typed:
    lines: set[str]
    variables: set[str]

    @classmethod
    def of(cls, sources: Mapping[str, str]) -> "Typed":
        text = "\n".join(sources.values())
        variables = {found[1] or found[2] for found in _VARIABLE.finditer(text)}
        return cls({line.rstrip() for line in text.split("\n")}, variables)

    def without(self, starter: "Typed") -> "Typed":
        return Typed(self.lines - starter.lines, self.variables - starter.variables)

    def same_share(self, other: "Typed") -> float:
        """How much of the two texts is in lines that both have."""
        both = _length(self.lines) + _length(other.lines)
        return 2 * _length(self.lines & other.lines) / max(1, both)

    def is_verbatim(self, other: "Typed") -> bool:
        """Renaming a few variables can leave most lines as they were, so names count too."""
        fewest = min(len(self.variables), len(other.variables))
        has_names = 2 * len(self.variables & other.variables) >= fewest
        return has_names and self.same_share(other) >= _MOST_LINES


def _length(lines: set[str]) -> int:
    return sum(len(line.strip()) for line in lines)
