"""The things that two pieces of work can have in common."""

import ast
import re
import warnings
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import Enum
from itertools import groupby
from typing import NamedTuple

from hotletters.grader.classroom.similarity.shapes import Shapes, Statement, statements

MAX_TRAITS = 5_000
PASSAGE = 3
MAX_REPAIRS = 8
USUAL_SIZE = 8
_WORD = re.compile(r"[^\W\d_]+")
_TEXT_OR_COMMENT = re.compile(
    r'''(?P<long>"""|\'\'\')(?P<text>.*?)(?P=long)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#(?P<comment>[^\n]*)''',
    re.DOTALL,
)
_DEFINED_NAME = re.compile(r"\b(?:def|for) (\w{4,60})|^[ \t]*(\w{4,60}) *=(?!=)", re.MULTILINE)
_HEADER = re.compile(r"\W*(date|due|course|class|section|assignment)\b", re.IGNORECASE)


class Kind(str, Enum):
    CODE = "code"
    PASSAGE = "passage"
    HABIT = "habit"
    TEST = "test"
    COMMENT = "comment"
    NAME = "name"
    MISTAKE = "mistake"


class Trait(NamedTuple):
    """The first three fields are those of `Statement`."""

    shape: int
    outline: int
    size: int
    kind: Kind
    file: str = ""
    first: int = 0
    last: int = 0


def traits_of(
    sources: Mapping[str, str], tests: str, kept: Collection[str], shapes: Shapes
) -> list[Trait]:
    """`tests` names the file of tests, and `kept` what the assignment asks students to define."""
    found: list[Trait] = []
    for file, text in sources.items():
        found += _words(file, text, shapes)
        try:
            tree = _tree(text)
            if file == tests:
                found += _cases(file, tree, shapes)
            else:
                read = statements(tree, kept, shapes)
                found += (Trait(*each[:3], Kind.CODE, file, *each[3:5]) for each in read)
                found += _passages(file, read, shapes)
                found += _habits(file, tree, shapes)
        except (RecursionError, MemoryError, ValueError):
            continue  # nested too deeply, or not text
    return found[:MAX_TRAITS]


def whole(kind: Kind, shape: int, file: str = "", first: int = 0, last: int = 0) -> Trait:
    """A trait that is shared exactly or not at all."""
    return Trait(shape, shape, USUAL_SIZE, kind, file, first, last)


def _tree(text: str) -> ast.Module:
    """Lines that Python cannot read are blanked, so that a slip does not hide the rest."""
    lines = text.split("\n")
    for _ in range(MAX_REPAIRS):
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return ast.parse("\n".join(lines))
        except SyntaxError as error:
            place = min(error.lineno or 1, len(lines)) - 1
            line = lines[place]
            indent = line[: len(line) - len(line.lstrip())]
            opens = line.split()[:1] in (["if"], ["elif"], ["else"], ["for"], ["while"], ["def"])
            repaired = indent + ("if ...:" if opens else "pass")
            lines[place] = "" if repaired == line else repaired
    return ast.Module([], [])


def _words(file: str, text: str, shapes: Shapes) -> Iterator[Trait]:
    """Each line of a comment or a docstring, and each name that the student chose."""
    line, read = 1, 0
    for found in _TEXT_OR_COMMENT.finditer(text):
        line, read = line + text.count("\n", read, found.start()), found.start()
        for number, prose in enumerate((found["comment"] or found["text"] or "").split("\n"), line):
            words = _WORD.findall(prose.casefold())
            if sum(map(len, words)) >= 10 and not _HEADER.match(prose):
                yield whole(Kind.COMMENT, shapes("comment", " ".join(words)), file, number, number)
    for found in _DEFINED_NAME.finditer(text):
        yield whole(Kind.NAME, shapes("chosen", found[1] or found[2]), file)


def _passages(file: str, read: Sequence[Statement], shapes: Shapes) -> Iterator[Trait]:
    """Runs of statements within a function. Ordinary ones can stand in an unusual order."""
    for _, group in groupby(read, key=lambda each: each.scope):
        within = [*group]
        for start in range(len(within) - PASSAGE + 1):
            run = within[start : start + PASSAGE]
            first, last = min(each.first for each in run), max(each.last for each in run)
            yield whole(
                Kind.PASSAGE, shapes("passage", *(each.shape for each in run)), file, first, last
            )


def _habits(file: str, tree: ast.Module, shapes: Shapes) -> Iterator[Trait]:
    """How each block is laid out as written, with idle statements such as `else: pass`."""
    waiting: list[ast.AST] = [*tree.body]
    while waiting:
        node = waiting.pop()
        blocks = [getattr(node, name, []) for name in ("body", "orelse")]
        if blocks[0] and isinstance(node, ast.stmt):
            layout = (tuple(type(each).__name__ for each in block) for block in blocks)
            yield whole(
                Kind.HABIT, shapes(type(node).__name__, *layout), file, node.lineno, node.lineno
            )
            waiting += [*blocks[0], *blocks[1]]


def _cases(file: str, tree: ast.Module, shapes: Shapes) -> Iterator[Trait]:
    """The values that tests try, in a call or in a row of a table."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call | ast.Tuple):
            items = node.args if isinstance(node, ast.Call) else node.elts
            values = [repr(item.value) for item in items if isinstance(item, ast.Constant)]
            values += [ast.dump(item) for item in items if isinstance(item, ast.List)]
            if len(values) > 1 or (values and len(items) == 1):
                last = node.end_lineno or node.lineno
                yield whole(Kind.TEST, shapes("case", *values[:2]), file, node.lineno, last)
