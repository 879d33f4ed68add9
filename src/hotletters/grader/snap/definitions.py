"""Custom blocks, and the part of a project that each can see."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from xml.etree.ElementTree import Element

from hotletters.grader.snap.messages import Receiver, receivers
from hotletters.grader.snap.scripts import ScriptReader, is_slot
from hotletters.grader.snap.syntax import Node, Unknown

# A label's words are separated by spaces, except inside the quotes around a slot's name.
_WORD = re.compile(r"(?:'[^']*'?|[^ '])+")


@dataclass(eq=False)
class Definition:
    """A custom block. Its script is read when first run, so unused blocks can do no harm."""

    element: Element
    redefined: frozenset[str]

    @cached_property
    def _words(self) -> list[str]:
        return [word.replace("'", "") for word in _WORD.findall(self.element.get("s", ""))]

    @cached_property
    def label(self) -> str:
        """The label with `_` for each slot."""
        words = ("_" if is_slot(word) else _unstyled(word) for word in self._words)
        return " ".join(filter(None, words))

    @cached_property
    def slots(self) -> list[tuple[str, str]]:
        """The name and the type of each slot."""
        types = (each.get("type", "%s") for each in self.element.findall("inputs/input"))
        return [(word[1:], next(types, "%s")) for word in self._words if is_slot(word)]

    @cached_property
    def spec(self) -> str:
        """The label with each slot's type, which is how scripts refer to the block."""
        types = (slot_type for _, slot_type in self.slots)
        words = (next(types) if is_slot(word) else word for word in self._words)
        return normal_spec(" ".join(words))

    @property
    def is_command(self) -> bool:
        return self.element.get("type", "command") == "command"

    @property
    def is_empty(self) -> bool:
        return self.element.find("script/*") is None

    @property
    def variables(self) -> list[str]:
        return [name.text or "" for name in self.element.findall("variables/list/l")]

    @cached_property
    def body(self) -> Node | None:
        if self.element.get("primitive"):
            return Unknown(self.label)
        script = self.element.find("script")
        if script is None or self.is_empty:
            return None
        return ScriptReader(self.redefined, self.is_command).script(script)


def normal_spec(spec: str) -> str:
    return " ".join("$nl" if word == "%br" else word for word in spec.split())


def _unstyled(word: str) -> str:
    """`$nl` breaks a line, and `$green-1-0-200-0` is a word with a size and a colour."""
    if word in ("$nl", "%br"):
        return ""
    return word[1:].partition("-")[0] if word.startswith("$") else word


@dataclass
class Place:
    """A sprite or a stage, with the blocks and saved variables that its scripts can reach."""

    shared: list[Definition]
    local: list[Definition]
    variables: Mapping[str, Element]
    owner: Element | None = None
    receivers: Sequence[Receiver] = ()

    @cached_property
    def _by_spec(self) -> dict[tuple[str, bool], Definition]:
        # Of two blocks with one label Snap! uses the first.
        return {
            (block.spec, local): block
            for local, blocks in ((False, self.shared), (True, self.local))
            for block in reversed(blocks)
        }

    def resolve(self, spec: str, local: bool) -> Definition | None:
        return self._by_spec.get((normal_spec(spec), local))


def places(root: Element) -> Iterator[Place]:
    """For each scene, the open one first: its first sprite, then others with their own blocks."""
    for scene in _scenes(root):
        redefined = frozenset(
            block.get("selector", "")
            for block in scene.findall("primitives/block-definition")
            if not block.get("primitive")
        )
        shared, variables = _definitions(scene, redefined), _variables(scene)
        if scene.tag == "blocks":
            local = [Definition(each, redefined) for each in scene.findall("local/*")]
            yield Place(shared, local, variables)
            continue
        owners = [*scene.findall("stage/sprites/sprite"), *scene.findall("sprite")]
        owners += scene.findall("stage")
        listening = receivers(owners, redefined)
        for index, owner in enumerate(owners or [Element("stage")]):
            local = _definitions(owner, redefined)
            if local or index == 0:
                yield Place(shared, local, ChainMap(_variables(owner), variables), owner, listening)


def _scenes(root: Element) -> list[Element]:
    if root.tag == "script":
        return root.findall("blocks")
    project = root.find("project") if root.tag == "snapdata" else root
    if project is None:
        return []
    holder = project.find("scenes")
    if holder is None:
        return [project]
    numbered = enumerate(holder.findall("scene"), 1)
    return [scene for _, scene in sorted(numbered, key=lambda s: str(s[0]) != holder.get("select"))]


def _definitions(owner: Element, redefined: frozenset[str]) -> list[Definition]:
    path = "block-definition" if owner.tag == "blocks" else "blocks/block-definition"
    return [Definition(element, redefined) for element in owner.findall(path)]


def _variables(owner: Element) -> dict[str, Element]:
    return {each.get("name", ""): each for each in owner.findall("variables/variable")}
