"""Edits within one line: what else could stand in the place of each expression."""

import ast
import builtins
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import combinations
from typing import Any

from hotletters.grader.diagnosis.edits.edit import COMMON, PLAUSIBLE, RARE, Edit, Kind, rewriting
from hotletters.grader.diagnosis.edits.scope import (
    COLLECTIONS,
    HOLE,
    NUMBERS,
    SEQUENCES,
    Scope,
    parsed,
)
from hotletters.grader.diagnosis.listing import Line

Option = tuple[Kind, float, str]
"""A kind of edit, its cost and the new expression."""

_LONGEST_LINE = 400
_ORDERINGS = ("<", "<=", ">", ">=", "==", "!=")
_OPERATORS = {
    ast.Add: "- *",
    ast.Sub: "+",
    ast.Mult: "+ / //",
    ast.Div: "// * %",
    ast.FloorDiv: "/ %",
    ast.Mod: "// /",
    ast.Pow: "*",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "**",
}
_EMPTY = ("[]", "()", "''", "{}", "None")
_MIXED_UP = (
    "append extend add",
    "remove pop discard",
    "min max",
    "any all",
    "lower upper title capitalize",
    "strip lstrip rstrip",
    "startswith endswith",
    "sort reverse",
    "index count find",
    "keys values items",
    "int float round str",
    "list tuple set sorted",
    "range enumerate",
    "isdigit isalpha isalnum",
)
_METHODS = sorted({name for kind in (str, list, dict, set) for name in dir(kind) if name[0] != "_"})
_BUILTINS = "len range enumerate print input sorted list tuple str int True False None".split()


@dataclass(frozen=True)
class _Place:
    """An expression, and the text of its line with `HOLE` where it stands."""

    node: ast.expr
    text: str
    parent: ast.AST
    role: str
    frame: str


def expression_edits(line: Line, scope: Scope) -> Iterator[Edit]:
    for place in _places(line.text):
        for kind, cost, new in _options(place, scope):
            if new != place.text:
                yield rewriting(line, kind, cost, place.frame.replace(HOLE, _enclosed(new)))


def _enclosed(text: str) -> str:
    return text if text.isidentifier() else f"({text})"


def _text(node: ast.expr) -> str:
    """The expression, fit to be a part of any other."""
    return _enclosed(ast.unparse(node))


@lru_cache(maxsize=1024)
def _places(text: str) -> tuple[_Place, ...]:
    tree = parsed.__wrapped__(text)  # a tree of its own, as it is changed below
    if (
        tree is None
        or len(text) > _LONGEST_LINE
        or isinstance(tree, ast.FunctionDef | ast.ClassDef)
    ):
        return ()
    places = []
    for parent in list(ast.walk(tree)):
        for role, value in list(ast.iter_fields(parent)):
            holder: Any = value if isinstance(value, list) else vars(parent)
            for key in range(len(value)) if isinstance(value, list) else [role]:
                node = holder[key]
                if _is_replaceable(node, parent, role):
                    holder[key] = ast.Name(HOLE)
                    frame = re.sub(r"\n +pass$", "", ast.unparse(tree))
                    holder[key] = node
                    frame = f"el{frame}" if text.startswith("elif ") else frame
                    places.append(_Place(node, ast.unparse(node), parent, role, frame))
    return tuple(places)


def _is_replaceable(node: object, parent: ast.AST, role: str) -> bool:
    if isinstance(parent, ast.JoinedStr) or role in ("annotation", "format_spec"):
        return False
    return isinstance(node, ast.expr) and not isinstance(node, ast.Slice | ast.Starred)


