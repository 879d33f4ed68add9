"""One line of a list, with its numbering, label and meaning told apart from its entries."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from hotletters.common.tables import TableLine, split_table
from hotletters.rules.letters import is_word
from hotletters.words.reading import headings
from hotletters.words.reading.tidying import tidied_lines

SEPARATORS = ",;\t|，、،"
WRAPPING = " \t\u00a0\"'“”‘’«»[].!?¡¿*†_"

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a\0"))
# Word writes its bullets in the private area, at U+F0xx.
_BULLET = r"[•·▪◦●○■□☐✓➢\uf020-\uf0ff]|\[ ?\]"
_MARK = rf"\(?\d+\s*[.):]|\d+\s*[-–]?(?=\s)|\(?[a-zA-Z][.)](?=\s|$)|[-*–+](?=\s|$)|{_BULLET}"
_NUMBERING = re.compile(rf"^(?:{_MARK})\s*(?!\d)")
_TWO_PARTS = re.compile(
    rf"(?P<left>[^{SEPARATORS}]+?|\w+(?:, [\w.]+){{1,4}}(?= [-–=] ))"
    r"(?P<sign>\s*[:：=](?!//)\s*|\s+[-–—]\s+|\s*—\s*)(?P<right>.*)"
)
_REMARK_FIRST = re.compile(r"^\([^()]*\)\s*")
_TABLE_RULE = re.compile(r"[-=_:+ ]*")


@dataclass(frozen=True)
class Line:
    number: int
    cells: tuple[str, ...]
    """Without numbering. An empty cell keeps its place."""
    marks: int = 0
    """How many numbers or bullets it had."""
    after_gap: bool = False
    label: str = ""
    """What stood before the entries, as in "Week 1: cat, dog"."""
    meaning: str = ""
    """What stood after the one entry, as in "cat: a small pet"."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ": ".join(filter(None, (self.label, ", ".join(self.filled), self.meaning)))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def lines_of_text(text: str) -> list[Line]:
    """Split text into lines and cells."""
    written = tidied_lines(text.translate(_INVISIBLE), SEPARATORS)
    return _lines(split_table("\n".join(written), SEPARATORS), written)


def lines_of_sheet(rows: Sequence[TableLine]) -> list[Line]:
    return _lines(
        [TableLine(number, [cell.translate(_INVISIBLE) for cell in row]) for number, row in rows]
    )


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+#$€£(]?\d[\d\s.,:/%)T-]*", cell))


def _lines(rows: Sequence[TableLine], written: Sequence[str] = ()) -> list[Line]:
    lines: list[Line] = []
    wholes, previous = [], 0
    for number, raw in rows:
        cells = tuple(_NUMBERING.sub("", cell) for cell in raw)
        marks = sum(cell != was for cell, was in zip(cells, raw, strict=True))
        gap = number > previous + 1 and bool(lines) and not (written and '"' in written[number - 1])
        if not _TABLE_RULE.fullmatch("".join(cells)):
            lines.append(Line(number, cells, marks, gap))
            # A meaning may hold separators, which have cut it into cells.
            cut = written and len(lines[-1].filled) > 1 and '"' not in written[number - 1][:1]
            whole = written[number - 1].strip(SEPARATORS) if cut else ", ".join(lines[-1].filled)
            wholes.append(_NUMBERING.sub("", whole.strip()))
            previous = number
    return list(_with_labels_and_meanings(lines, wholes))


def _with_labels_and_meanings(lines: list[Line], wholes: list[str]) -> Iterator[Line]:
    parts = [_TWO_PARTS.fullmatch(whole) for whole in wholes]
    glossed = sum(bool(m and m["right"] and not _lists_words(m)) for m in parts)
    glossary = 2 * glossed >= len(lines) if all(parts) else 2 * glossed > len(lines)
    for line, match in zip(lines, parts, strict=True):
        if match is None or match["left"].startswith("#"):
            yield line
            continue
        left, right = match["left"].strip(), match["right"].strip()
        is_run = not glossary and _lists_words(match) and not (line.marks and left.islower())
        if not right and line.marks:
            yield replace(line, cells=(left,))
        elif not right or is_run or (not line.marks and _is_label(left, glossary)):
            yield replace(line, label=left, cells=_cells(right))
        else:
            yield replace(line, cells=(left,), meaning=right)


def _cells(text: str) -> tuple[str, ...]:
    return tuple(cell.strip() for cell in re.split(f"[{SEPARATORS}]", _REMARK_FIRST.sub("", text)))


def _lists_words(parts: re.Match[str]) -> bool:
    """Tell "animals: cat, dog" from "cat: a small pet", and from "glad - happy, joyful"."""
    cells = list(filter(None, _cells(parts["right"])))
    if parts["left"].islower() and ":" not in parts["sign"] and len(cells) < 5:
        return False
    single = sum(" " not in cell for cell in cells)
    return len(cells) > 1 and single >= 0.75 * len(cells)


def _is_label(text: str, glossary: bool) -> bool:
    """Tell "Week 3" and "Bonus words" from a word that is about to be explained."""
    if is_word(text):
        names = headings.OF_TITLES | headings.FORM_FIELDS
        return not glossary and not text.islower() and headings.mentions(text, names)
    return any(map(str.isdigit, text)) or headings.mentions(text, headings.WORDS)
