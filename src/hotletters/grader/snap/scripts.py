"""Read a script's XML into a syntax tree."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count, zip_longest
from xml.etree.ElementTree import Element

from hotletters.grader.snap.errors import SnapError
from hotletters.grader.snap.labels import LABELS
from hotletters.grader.snap.palette import NOW_AN_OPTION, NOW_VARIADIC, PALETTE
from hotletters.grader.snap.syntax import (
    ALL_INPUTS,
    Blank,
    Broadcast,
    Builtin,
    Custom,
    Group,
    Lambda,
    Literal,
    Node,
    Script,
    Unknown,
    Variable,
)
from hotletters.grader.snap.values import Option, Value, number

NESTING = 60

_RINGS = {"reifyReporter": "reporter", "reifyPredicate": "predicate", "reifyScript": "command"}
_NOT_INPUTS = ("comment", "variables", "receiver")
# The types of custom blocks' slots. Beside a built-in's, `u` is an input that is ringed unseen.
_SLOTS = {
    "%n": "n",
    "%b": "b",
    "%l": "l",
    **dict.fromkeys(("%anyUE", "%boolUE", "%nUE", "%c", "%cs", "%ca", "%cl", "%cla", "%loop"), "u"),
}
_EMPTY: dict[str, Node] = {"n": Literal(0.0), "b": Literal(None), "l": Group(), "c": Script()}


@dataclass(frozen=True)
class ScriptReader:
    """Reads at one place in a script. `blanks` numbers the empty slots of the ring around it."""

    redefined: Collection[str]
    in_command: bool
    blanks: "count[int] | None" = None
    depth: int = 0

    def script(self, element: Element) -> Script:
        return Script(tuple(self._block(child) for child in _inputs(element)))

    def _block(self, element: Element) -> Node:
        if self.depth > NESTING:
            raise SnapError(f"A script has blocks nested more than {NESTING} deep.")
        inner = replace(self, depth=self.depth + 1)
        selector, inputs = element.get("s", element.tag), _inputs(element)
        if element.tag == "custom-block":
            slots = [_slot(word) for word in selector.split(" ") if is_slot(word)]
            return Custom(selector, "scope" in element.attrib, inner._fill(slots, inputs))
        if "var" in element.attrib:
            return Variable(element.attrib["var"])
        if selector in _RINGS:
            names = [name.text or "" for name in element.findall("list/l")]
            return replace(inner, in_command=False)._ring(_RINGS[selector], _ringed(inputs), names)
        return inner._builtin(selector, inputs)

    def _builtin(self, selector: str, inputs: list[Element]) -> Node:
        if selector in NOW_VARIADIC:
            group = Element("list")
            group.extend(inputs)
            return self._builtin(NOW_VARIADIC[selector], [group])
        if selector in NOW_AN_OPTION:
            current, first = NOW_AN_OPTION[selector]
            rest = self._fill(PALETTE[current].slots.split()[1:], inputs)
            return Builtin(current, (Literal(first), *rest))
        if selector in self.redefined:
            return Unknown(f"{selector}, which this project has redefined")
        if selector in ("doBroadcast", "doBroadcastAndWait"):
            message, options = self._fill(["s", "+s"], inputs)
            return Broadcast(message, options, waits=selector == "doBroadcastAndWait")
        if selector not in PALETTE:
            return Unknown(LABELS.get(selector, selector))
        if selector == "doReport" and self.in_command:
            return self._builtin("doStopBlock", [])
        return Builtin(selector, self._fill(PALETTE[selector].slots.split(), inputs))

    def _fill(self, slots: Sequence[str], inputs: list[Element]) -> tuple[Node, ...]:
        return tuple(self._input(*pair) for pair in zip_longest(slots, inputs[: len(slots)]))

    def _input(self, slot: str, element: Element | None) -> Node:
        if slot[0] in "+*" and (element is None or element.tag in ("list", "l")):
            return self._group(slot, [] if element is None else _inputs(element))
        if element is None:
            element = Element("l")
        if slot == "u":
            return self._ring("command" if element.tag == "script" else "reporter", element, [])
        if element.tag == "script":
            return self.script(element)
        if element.tag == "color":
            return Literal(element.text)
        if element.tag != "l":
            return self._block(element)
        if len(element) or element.text:
            return Literal(_literal(element, slot))
        return Blank(next(self.blanks)) if self.blanks else _EMPTY.get(slot, Literal(""))

    def _group(self, slot: str, items: list[Element]) -> Node:
        if not items and slot[0] == "*" and self.blanks:
            next(self.blanks)
            return ALL_INPUTS
        return Group(tuple(self._input(slot[1:], item) for item in items))

    def _ring(self, kind: str, body: Element | None, parameters: list[str]) -> Lambda:
        blanks = count(1)
        inside = replace(self, blanks=None if parameters else blanks)
        node = None if body is None else inside._input("s", body)
        return Lambda(kind, node, tuple(parameters), next(blanks) - 1)


def is_slot(word: str) -> bool:
    return word.startswith("%") and word not in ("%", "%br")


def _slot(word: str) -> str:
    if word.startswith("%mult"):
        return "*" + _SLOTS.get(word.removeprefix("%mult"), "s")
    return _SLOTS.get(word, "s")


def _inputs(element: Element) -> list[Element]:
    return [child for child in element if child.tag not in _NOT_INPUTS]


def _ringed(inputs: list[Element]) -> Element | None:
    if not inputs or not len(inputs[0]):
        return None
    return inputs[0][0] if inputs[0].tag == "autolambda" else inputs[0]


def _literal(element: Element, slot: str) -> Value:
    if (option := element.findtext("option")) is not None:
        return Option("random" if option == "any" else option)
    if (switch := element.findtext("bool")) is not None:
        return switch == "true"
    typed = element.text or ""
    if slot == "b":
        return typed == "true"
    return number(typed) if slot == "n" and not math.isnan(number(typed)) else typed
