"""An exception in a sentence that a beginner can use, with the values that were at hand."""

import ast
import builtins
import re
from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from itertools import islice
from traceback import walk_tb
from types import FrameType
from typing import Any

from .showing import shown

_MOST_KEYS = 6
_UNKNOWN: Any = object()
_PLAIN = (str, int, float, bool, list, tuple, dict, set, range, type(None))
_KINDS = {
    "int": "a whole number",
    "float": "a decimal number",
    "str": "text",
    "bool": "True or False",
    "dict": "a dictionary",
    "NoneType": "None",
    "builtin_function_or_method": "a function that was not called",
    "method": "a method that was not called",
    "function": "a function that was not called",
}
_ON_NONE = (
    "A function gives None if it ends without a `return`, and so do methods such as `append`, "
    "`remove` and `sort`, which change a list where it is."
)


def kind_in_words(name: str) -> str:
    """A type's name as a beginner would say it."""
    return _KINDS.get(name, f"{'an' if name[:1] in 'aeiouAEIOU' else 'a'} {name}")


class _Scene:
    """The statement that failed, and the variables at that instant."""

    def __init__(
        self, error: BaseException, frame: FrameType, line: int, text: str, names: Mapping[str, Any]
    ) -> None:
        self.error, self.message, self.frame = error, str(error), frame
        self.outer = {**names, **frame.f_globals}
        self.names = {**self.outer, **frame.f_locals}
        # Inner expressions come first, as Python works them out first.
        everything = reversed(list(ast.walk(ast.parse(text))))
        self._nodes = [
            node
            for node in everything
            if (
                isinstance(node, ast.expr | ast.AugAssign | ast.Assign)
                and node.lineno <= line <= (node.end_lineno or 0)
            )
            or (isinstance(node, ast.For) and node.lineno == line)
        ]

    def nodes(self, *kinds: type) -> Iterator[Any]:
        return (node for node in self._nodes if isinstance(node, kinds))

    def value(self, node: ast.AST) -> Any:
        """What an expression is now, if that can be known without calling the work's code."""
        for part in ast.walk(node):
            if isinstance(part, ast.Call) and ast.unparse(part.func) not in ("len", "range"):
                return _UNKNOWN
        try:
            return eval(ast.unparse(node), dict(self.names))
        except Exception:
            return _UNKNOWN

    def describe(self, node: ast.AST) -> str:
        """Such as "`word` is text ('cat')"."""
        value = self.value(node)
        kind = kind_in_words(type(value).__name__)
        is_told = isinstance(node, ast.Constant) or value is None or type(value) not in _PLAIN
        return f"{_code(node)} is {kind}" + ("" if is_told else f" ({shown(value, 40)})")

    def of_type(self, name: str, candidates: Iterator[ast.AST]) -> ast.AST | None:
        return next((n for n in candidates if type(self.value(n)).__name__ == name), None)

    def items(self) -> Iterator[tuple[ast.Subscript, Any, Any]]:
        """Each `whole[key]` whose two parts are known."""
        for node in self.nodes(ast.Subscript):
            whole, key = self.value(node.value), self.value(node.slice)
            if whole is not _UNKNOWN and key is not _UNKNOWN:
                yield node, whole, key


def _code(node: ast.AST) -> str:
    text = ast.unparse(node)
    return f"`{text if len(text) <= 40 else text[:39] + '…'}`"


def explain(
    error: BaseException, sources: Mapping[str, str], names: Mapping[str, Any] | None = None
) -> str:
    """Say what went wrong, or nothing if there is no more to say than Python has.

    `sources` has the text of each of the student's files, by the name that it was compiled with.
    `names` are the module's variables, if it no longer has them.
    """
    places = [
        (f, line) for f, line in walk_tb(error.__traceback__) if f.f_code.co_filename in sources
    ]
    explainer = _EXPLAINERS.get(type(error))
    if not places or not explainer:
        return ""
    frame, line = places[-1]
    try:
        return explainer(_Scene(error, frame, line, sources[frame.f_code.co_filename], names or {}))
    except Exception:  # the student's objects can raise anything when they are looked at
        return ""


def _missing_key(scene: _Scene) -> str:
    for node, whole, key in scene.items():
        if isinstance(whole, dict) and key not in whole:
            keys = [shown(each, 20) for each in islice(whole, _MOST_KEYS)]
            *head, last = [*keys, "more"] if len(whole) > _MOST_KEYS else keys or [""]
            held = (
                f"It holds {', '.join(head)}{' and ' * bool(head)}{last}."
                if last
                else "It is empty."
            )
            return f"{_code(node.value)} has no key {shown(key, 20)}. {held}"
    return f"The key {scene.message} is not there. You can ask first, with `in`."