def _options(place: _Place, scope: Scope) -> Iterator[Option]:
    node = place.node
    match node:
        case ast.Compare():
            yield from _comparisons(node, scope)
        case ast.BoolOp():
            yield from _joined_conditions(node)
        case ast.UnaryOp(operator, operand):
            kind = Kind.CONDITION if isinstance(operator, ast.Not) else Kind.ARITHMETIC
            yield kind, COMMON, ast.unparse(operand)
        case ast.BinOp():
            yield from _calculations(node)
        case ast.Constant(str()) | ast.JoinedStr():
            yield from _strings(place.text, scope)
        case ast.Constant(value):
            yield from _constants(value, scope)
        case ast.Name():
            yield from _names(place, scope)
        case ast.Attribute():
            yield from _attributes(node, place, scope)
        case ast.Subscript():
            yield from _subscripts(node, place, scope)
        case ast.Call():
            yield from _calls(node, place, scope)
        case ast.List(items) | ast.Tuple(items):
            yield from _displays(items)
        case ast.IfExp(test, body, other):
            yield Kind.CONDITION, COMMON, f"{_text(other)} if {_text(test)} else {_text(body)}"
    is_read = not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    if isinstance(node, ast.Name) and place.role != "func":
        yield from _items_meant(place, scope)
    if place.role == "test":
        yield from _conditions(node, scope)
    elif is_read and place.role != "func" and not isinstance(place.parent, ast.Expr):
        yield from _adjustments(place, scope)
        yield from _substitutes(place, scope)


def _comparisons(node: ast.Compare, scope: Scope) -> Iterator[Option]:
    sides = [_text(side) for side in (node.left, *node.comparators)]
    hole = ast.Name("_")
    signs = [ast.unparse(ast.Compare(hole, [sign], [hole]))[2:-2] for sign in node.ops]
    for at, sign in enumerate(signs):
        others = dict.fromkeys(_ORDERINGS if sign in _ORDERINGS else ("==", "!="), COMMON)
        if sign not in ("<", "<=", ">", ">="):
            others |= dict.fromkeys(("in", "not in"), COMMON if "in" in sign else PLAUSIBLE)
        # Whether the boundary counts is the likeliest slip, so it is tried first.
        for other in sorted(others.keys() - {sign}, key=lambda each: (each[0] != sign[0], each)):
            changed = [*signs[:at], other, *signs[at + 1 :], ""]
            parts = (f"{side} {each}" for side, each in zip(sides, changed, strict=True))
            yield Kind.COMPARISON, others[other], " ".join(parts)
    if len(signs) > 1:
        return
    (left, right), sign = sides, signs[0]
    if "in" in sign:
        yield Kind.COMPARED, PLAUSIBLE, f"{right} {sign} {left}"
    if ast.unparse(node.comparators[0]) in (*_EMPTY, "False", "0"):
        yield Kind.EMPTY_TEST, COMMON, f"{'' if sign in ('!=', 'is not') else 'not '}{left}"
    if all(scope.may_be(side, ["tuple", "list"]) for side in (node.left, *node.comparators)):
        for index in (0, 1):
            yield Kind.COMPARED, COMMON, f"{left}[{index}] {sign} {right}[{index}]"
    if all(scope.may_be(side, ["str"]) for side in (node.left, *node.comparators)):
        yield Kind.CAPITALS, PLAUSIBLE, f"{left}.lower() {sign} {right}.lower()"


def _joined_conditions(node: ast.BoolOp) -> Iterator[Option]:
    parts = [_text(value) for value in node.values]
    word, other = (" and ", " or ") if isinstance(node.op, ast.And) else (" or ", " and ")
    yield Kind.CONDITION, COMMON, other.join(parts)
    yield Kind.CONDITION, PLAUSIBLE, word.join(reversed(parts))
    for at in range(len(parts)):
        yield Kind.CONDITION, PLAUSIBLE, word.join(parts[:at] + parts[at + 1 :])
    match node.values:
        case [ast.Compare(left, [sign], [_]), *rest]:
            # As in `x == 1 or 2`, where every part was meant to be compared.
            compared = (ast.unparse(ast.Compare(left, [sign], [value])) for value in rest)
            yield Kind.CONDITION, COMMON, word.join([parts[0], *compared])


