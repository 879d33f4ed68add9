"""What `assignment check` finds out, and how it is shown."""

from dataclasses import dataclass
from textwrap import indent

from hotletters.common.phrases import counted, printable

SOUND = "The assignment is sound."


@dataclass(frozen=True)
class Claim:
    """Something that a sound assignment does. It holds if there are no problems.

    A doubt is something that may be a fault, and that only the teacher can judge.
    """

    text: str
    problems: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()

    @property
    def mark(self) -> str:
        return "FAIL" if self.problems else "WARN" if self.doubts else "PASS"


def render(claims: list[Claim]) -> str:
    lines = []
    for claim in claims:
        lines.append(f"{claim.mark}  {claim.text}")
        findings = (*claim.problems, *claim.doubts)
        lines += [indent(printable(each, keep="\n"), " " * 6) for each in findings]
    return "\n".join(lines)


def verdict(claims: list[Claim], all_clear: str = SOUND) -> str:
    """The last line, for claims that all hold."""
    if doubtful := sum(bool(claim.doubts) for claim in claims):
        warnings = counted(doubtful, "warning")
        return f"The assignment can be set, but some grades may be wrong. Look at the {warnings}."
    return all_clear