def _bad_index(scene: _Scene) -> str:
    for node, whole, key in scene.items():
        if isinstance(whole, list | tuple | str) and type(key) is int:
            size, name = len(whole), _code(node.value)
            if not size:
                return f"{name} is empty, so {_code(node)} does not exist."
            if not -size <= key < size:
                asked = (
                    ""
                    if ast.unparse(node.slice) == str(key)
                    else f" But {_code(node.slice)} is {key}."
                )
                return f"{name} is {shown(whole, 40)}, so its last index is {size - 1}.{asked}"
    for call in scene.nodes(ast.Call):
        if isinstance(call.func, ast.Attribute) and call.func.attr == "pop":
            whole = scene.value(call.func.value)
            if isinstance(whole, list):
                subject = scene.describe(call.func.value)
                return f"{subject}, so {_code(call)} finds nothing to take out."
    return "An index is past the end. The last index is one less than the length."


def _unknown_name(scene: _Scene) -> str:
    name = scene.message.split("'")[1]
    frame = scene.frame
    own = [*frame.f_code.co_varnames, *scene.names]
    if hasattr(frame.f_locals.get("self"), name):
        return f"Nothing is named `{name}` here. The object's own is written `self.{name}`."
    known = [each for each in (*own, *vars(builtins)) if each != name and each[0] != "_"]
    close = get_close_matches(name, known, 1, 0.72)
    advice = "Check its spelling, and that it is given a value or defined before this line."
    return f"Nothing is named `{name}` here. " + (
        f"Did you mean `{close[0]}`?" if close else advice
    )


def _unset_name(scene: _Scene) -> str:
    name = scene.message.split("'")[1]
    if name in scene.outer or name in vars(builtins):
        return (
            f"This function assigns to `{name}`, so it has a `{name}` of its own, apart from the "
            "one outside. That one has no value yet."
        )
    return f"`{name}` has no value yet: no line that gives it one has run before this one."


def _missing_attribute(scene: _Scene) -> str:
    name = scene.message.split("'")[-2]
    for node in scene.nodes(ast.Attribute):
        if node.attr == name and (owner := scene.value(node.value)) is not _UNKNOWN:
            opening = f"{scene.describe(node.value)}, which has no `{name}`."
            if owner is None:
                return f"{opening} {_ON_NONE}"
            if isinstance(owner, tuple | str) and hasattr(list, name):
                return f"{opening} A list has, because a list can be changed."
            close = get_close_matches(name, dir(owner), 1, 0.72)
            return f"{opening} Did you mean `{close[0]}`?" if close else opening
    if "NoneType" in scene.message:
        return f"The value before `.{name}` is None. {_ON_NONE}"
    return f"The value before `.{name}` has nothing of that name."


def _division_by_zero(scene: _Scene) -> str:
    for node in scene.nodes(ast.BinOp, ast.AugAssign):
        divisor = node.right if isinstance(node, ast.BinOp) else node.value
        if isinstance(node.op, ast.Div | ast.FloorDiv | ast.Mod) and scene.value(divisor) == 0:
            return f"{_code(divisor)} is 0 here, and nothing can be divided by 0."
    return ""