def _conditions(node: ast.expr, scope: Scope) -> Iterator[Option]:
    text = _text(node)
    yield Kind.CONDITION, PLAUSIBLE, f"not {text}"
    for name in scope.parameters:
        if name in scope.variables_of(COLLECTIONS):
            yield Kind.EMPTY_INPUT, PLAUSIBLE, f"not {name} or {text}"
            yield Kind.EMPTY_INPUT, PLAUSIBLE, f"{name} and {text}"
    for part in ast.walk(node):
        match part:
            case ast.Subscript(whole, index) if not isinstance(index, ast.Slice):
                whole_text, index_text = _text(whole), _text(index)
                for guard in (f"{index_text} < len({whole_text})", f"{index_text} in {whole_text}"):
                    yield Kind.CONDITION_PART, PLAUSIBLE, f"{guard} and {text}"
                    yield Kind.CONDITION_PART, RARE, f"not {guard} or {text}"
            case ast.Compare(key, [ast.In()], [whole]) if scope.may_be(whole, ["dict"]):
                yield Kind.CONDITION_PART, PLAUSIBLE, f"{text} and {_text(whole)}[{_text(key)}] > 0"
    for name in scope.variables_of(["bool"]):
        for flag in (f"{name} and", f"not {name} and", f"{name} or"):
            yield Kind.CONDITION_PART, PLAUSIBLE + 0.5, f"{flag} {text}"
    for one, other in combinations(scope.variables_of(NUMBERS), 2):
        yield Kind.CONDITION_PART, RARE, f"{text} and {one} != {other}"
    for name in scope.variables_of(NUMBERS):
        yield Kind.CONDITION_PART, RARE, f"{text} or {name} == 0"


def _calculations(node: ast.BinOp) -> Iterator[Option]:
    left, right = _text(node.left), _text(node.right)
    by_one = right == "(1)"
    yield Kind.OFF_BY_ONE if by_one else Kind.ARITHMETIC, COMMON if by_one else PLAUSIBLE, left
    for operator in _OPERATORS.get(type(node.op), "").split():
        yield Kind.OFF_BY_ONE if by_one else Kind.ARITHMETIC, COMMON, f"{left} {operator} {right}"
    yield Kind.ARITHMETIC, PLAUSIBLE, ast.unparse(ast.BinOp(node.right, node.op, node.left))
    yield Kind.ARITHMETIC, PLAUSIBLE, right
    if isinstance(inner := node.left, ast.BinOp):
        regrouped = ast.BinOp(inner.left, inner.op, ast.BinOp(inner.right, node.op, node.right))
        yield Kind.ARITHMETIC, PLAUSIBLE, ast.unparse(regrouped)
    if isinstance(inner := node.right, ast.BinOp):
        regrouped = ast.BinOp(ast.BinOp(node.left, node.op, inner.left), inner.op, inner.right)
        yield Kind.ARITHMETIC, PLAUSIBLE, ast.unparse(regrouped)


def _constants(value: object, scope: Scope) -> Iterator[Option]:
    if isinstance(value, bool):
        yield Kind.VALUE, COMMON, str(not value)
    elif isinstance(value, int | float):
        yield from ((Kind.NUMBER, COMMON, repr(value + step)) for step in (1, -1))
        yield from ((Kind.NUMBER, PLAUSIBLE, repr(other)) for other in (0, 1, -1))
        yield from ((Kind.NUMBER, RARE, repr(other)) for other in (value * 10, value / 10))
        for difference in scope.clues.differences:
            yield from ((Kind.NUMBER, PLAUSIBLE, repr(value + s * difference)) for s in (1, -1))


def _strings(text: str, scope: Scope) -> Iterator[Option]:
    if re.search(r"\{[^{}]+\}", text):
        yield Kind.BRACES, COMMON, text if text[0] == "f" else f"f{text}"
        yield Kind.BRACES, COMMON, re.sub(r"\{+([^{}]+)\}+", r"{{{\1}}}", text)
        yield Kind.BRACES, PLAUSIBLE, re.sub(r"\{+([^{}]+)\}+", r"{\1}", text)
    start = 2 if text[0] == "f" else 1
    head, inside, tail = text[:start], text[start:-1], text[-1]
    for got, wanted in scope.clues.texts:
        got, wanted = repr(got)[1:-1], repr(wanted)[1:-1]
        if text[0] == "f":
            got, wanted = (re.sub("([{}])", r"\1\1", each) for each in (got, wanted))
        if not got:
            yield from (
                (Kind.TEXT, PLAUSIBLE, head + new + tail)
                for new in (inside + wanted, wanted + inside)
            )
        elif got in inside:
            yield Kind.TEXT, COMMON, head + inside.replace(got, wanted) + tail
            yield Kind.TEXT, PLAUSIBLE, head + wanted.join(inside.rsplit(got, 1)) + tail
    for changed in (inside.lower(), inside.strip(), ""):
        yield Kind.TEXT, PLAUSIBLE, head + changed + tail
    if inside.isdigit() or inside in (*scope.variables, "True", "False"):
        yield Kind.TYPE, COMMON, inside
    if len(inside) < 12:
        yield from ((Kind.TEXT, PLAUSIBLE, other) for other in scope.strings[:8])


