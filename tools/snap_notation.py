"""Write Snap! blocks as Python expressions, for the starter project and for tests.

`block.reportLetter(1, var("word"))` is the XML of that block. A Python list is a slot with
arrows, None is an empty slot, and other plain values are typed into their slots.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from xml.sax.saxutils import escape


class Xml(str):
    """Markup, as opposed to text that is still to be escaped."""


def tag(name: str, /, *children: object, **attributes: object) -> Xml:
    written = "".join(f' {key}="{_escaped(value)}"' for key, value in attributes.items())
    inside = "".join(child if isinstance(child, Xml) else _escaped(child) for child in children)
    return Xml(f"<{name}{written}>{inside}</{name}>" if children else f"<{name}{written}/>")


def _escaped(value: object) -> str:
    return escape(str(value), {'"': "&quot;", "'": "&apos;", "\n": "&#xD;"})


def slot(value: object) -> Xml:
    match value:
        case Xml():
            return value
        case None:
            return tag("l")
        case bool():
            return tag("l", tag("bool", str(value).lower()))
        case list():
            return tag("list", *map(slot, value))
    return tag("l", value)


class _Palette:
    def __getattr__(self, selector: str) -> Callable[..., Xml]:
        return lambda *inputs: tag("block", *map(slot, inputs), s=selector)


block = _Palette()


def var(name: str) -> Xml:
    return tag("block", var=name)


def option(name: str) -> Xml:
    return tag("l", tag("option", name))


def script(*blocks: Xml) -> Xml:
    return tag("script", *blocks)


def ring(body: Xml | None, *parameters: str, kind: str = "Reporter") -> Xml:
    inside = tag("autolambda", body) if body else tag("autolambda")
    return tag("block", inside, slot([*parameters]), s=f"reify{kind}")


def ringed_script(blocks: Sequence[Xml], *parameters: str) -> Xml:
    return block.reifyScript(script(*blocks), [*parameters])


@dataclass(frozen=True)
class Custom:
    """A custom block's heading. Call it to use the block. `types` has a word for each slot."""

    label: str
    kind: str = "reporter"
    types: str = ""
    category: str = "other"

    def _types(self) -> list[str]:
        return self.types.split() or ["%s"] * self.label.count("%'")

    def __call__(self, *inputs: object, **attributes: object) -> Xml:
        types = iter(self._types())
        spec = re.sub(r"%'[^']*'", lambda _: next(types), self.label)
        return tag("custom-block", *map(slot, inputs), s=spec, **attributes)

    def define(self, *blocks: Xml, comment: str = "", variables: Sequence[str] = ()) -> Xml:
        return tag(
            "block-definition",
            *([note(comment)] if comment else []),
            *([tag("variables", slot([*variables]))] if variables else []),
            tag("inputs", *(tag("input", type=each) for each in self._types())),
            *([script(*blocks)] if blocks else []),
            s=self.label,
            type=self.kind,
            category=self.category,
        )


def note(text: str, width: int = 300, **position: int) -> Xml:
    return tag("comment", text, **position, w=width, collapsed="false")


def blocks_export(*definitions: Xml) -> Xml:
    return tag("blocks", *definitions, app="Snap! 10, https://snap.berkeley.edu", version=2)


# The blocks that nearly every script needs, under the words that they show.


def join(*parts: object) -> Xml:
    return block.reportJoinWords([*parts])


def list_of(*items: object) -> Xml:
    return block.reportNewList([*items])


def equals(a: object, b: object) -> Xml:
    return block.reportVariadicEquals([a, b])


def item(index: object, items: object) -> Xml:
    return block.reportListItem(index, items)


def length(text: object) -> Xml:
    return block.reportTextAttribute(option("length"), text)


def letters(text: object) -> Xml:
    return block.reportTextSplit(text, option("letter"))


def if_(condition: object, *blocks: Xml) -> Xml:
    return block.doIf(condition, script(*blocks), [])
