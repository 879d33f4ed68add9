"""Making up calls of one function, method or class."""

import ast
from collections.abc import Sequence, Sized
from dataclasses import dataclass, field
from functools import cached_property

from hotletters.grader.authoring.inputs.clues import Clues
from hotletters.grader.authoring.inputs.drawing import Drawing
from hotletters.grader.authoring.inputs.outline import Outline, Parameter, assignment, last_word
from hotletters.grader.authoring.inputs.shapes import Shape, hinted, learned
from hotletters.grader.authoring.inputs.values import Call, Code, read, read_call

_ORDERED = [
    {"low", "lo", "lower", "start", "min", "minimum", "smallest", "begin"},
    {"high", "hi", "upper", "end", "stop", "max", "maximum", "largest"},
]
_SIZED = ("str", "list", "tuple")


@dataclass
class Signature:
    """The parameters, with all that their hints, their defaults and example calls say of them."""

    name: str
    parameters: Sequence[Parameter]
    examples: Sequence[Call]
    outline: Outline
    clues: Clues
    shapes: dict[str, Shape] = field(init=False)

    def __post_init__(self) -> None:
        self._bound = [self._bind(call) for call in self.examples]
        self.shapes = {each.name: self._shape(each) for each in self.parameters}

    @property
    def unknown(self) -> list[str]:
        """The parameters that must be given, and of which nothing is known."""
        needed = (each for each in self.parameters if each.default is None and "*" not in each.form)
        return [each.name for each in needed if self.shapes[each.name].kind == "unknown"]

    @property
    def guessed(self) -> list[str]:
        """The parameters that are collections of unknown items."""
        return [n for n, shape in self.shapes.items() if shape.has_gaps and shape.kind != "unknown"]

    def call(self, drawing: Drawing) -> Call:
        """Raises `CannotMake`."""
        random, values = drawing.random, {}
        length = random.randint(1, 6)
        example = random.choice(self._bound) if self._bound and random.random() < 0.3 else {}
        for name, _, default, form in self.parameters:
            shape = self.shapes[name]
            if "*" in form or (default and (shape.kind == "unknown" or random.random() < 0.35)):
                continue
            if name in example and name not in self._equally_long and random.random() < 0.6:
                values[name] = example[name]
            else:
                size = length if name in self._equally_long else None
                values[name] = drawing.value(shape, name, size)
        _put_in_order(values)
        return self._written(values, drawing)

    def _bind(self, call: Call) -> dict[str, object]:
        names = [each.name for each in self.parameters if each.form == "plain"]
        return dict(zip(names, call.arguments, strict=False)) | call.keywords

    def _shape(self, parameter: Parameter) -> Shape:
        name, hint, default, form = parameter
        seen = [each[name] for each in self._bound if name in each]
        if form == "*":
            plain = sum(each.form == "plain" for each in self.parameters)
            seen = [value for call in self.examples for value in call.arguments[plain:]]
        elif form == "**":
            seen = [value for each in self._bound for value in self._extra(each).values()]
        elif default and not isinstance(usual := read(default, {}), Code | None):
            seen.append(usual)
        return learned(hinted(hint, self.outline), seen, self.outline, set(self.clues.wholes))

    def _extra(self, values: dict[str, object]) -> dict[str, object]:
        names = {each.name for each in self.parameters}
        return {key: value for key, value in values.items() if key not in names}

    @cached_property
    def _equally_long(self) -> list[str]:
        """Texts and lists that are read side by side, in code that counts on their lengths."""
        names = [name for name, shape in self.shapes.items() if shape.kind in _SIZED]
        lengths = [
            {len(value) for name in names if isinstance(value := each.get(name), Sized)}
            for each in self._bound
        ]
        if len(names) < 2 or self.clues.compares_lengths or any(len(each) > 1 for each in lengths):
            return []
        stated = "zip" in self.clues.calls or self.clues.says("(same|equal) length|equally long")
        return names if stated or (len(lengths) > 1 and "len" in self.clues.calls) else []

    def _written(self, values: dict[str, object], drawing: Drawing) -> Call:
        random, call, by_name = drawing.random, Call(self.name), False
        for name, _, default, form in self.parameters:
            shape = self.shapes[name]
            if name in values:
                by_name = by_name or form == "keyword" or bool(default and random.random() < 0.5)
                if by_name:
                    call.keywords[name] = values[name]
                else:
                    call.arguments.append(values[name])
            elif form == "*" and not by_name:
                shape = Shape("int") if shape.kind == "unknown" else shape
                call.arguments += [drawing.value(shape, name) for _ in range(random.randint(0, 4))]
            elif form == "**":
                shape = Shape("str") if shape.kind == "unknown" else shape
                keys = [key for each in self._bound for key in self._extra(each)] or ["a", "b", "c"]
                chosen = [key for key in dict.fromkeys(keys) if random.random() < 0.6]
                call.keywords |= {key: drawing.value(shape, name) for key in chosen}
            else:
                by_name = True
        return call


def _put_in_order(values: dict[str, object]) -> None:
    """Keeps a `low` at or below its `high`."""
    low, high = (next((n for n in values if {*n.split("_")} & side), "") for side in _ORDERED)
    first, second = values.get(low), values.get(high)
    if isinstance(first, int | float) and isinstance(second, int | float) and first > second:
        values[low], values[high] = second, first


def calls_in(code: ast.AST) -> list[Call]:
    """The calls in examples or tests with their arguments, each named by its last word."""
    names: dict[str, object] = {}
    calls = []
    nodes = (node for node in ast.walk(code) if isinstance(node, ast.stmt | ast.Call))
    for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
        if pair := assignment(node):
            names[pair[0]] = read(pair[1], names)
        elif isinstance(node, ast.Call):
            calls.append(read_call(last_word(node), node, names))
    return calls