def _names(place: _Place, scope: Scope) -> Iterator[Option]:
    name = place.text
    if place.role == "func":
        yield from ((Kind.CALL, COMMON, other) for other in _mixed_up_with(name))
        if name not in vars(builtins):
            yield from ((Kind.NAME, PLAUSIBLE, other) for other in scope.functions)
    if name in scope.unknown:
        known = [*scope.variables, *scope.functions, *_BUILTINS]
        for other in get_close_matches(name.lower(), known) + get_close_matches(name, known):
            yield Kind.NAME, COMMON / 2, other
    if place.role != "func":
        types = scope.types(place.node)
        alike = scope.variables_of(types) if types else scope.variables
        # Another name for one that exists often passes by chance, so other edits come first.
        cost = COMMON if name in scope.unknown else COMMON + 0.5
        for other in scope.variables:
            yield Kind.NAME, cost if other in alike else PLAUSIBLE, other


def _items_meant(place: _Place, scope: Scope) -> Iterator[Option]:
    """A name may stand for an item that is looked up in it, or with it."""
    name, is_target = place.text, place.role in ("target", "targets")
    if isinstance(place.parent, ast.For | ast.comprehension) and is_target:
        return
    for item in scope.items:
        if re.search(rf"\b{name}\b", item):
            yield Kind.PART, COMMON + 0.25, item
    if is_target or scope.may_be(place.node, COLLECTIONS):
        is_keyed = is_target or "dict" in scope.types(place.node)
        for index in scope.variables_of(["int", "str"] if is_keyed else ["int"]):
            yield Kind.PART, PLAUSIBLE + 0.5, f"{name}[{index}]"
    if place.role != "slice":
        is_index = scope.may_be(place.node, ["int"])
        for whole in scope.variables_of({*SEQUENCES, "dict"} if is_index else ["dict"]):
            yield Kind.PART, PLAUSIBLE, f"{whole}[{name}]"


def _mixed_up_with(name: str) -> list[str]:
    return [other for group in _MIXED_UP if name in group.split() for other in group.split()]


def _attributes(node: ast.Attribute, place: _Place, scope: Scope) -> Iterator[Option]:
    owner = _text(node.value)
    if place.role == "func":
        known = [*_METHODS, *scope.functions]
        spellings = [] if node.attr in known else get_close_matches(node.attr, known)
        for other in (*_mixed_up_with(node.attr), *spellings):
            yield Kind.CALL, COMMON, f"{owner}.{other}"
    else:
        yield Kind.CALL, COMMON, f"{place.text}()"
        yield from ((Kind.NAME, COMMON, other) for other in scope.fields)
        yield Kind.NAME, PLAUSIBLE, node.attr


def _subscripts(node: ast.Subscript, place: _Place, scope: Scope) -> Iterator[Option]:
    whole = _text(node.value)
    if isinstance(node.ctx, ast.Load) or scope.owns(node.value):
        yield Kind.PART, COMMON, whole
    if isinstance(part := node.slice, ast.Slice):
        low, high = (ast.unparse(end) if end else "" for end in (part.lower, part.upper))
        for other in (f"{high}:{low}", f"{low}:", f":{high}", low or high or "0"):
            yield Kind.INDEX, PLAUSIBLE, f"{whole}[{other}]"
        return
    index = ast.unparse(part)
    yield Kind.PART, COMMON, index
    yield from ((Kind.INDEX, PLAUSIBLE, f"{whole}[{each}]") for each in (f":{index}", f"{index}:"))
    if whole in scope.functions or isinstance(node.value, ast.Attribute) or whole in _BUILTINS:
        yield Kind.CALL, COMMON, f"{whole}({index})"
    if isinstance(node.ctx, ast.Load) and scope.may_be(node.value, ["dict"]):
        yield Kind.UNSET, PLAUSIBLE, f"{whole}.get({index}, 0)"


