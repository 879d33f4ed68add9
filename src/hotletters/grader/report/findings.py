"""Help with one mistake, as data and as text. It never bears on a grade."""

from msgspec import Struct


class Suspect(Struct, frozen=True):
    """A line to look at, and a sentence on what to look for there."""

    line: int
    hint: str
    confirmed: bool = True
    """Whether a change here was seen to make every case pass. Otherwise it is a guess."""


class RunRow(Struct, frozen=True):
    """A moment of a run, such as the end of a pass through a loop. An empty cell is unchanged."""

    label: str
    line: int
    cells: tuple[str, ...]


class RunTable(Struct, frozen=True):
    """What the student's variables held during one case. Each column is a variable."""

    columns: tuple[str, ...]
    rows: tuple[RunRow, ...]
    ending: str = ""


class Finding(Struct, frozen=True, kw_only=True):
    """What is known of the mistake in one function, class or program, or in a whole file."""

    subject: str
    file: str
    key: str
    """The same for submissions that are wrong in the same way."""
    case: str = ""
    """The smallest failing case. Empty if none could be tried."""
    wanted: str = ""
    got: str = ""
    explanation: str = ""
    suspects: tuple[Suspect, ...] = ()
    table: RunTable | None = None

    @property
    def lines(self) -> tuple[int, ...]:
        """The lines at which a change was seen to make every case pass."""
        return tuple(suspect.line for suspect in self.suspects if suspect.confirmed)


def finding_text(finding: Finding) -> list[str]:
    """The lines that follow a failed check's own feedback."""
    lines = [finding.explanation] if finding.explanation else []
    if finding.lines:
        lines.append(f"Where to look in {finding.file}:")
    for suspect in finding.suspects:
        if suspect.confirmed:
            lines.append(f"  - Line {suspect.line}: {suspect.hint[:1].lower()}{suspect.hint[1:]}")
        else:
            lines.append(
                f"This is only a guess: a change at line {suspect.line} of {finding.file} fixed "
                f"some cases, but not all. {suspect.hint}"
            )
    if finding.table:
        case = "this case" if "\n" in finding.case or len(finding.case) > 32 else finding.case
        lines.append(f"Your variables on {case}, each shown when it changes:")
        lines += _table_text(finding.table)
    return lines


def _table_text(table: RunTable) -> list[str]:
    cells = [("", *table.columns), *((row.label, *row.cells) for row in table.rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
    return [f"  {line}" for line in (*lines, table.ending) if line]