def _endless_calls(scene: _Scene) -> str:
    frames = [frame for frame, _ in walk_tb(scene.error.__traceback__)]
    frame = frames[len(frames) // 2]
    return (
        f"`{frame.f_code.co_name}` keeps calling itself. It needs a case that returns without "
        "calling again, and each call must come closer to that case."
    )


def _bad_value(scene: _Scene) -> str:
    message = scene.message
    for call in scene.nodes(ast.Call):
        name = ast.unparse(call.func).rpartition(".")[2]
        if (
            name in ("remove", "index")
            and call.args
            and ("not in" in message or "not found" in message)
        ):
            item, whole = scene.value(call.args[0]), scene.value(call.func.value)
            if item is not _UNKNOWN and whole is not _UNKNOWN:
                return (
                    f"`{name}` looks for the value {shown(item, 30)}, but {_code(call.func.value)} "
                    f"is {shown(whole, 40)}, which does not hold it."
                )
            return f"`{name}` looks for a value that {_code(call.func.value)} does not hold."
        if name in ("max", "min") and call.args and "empty" in message:
            return f"{_code(call.args[0])} is empty here, so `{name}` has nothing to choose from."
    if found := re.search(r"(?:for int\(\) with base 10|string to float): (.*)", message):
        kind = "whole number" if "int()" in message else "number"
        return f"The text {found[1][:40]} is not a {kind}, so it cannot be turned into one."
    if found := re.search(r"(too many|not enough) values to unpack \(expected (\d+)", message):
        how = "more" if found[1] == "too many" else "fewer"
        return f"This line shares a value among {found[2]} names, but the value has {how} parts."
    return ""


def _wrong_type(scene: _Scene) -> str:
    for pattern, explainer in _TYPE_ERRORS:
        if found := re.search(pattern, scene.message):
            sentence = explainer(scene, *found.groups())
            return f"{sentence} {_ON_NONE}" if "NoneType" in found.groups() else sentence
    return ""


def _subject(scene: _Scene, kind: str, candidates: Iterator[ast.AST]) -> str:
    node = scene.of_type(kind, candidates)
    return scene.describe(node) if node else f"A value here is {kind_in_words(kind)}"


def _pairs(scene: _Scene) -> Iterator[tuple[ast.expr, ast.expr]]:
    for node in scene.nodes(ast.BinOp, ast.AugAssign, ast.Compare):
        match node:
            case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
                yield left, right
            case ast.Compare(left, _, others):
                yield from zip([left, *others], others, strict=False)


def _mismatch(scene: _Scene, sign: str, left: str, right: str) -> str:
    for pair in _pairs(scene):
        if [type(scene.value(side)).__name__ for side in pair] == [left, right]:
            both = " and ".join(map(scene.describe, pair))
            return f"{both}, so `{sign}` cannot be used between them."
    return f"`{sign}` cannot be used between {kind_in_words(left)} and {kind_in_words(right)}."


def _bad_joining(scene: _Scene, left: str, right: str) -> str:
    return _mismatch(scene, "+", left, right)


def _not_iterable(scene: _Scene, kind: str) -> str:
    wanted = [node.iter for node in scene.nodes(ast.For)]
    wanted += [node.value for node in scene.nodes(ast.AugAssign, ast.Assign)]
    wanted += [each for call in scene.nodes(ast.Call) for each in call.args]
    wanted += [node.comparators[0] for node in scene.nodes(ast.Compare)]
    subject = _subject(scene, kind, iter(wanted))
    return f"{subject}, but this line needs something with items to go through, such as a list."


def _not_subscriptable(scene: _Scene, kind: str) -> str:
    subject = _subject(scene, kind, (node.value for node in scene.nodes(ast.Subscript)))
    if "function" in kind or "method" in kind:
        return f"{subject}. Round brackets call it, and square ones do not."
    return f"{subject}, so it has no parts for square brackets to pick."


def _not_callable(scene: _Scene, kind: str) -> str:
    subject = _subject(scene, kind, (node.func for node in scene.nodes(ast.Call)))
    return f"{subject}, but round brackets after a name call it as a function."


def _not_an_index(scene: _Scene) -> str:
    for node, whole, key in scene.items():
        if isinstance(whole, list | tuple | str) and not isinstance(key, int):
            subject = scene.describe(node.slice)
            return f"{subject}, but an index of {_code(node.value)} must be a whole number."
    return "An index must be a whole number."


def _not_a_whole_number(scene: _Scene, kind: str) -> str:
    arguments = (each for call in scene.nodes(ast.Call) for each in call.args)
    return f"{_subject(scene, kind, arguments)}, but a whole number is needed here."


def _has_no_length(scene: _Scene, kind: str) -> str:
    arguments = (each for call in scene.nodes(ast.Call) for each in call.args)
    return f"{_subject(scene, kind, arguments)}, which has no length."


def _unchangeable(scene: _Scene, kind: str) -> str:
    subject = _subject(scene, kind, (node.value for node in scene.nodes(ast.Subscript)))
    return f"{subject}, whose parts cannot be changed. Build a new one, or use a list."


def _unhashable(_: _Scene, kind: str) -> str:
    return f"A dictionary's key or a set's item cannot be {kind_in_words(kind)}, which can change."


def _too_few_arguments(_: _Scene, function: str, names: str) -> str:
    return f"`{function}` is called without a value for {names.replace(chr(39), '`')}."


def _wrong_arguments(_: _Scene, function: str) -> str:
    return f"The values in the brackets of `{function}(...)` are not the ones that it takes."


_TYPE_ERRORS: tuple[tuple[str, Callable[..., str]], ...] = (
    (r"operand type\(s\) for (\S+)(?: or pow\(\))?: '(\w+)' and '(\w+)'", _mismatch),
    (r"'(\S+)' not supported between instances of '(\w+)' and '(\w+)'", _mismatch),
    (r'can only concatenate (\w+) \(not "(\w+)"\)', _bad_joining),
    (r"'(\w+)' (?:object )?is not (?:a container or )?iterable", _not_iterable),
    (r"cannot unpack non-iterable (\w+)", _not_iterable),
    (r"'(\w+)' object is not subscriptable", _not_subscriptable),
    (r"'(\w+)' object is not callable", _not_callable),
    (r"indices must be integers", _not_an_index),
    (r"'(\w+)' object cannot be interpreted as an integer", _not_a_whole_number),
    (r"object of type '(\w+)' has no len", _has_no_length),
    (r"'(\w+)' object does(?: not|n't) support item", _unchangeable),
    (r"unhashable type: '(\w+)'", _unhashable),
    (r"([\w.]+)\(\) missing \d+ required positional arguments?: (.*)", _too_few_arguments),
    (r"([\w.]+)(?:\(\))? (?:takes|expected|got an unexpected)", _wrong_arguments),
)
_EXPLAINERS: dict[type[BaseException], Callable[[_Scene], str]] = {
    KeyError: _missing_key,
    IndexError: _bad_index,
    NameError: _unknown_name,
    UnboundLocalError: _unset_name,
    AttributeError: _missing_attribute,
    ZeroDivisionError: _division_by_zero,
    RecursionError: _endless_calls,
    ValueError: _bad_value,
    TypeError: _wrong_type,
}
