"""The things that two pieces of work can have in common."""

import ast
import builtins
import re
import warnings
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from enum import Enum
from itertools import groupby, pairwise
from typing import NamedTuple

from hotletters.grader.classroom.similarity.padding import remove_padding
from hotletters.grader.classroom.similarity.shapes import Shapes, Statement, statements
from hotletters.grader.classroom.similarity.walking import nodes_of

MAX_TRAITS = 5_000
PASSAGE = 3
MAX_REPAIRS = 8
USUAL_SIZE = 8
_BUILT_IN = frozenset(dir(builtins))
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
    WORDING = "wording"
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
        found += _words(file, text, kept, shapes)
        try:
            tree = _tree(text)
            if file == tests:
                found += _cases(file, tree, shapes)
            else:
                remove_padding(tree, kept)
                read = statements(tree, kept, shapes)
                found += (Trait(*each[:3], Kind.CODE, file, *each[3:5]) for each in read)
                found += _passages(file, read, shapes)
                found += _wordings(file, tree, shapes)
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


def _words(file: str, text: str, kept: Collection[str], shapes: Shapes) -> Iterator[Trait]:
    """Each line of a comment or a docstring, and each name that the student chose."""
    line, read = 1, 0
    for found in _TEXT_OR_COMMENT.finditer(text):
        line, read = line + text.count("\n", read, found.start()), found.start()
        for number, prose in enumerate((found["comment"] or found["text"] or "").split("\n"), line):
            words = _WORD.findall(prose.casefold())
            if sum(map(len, words)) >= 10 and not _HEADER.match(prose):
                yield whole(Kind.COMMENT, shapes("comment", " ".join(words)), file, number, number)
    for found in _DEFINED_NAME.finditer(text):
        if (name := found[1] or found[2]) not in kept:
            yield whole(Kind.NAME, shapes("chosen", name), file)


def _passages(file: str, read: Sequence[Statement], shapes: Shapes) -> Iterator[Trait]:
    """Whole functions, and runs within them. Ordinary statements can make an unusual whole."""
    for _, group in groupby(read, key=lambda each: each.scope):
        within = [*group]
        yield whole(Kind.PASSAGE, shapes("function", *sorted(each.shape for each in within)))
        for start in range(len(within) - PASSAGE + 1):
            run = within[start : start + PASSAGE]
            first, last = min(each.first for each in run), max(each.last for each in run)
            yield whole(
                Kind.PASSAGE, shapes("passage", *(each.shape for each in run)), file, first, last
            )


def _wordings(file: str, tree: ast.Module, shapes: Shapes) -> Iterator[Trait]:
    """Blocks, neighbouring statements and whole functions just as they are written, but for names.

    Honest work that means the same still differs in habits, such as `else` after `return`.
    """
    for top in tree.body:
        nodes = [*_in_order([top])]
        worded = [shapes("wording", _wording(node)) for node in nodes]
        yield whole(Kind.WORDING, shapes("whole", *worded))
        for node, two in zip(nodes[1:], pairwise(worded), strict=True):
            yield whole(Kind.WORDING, shapes("two", *two), file, node.lineno, node.lineno)
        for node in (each for each in nodes if hasattr(each, "body")):
            layout = (tuple(map(type, block)) for block in _blocks(node))
            yield whole(
                Kind.WORDING, shapes(type(node).__name__, *layout), file, node.lineno, node.lineno
            )


def _blocks(node: ast.stmt) -> list[list[ast.stmt]]:
    return [getattr(node, name, []) for name in ("body", "orelse")]


def _in_order(body: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        yield node
        for block in _blocks(node):
            yield from _in_order(block)


def _wording(node: object) -> Hashable:
    """A statement's first line, or a part of it."""
    if isinstance(node, list):
        return tuple(map(_wording, node))
    if not isinstance(node, ast.AST):
        return repr(node)
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _BUILT_IN:
        return getattr(node.func, "id", ""), _wording(node.args), _wording(node.keywords)
    if isinstance(node, ast.Name | ast.arg | ast.FunctionDef):
        return type(node).__name__
    skipped = ("body", "orelse") if isinstance(node, ast.stmt) else ("ctx",)
    parts = (getattr(node, name, None) for name in node._fields if name not in skipped)
    return type(node), *map(_wording, parts)


def _cases(file: str, tree: ast.Module, shapes: Shapes) -> Iterator[Trait]:
    """The values that tests try, in a call or in a row of a table."""
    for node in nodes_of(tree):
        if isinstance(node, ast.Call | ast.Tuple):
            items = node.args if isinstance(node, ast.Call) else node.elts
            values = [repr(item.value) for item in items if isinstance(item, ast.Constant)]
            values += [ast.dump(item) for item in items if isinstance(item, ast.List)]
            if len(values) > 1 or (values and len(items) == 1):
                last = node.end_lineno or node.lineno
                yield whole(Kind.TEST, shapes("case", *values[:2]), file, node.lineno, last)
