"""The numbers and words that a solution looks for, which make the inputs worth trying."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from hotletters.grader.authoring.inputs.outline import Outline, docstring, last_word

_SEARCHES = {"startswith", "endswith", "find", "index", "count", "removeprefix", "removesuffix"}
_CHANGES = {"replace", "strip", "lstrip", "rstrip", "split", "partition", "rpartition"}
_CASE = {"lower", "upper", "casefold", "title", "capitalize", "isupper", "islower", "swapcase"}
_SET_METHODS = {"isdisjoint", "intersection", "issuperset"}
_LARGEST = 10**7


@dataclass(frozen=True)
class Clues:
    numbers: tuple[float, ...] = ()
    factors: tuple[float, ...] = ()
    """Those of the numbers that only multiply or divide, and so mark no edge."""
    wholes: tuple[str, ...] = ()
    """Texts that the code compares a value with, or looks up."""
    pieces: tuple[str, ...] = ()
    """Texts that the code looks for inside a value."""
    calls: frozenset[str] = frozenset()
    notes: str = ""
    """The docstrings, in lower case."""
    minds_sign: bool = False
    compares_lengths: bool = False
    reads_in_a_loop: bool = False
    tests_for_zero: bool = False

    @property
    def minds_case(self) -> bool:
        return bool(self.calls & _CASE)

    def edges(self, has_examples: bool) -> list[float]:
        """With no example to go by, a factor at least says how large values are."""
        return [n for n in self.numbers if not (has_examples and n in self.factors)]

    def says(self, pattern: str) -> bool:
        return _is_in(pattern, self.notes)


@lru_cache(maxsize=1000)
def _is_in(pattern: str, notes: str) -> bool:
    return bool(re.search(pattern, notes))


def clues_in(code: ast.AST, outline: Outline) -> Clues:
    nodes = list(outline.nodes(code))
    asserted = {each for node in nodes if isinstance(node, ast.Assert) for each in ast.walk(node)}
    tests = [node for node in nodes if isinstance(node, ast.Compare) and node not in asserted]
    texts = [pair for node in nodes for pair in _texts(node, outline)]
    calls = frozenset(outline.calls(code))
    return Clues(
        numbers=tuple(dict.fromkeys(number for node in nodes for number in _numbers(node))),
        factors=_factors(nodes),
        wholes=tuple(dict.fromkeys(text for text, whole in texts if whole)),
        pieces=tuple(dict.fromkeys(text for text, whole in texts if text and not whole)),
        calls=calls,
        notes="\n".join(map(docstring, ast.walk(code))).lower(),
        minds_sign="abs" in calls or any(map(_tests_sign, tests)),
        compares_lengths=any(ast.unparse(test).count("len(") > 1 for test in tests),
        reads_in_a_loop=any(_reads_again_and_again(node, outline) for node in nodes),
        tests_for_zero=any(re.match(r"\w+ (==|!=|<=|>) 0$", ast.unparse(test)) for test in tests),
    )


def _reads_again_and_again(node: ast.AST, outline: Outline) -> bool:
    if not isinstance(node, ast.While | ast.For):
        return False
    return any(last_word(part) in ("input", "getpass", "stdin") for part in outline.nodes(node))


def _numbers(node: ast.AST) -> Iterator[float]:
    match node:
        case ast.Constant(value=bool()):
            return
        case ast.Constant(value=int(number) | float(number)) if abs(number) <= _LARGEST:
            yield number
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            yield from (-number for number in _numbers(operand))


def _factors(nodes: list[ast.AST]) -> tuple[float, ...]:
    sums = (n for n in nodes if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Mult | ast.Div))
    operands = [side for each in sums for side in (each.left, each.right)]
    others = {number for node in nodes if node not in operands for number in _numbers(node)}
    return tuple(n for node in operands for n in _numbers(node) if n not in others)


def _tests_sign(test: ast.Compare) -> bool:
    """`x < 0` provides for negative numbers. The `n > 0` of a loop need not."""
    written = ast.unparse(test)
    return bool(re.search(r"(<|>=) 0\b(?!\.)|(?<![\w.])0 (>|<=)|[<>]=? -\d", written))


def _texts(node: ast.AST, outline: Outline) -> Iterator[tuple[str, bool]]:
    """Texts that the code looks for, and whether as the whole of a value."""

    def held(*parts: ast.expr | None) -> list[str]:
        return [text for part in parts for text in _held(part, outline)]

    match node:
        case ast.Compare(left=left, ops=[ast.In() | ast.NotIn()], comparators=[right]):
            yield from ((text, False) for text in held(left))
            if isinstance(_resolved(right, outline), ast.Constant):
                yield from ((letter, True) for text in held(right) for letter in text)
            else:
                yield from ((text, True) for text in held(right))
        case ast.Compare(left=left, comparators=others) if "__name__" not in ast.unparse(node):
            yield from ((text, True) for text in held(left, *others))
        case ast.MatchValue(value=value):
            yield from ((text, True) for text in held(value))
        case ast.Subscript(slice=key):
            yield from ((text, True) for text in held(key))
        case ast.Dict(keys=keys):
            yield from ((text, True) for text in held(*keys))
        case ast.Call(args=[first, *_]) if last_word(node) in _SEARCHES | _CHANGES:
            yield from ((text, False) for text in held(first))
        case ast.Call(func=ast.Attribute(value=owner)) if last_word(node) in _SET_METHODS:
            yield from ((text, True) for text in held(owner))
        case ast.BinOp(op=ast.BitAnd() | ast.Sub(), left=left, right=right):
            yield from ((text, True) for text in held(left, right))


def _resolved(node: ast.expr | None, outline: Outline) -> ast.expr | None:
    return outline.assigned.get(node.id) if isinstance(node, ast.Name) else node


def _held(node: ast.expr | None, outline: Outline) -> list[str]:
    """The texts that an expression is, or is a collection of."""
    match _resolved(node, outline):
        case ast.Constant(value=str(text)):
            return [text]
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
            values = [item.value for item in items if isinstance(item, ast.Constant)]
            return [value for value in values if isinstance(value, str)]
    return []