def _calls(node: ast.Call, place: _Place, scope: Scope) -> Iterator[Option]:
    function = ast.unparse(node.func)
    given = [ast.unparse(each) for each in node.args]
    named = [ast.unparse(each) for each in node.keywords]

    def call(*arguments: str) -> str:
        return f"{function}({', '.join(arguments)})"

    if len(given) == 1:
        kind = Kind.PRINTED if function == "print" else Kind.TYPE
        yield kind, COMMON if function == "print" else PLAUSIBLE, given[0]
        if function in scope.variables:
            yield Kind.CALL, COMMON, f"{function}[{given[0]}]"
    if isinstance(node.func, ast.Attribute):
        owner, method = _text(node.func.value), node.func.attr
        yield Kind.CALL, PLAUSIBLE, owner
        if method in ("len", "length", "size"):
            yield Kind.CALL, COMMON, f"len({owner})"
        if method in ("sort", "sorted"):
            yield Kind.IN_PLACE, COMMON, f"sorted({', '.join([owner, *given, *named])})"
        if method == "reverse":
            yield Kind.IN_PLACE, COMMON, f"{owner}[::-1]"
        if method == "append" and given:
            yield Kind.IN_PLACE, PLAUSIBLE, f"{owner} + [{given[0]}]"
            yield Kind.ORDER, PLAUSIBLE, f"{owner}.insert(0, {given[0]})"
    elif given and function in scope.unknown:
        yield Kind.CALL, COMMON, f"{_enclosed(given[0])}.{function}({', '.join(given[1:])})"
    if function.endswith(("sort", "sorted", "max", "min")):
        kept = [each for each in named if not each.startswith("reverse=")]
        if "sort" in function:
            yield Kind.ORDER, COMMON, call(*given, *kept, "reverse=True")
        if given:
            yield Kind.ARGUMENTS, COMMON, call(*given[:-1], f"key={given[-1]}", *named)
        yield Kind.ORDER, PLAUSIBLE, call(*given, *named, "key=lambda item: item[1]")
    for first, second in combinations(range(min(len(given), 4)), 2):
        swapped = [*given]
        swapped[first], swapped[second] = given[second], given[first]
        yield Kind.ARGUMENTS, COMMON, call(*swapped, *named)
    every = [*given, *named]
    for at in range(len(every)):
        yield Kind.ARGUMENTS, PLAUSIBLE, call(*every[:at], *every[at + 1 :])
    if len(given) > 1:
        yield Kind.ARGUMENTS, PLAUSIBLE, call(f"({', '.join(given)})", *named)
    if function == "print":
        yield from ((Kind.ARGUMENTS, PLAUSIBLE, call(*every, f"{k}=''")) for k in ("sep", "end"))
    elif function == "range" and given:
        yield Kind.LOOP, PLAUSIBLE, call("1", given[0]) if len(given) == 1 else call(*given, "-1")
    elif function in scope.functions or not given:
        for name in scope.variables:
            yield Kind.ARGUMENTS, PLAUSIBLE, call(*given, name, *named)


def _displays(items: list[ast.expr]) -> Iterator[Option]:
    texts = [ast.unparse(item) for item in items]
    inside = "".join(f"{text}, " for text in texts)
    yield from ((Kind.TYPE, COMMON, each) for each in (f"[{inside}]", f"({inside})"))
    if len(texts) == 1:
        yield Kind.TYPE, COMMON, texts[0]
        yield Kind.VALUE, PLAUSIBLE, "[]"
    elif len(texts) == 2:
        yield Kind.ORDER, PLAUSIBLE, f"{texts[1]}, {texts[0]}"
    elif not texts:
        yield from ((Kind.TYPE, PLAUSIBLE, each) for each in ("''", "{}", "0"))


def _adjustments(place: _Place, scope: Scope) -> Iterator[Option]:
    """The same expression, with something done to it."""
    node, parent, text = place.node, place.parent, _enclosed(place.text)
    if isinstance(node, ast.Constant | ast.Lambda | ast.JoinedStr):
        return
    is_result = isinstance(parent, ast.Return)
    is_stored = isinstance(parent, ast.Assign | ast.AugAssign)
    is_owner = isinstance(parent, ast.Attribute | ast.Subscript) and place.role == "value"
    if scope.may_be(node, NUMBERS) and not is_owner:
        cost = COMMON if scope.types(node) else PLAUSIBLE
        yield from ((Kind.OFF_BY_ONE, cost + 0.5, f"{text} {sign} 1") for sign in "+-")
        yield Kind.ARITHMETIC, RARE, f"-{text}"
        yield Kind.TYPE, RARE, f"str({text})"
    if place.role == "iter":
        for frame in ("range({})", "range(len({}))", "enumerate({})", "{}.items()"):
            yield Kind.LOOP, COMMON, frame.format(text)
        yield Kind.COPY, COMMON, f"list({text})"
        yield Kind.LOOP, PLAUSIBLE, f"list({text})[::-1]"
        yield Kind.LOOP, RARE, f"list({text})[1:]"
    elif scope.may_be(node, COLLECTIONS):
        yield Kind.PART, PLAUSIBLE, f"len({text})"
        for index in ("0", "1"):
            yield Kind.PART, PLAUSIBLE, f"{text}[{index}]"
    if (is_result or is_stored) and scope.may_be(node, COLLECTIONS):
        yield Kind.TYPE if is_result else Kind.COPY, COMMON, f"list({text})"
        yield Kind.COPY, PLAUSIBLE, f"{text}.copy()"
        yield Kind.TYPE, PLAUSIBLE, f"tuple({text})"
        yield Kind.ORDER, PLAUSIBLE, f"{text}[::-1]"
    if is_result and scope.may_be(node, SEQUENCES):
        yield Kind.TYPE, PLAUSIBLE, f"''.join({text})"
        for name in scope.variables_of(["int"]):
            yield Kind.RESULT, PLAUSIBLE, f"{text}[:{name}]"
    if is_result and scope.may_be(node, ["bool"]):
        yield Kind.RESULT, PLAUSIBLE, f"not {text}"
    if is_stored or isinstance(parent, ast.BinOp) or place.role == "args":
        cost = COMMON if isinstance(parent, ast.AugAssign | ast.BinOp) else RARE
        yield from ((Kind.TYPE, cost, frame.format(text)) for frame in ("[{}]", "({},)"))
    if scope.may_be(node, ["str"]):
        cost = PLAUSIBLE if scope.types(node) else RARE
        yield from ((Kind.CAPITALS, cost, f"{text}.{name}()") for name in ("lower", "strip"))
        yield from ((Kind.TYPE, cost, f"{name}({text})") for name in ("int", "float"))
    if "float" in scope.types(node):
        for frame in ("int({})", "round({})", "round({}, 2)"):
            yield Kind.TYPE, RARE, frame.format(text)


def _substitutes(place: _Place, scope: Scope) -> Iterator[Option]:
    """Something else altogether, from what the function already has."""
    node, parent = place.node, place.parent
    if isinstance(parent, ast.Attribute | ast.Subscript) and place.role == "value":
        return
    kind = Kind.INDEX if place.role in ("slice", "lower", "upper") else Kind.VALUE
    kind = Kind.COMPARED if isinstance(parent, ast.Compare) else kind
    types = scope.types(node)
    is_number = isinstance(node, ast.Constant) and "int" in types
    cost = PLAUSIBLE if is_number or (types and isinstance(node, ast.Subscript)) else RARE
    if not isinstance(node, ast.Name):
        for name in scope.variables_of(types) if types else scope.variables:
            yield kind, cost, name
    if scope.may_be(node, ["int"]):
        yield from ((kind, cost, f"len({name})") for name in scope.variables_of(COLLECTIONS))
        if not is_number:
            yield from ((kind, RARE, number) for number in ("0", "1", "-1"))
    if isinstance(node, ast.Name | ast.Subscript):
        yield from ((kind, RARE, item) for item in scope.items[:8])
