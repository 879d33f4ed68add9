"""Making up the values of one case."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from hotletters.grader.authoring.inputs import numbers
from hotletters.grader.authoring.inputs.clues import Clues
from hotletters.grader.authoring.inputs.outline import Outline
from hotletters.grader.authoring.inputs.shapes import UNKNOWN, Shape, hinted
from hotletters.grader.authoring.inputs.texts import Texts
from hotletters.grader.authoring.inputs.values import Call, Code, spell

FILE_NAME = re.compile(r"[\w/-]+\.(txt|csv|tsv|json|dat|log|out|md)")
_WORDY = re.compile(
    "name|word|item|guest|queue|text|line|note|letter|string|key|ingredient|dish|title|owner"
)
_DEEPEST = 4


class CannotMake(Exception):
    """Nothing says what sort of value is wanted."""


@dataclass
class Drawing:
    """Values come back within a case, so that items repeat and arguments have some in common.

    With `edgy`, a value may be zero, negative or empty. `data_files` are the names that a
    parameter for a file may be given.
    """

    random: Random
    clues: Clues
    outline: Outline
    edgy: bool = False
    data_files: tuple[str, ...] = ()
    made_edge: bool = False
    _made: dict[tuple[str, int], list[object]] = field(default_factory=dict)
    _words: list[str] = field(default_factory=list)
    _widths: dict[int, int] = field(default_factory=dict)

    def value(self, shape: Shape, name: str, length: int | None = None, depth: int = 0) -> object:
        """A value for the parameter `name`. A text or a collection gets this `length` if given."""
        match shape.kind:
            case "either":
                return self.value(self.random.choice(shape.parts), name, length, depth)
            case "one of":
                return self.random.choice(shape.seen)
            case "bool":
                return self.random.random() < 0.5
            case "int" | "float":
                return self._number(shape, name)
            case "str":
                return self._text(shape, name, length)
            case "fraction":
                return Code(f"Fraction({self.random.randint(1, 6)}, {self.random.randint(1, 6)})")
            case "decimal":
                return Code(f"Decimal('{numbers.decimal_number(self.random, (), self.clues)}')")
            case "record":
                return self._record(shape, name, depth)
            case "object" if depth < _DEEPEST:
                return self._object(shape, depth)
            case "list" | "tuple" | "set" | "dict":
                return self._collection(shape, name, length, depth)
        raise CannotMake(name)

    def _at_edge(self, chance: float) -> bool:
        edge = self.edgy and self.random.random() < chance
        self.made_edge |= edge
        return edge

    def _again(self, shape: Shape, seen: list[float] | list[str]) -> list[object]:
        """Earlier values that could stand here too: numbers of about the size, or any texts."""
        size = len(str(int(abs(seen[0])))) // 3 if seen and not isinstance(seen[0], str) else 0
        return self._made.setdefault((shape.kind, size), [])

    def _number(self, shape: Shape, name: str) -> object:
        random, clues = self.random, self.clues
        seen = [each for each in shape.seen if isinstance(each, int | float) and abs(each) < 1e18]
        earlier = self._again(shape, seen)
        if numbers.may_be_zero(name, seen, clues) and self._at_edge(0.15):
            return 0 if shape.kind == "int" else 0.0
        roll = random.random()
        if earlier and roll < 0.2:
            number = random.choice(earlier)
        elif seen and roll < 0.3:
            return random.choice(seen)
        elif shape.kind == "int":
            number = numbers.whole_number(random, seen, clues)
        else:
            number = numbers.decimal_number(random, seen, clues)
        assert isinstance(number, int | float)
        earlier.append(number)
        if numbers.may_be_negative(name, seen, clues) and self._at_edge(0.55):
            return -number
        return number

    def _text(self, shape: Shape, name: str, length: int | None) -> object:
        random, texts = self.random, Texts(self.random, self.clues, self._words)
        seen = [each for each in shape.seen if isinstance(each, str)]
        if seen and all(FILE_NAME.fullmatch(each) or each in self.data_files for each in seen):
            return random.choice(seen)
        if not seen and self.data_files and re.search("file|path", name):
            return "out.txt" if re.search("out|dest", name) else random.choice(self.data_files)
        if length is None and self._may_be_empty(seen, name) and self._at_edge(0.3):
            return ""
        fitting = [each for each in seen if length in (None, len(each))]
        earlier = self._again(shape, seen)
        alike = [each for each in earlier if isinstance(each, str) and _is_like(each, seen, length)]
        if alike and random.random() < 0.3:
            return random.choice(alike)
        if fitting and random.random() < 0.15:
            text = random.choice(fitting)
        else:
            text = texts.like(seen, length) if seen else texts.named(name, length)
        earlier.append(text)
        self._words += re.findall(r"[^\W\d_]+", text)
        return text

    def _may_be_empty(self, seen: list[str], name: str) -> bool:
        """A sentence or a word may be. A code, a choice, a name or what is searched for may not."""
        if "" in seen or self.clues.says(r"(?<!non-)(?<!not )(?<!never )\bempty"):
            return True
        plain = all(len(each) > 1 and re.fullmatch(r"[^\d$@/:]+", each) for each in seen)
        general = re.fullmatch(r"s|text|string|word|sentence|phrase|message|line", name)
        return bool(general) and plain and not self.clues.says("empty")

    def _record(self, shape: Shape, name: str, depth: int) -> object:
        layout = shape.seen[0]
        names = list(map(str, layout)) if isinstance(layout, dict) else [name] * len(shape.parts)
        pairs = zip(shape.parts, names, strict=True)
        values = [self._item(part, each, depth) for part, each in pairs]
        if isinstance(layout, dict):
            return dict(zip(layout, values, strict=True))
        return tuple(values) if isinstance(layout, tuple) else values

    def _object(self, shape: Shape, depth: int) -> Call:
        wanted = [each for each in self.outline.constructor(shape.name) if each.form == "plain"]
        call = Call(shape.name)
        for place, parameter in enumerate(wanted):
            part = shape.parts[place] if place < len(shape.parts) else UNKNOWN
            part = hinted(parameter.hint, self.outline) if part.has_gaps else part
            examples = [each.keywords for each in shape.seen if isinstance(each, Call)]
            if known := [each[parameter.name] for each in examples if parameter.name in each]:
                part = Shape("one of", seen=tuple(known)) if part.has_gaps else part
            if parameter.default and part.kind == "unknown":
                break
            call.arguments.append(self.value(part, parameter.name, depth=depth + 1))
        if not wanted and shape.seen:
            example = self.random.choice(shape.seen)
            return example if isinstance(example, Call) else call
        return call

    def _item(self, shape: Shape, name: str, depth: int, length: int | None = None) -> object:
        """An item of a bare `list` is guessed from the parameter's name."""
        shape = guessed_shape(name) if shape.kind == "unknown" else shape
        return self.value(shape, name if shape.kind != "str" else f"{name}_", length, depth + 1)

    def _collection(self, shape: Shape, name: str, length: int | None, depth: int) -> object:
        seen = [each for each in shape.seen if isinstance(each, list | tuple | set | dict)]
        size = self._size(seen, depth) if length is None else length
        item = shape.parts[0]
        if shape.kind == "dict":
            key, value = (replace(item, kind="str") if item.has_gaps else item), shape.parts[1]
            keys = [self._item(key, name, depth) for _ in range(size)]
            return {_fixed(each): self._item(value, "amount", depth) for each in keys}
        width = self._width(item, seen, size)
        items = [self._item(item, name, depth, width) for _ in range(size)]
        if shape.kind == "set":
            return set(map(_fixed, items))
        items = self._arranged(items, [list(each) for each in seen], name)
        return tuple(items) if shape.kind == "tuple" else items

    def _size(self, seen: Sequence[Collection[object]], depth: int) -> int:
        sizes = [len(each) for each in seen]
        never_empty = self.clues.says("non-?empty|(not|never) (be )?empty|at least one")
        if depth == 0 and (0 in sizes or not never_empty) and self._at_edge(0.2):
            return 0
        longest = min(8, max([4 - depth, *sizes]) + 1)
        return self.random.choice([*range(1, longest + 1), *(n for n in sizes if 0 < n <= 12)])

    def _width(self, item: Shape, seen: Sequence[Collection[object]], size: int) -> int | None:
        """The rows of a table are equally long, unless the examples show otherwise."""
        if item.kind not in ("list", "tuple"):
            return None
        tables = [[len(row) for row in each if isinstance(row, list | tuple)] for each in seen]
        if any(len(set(widths)) > 1 for widths in tables):
            return None
        square = all(widths and len(widths) == widths[0] for widths in tables)
        if square and (len(tables) > 1 or self.clues.says("square")):
            return size
        if item.kind == "tuple" and item.has_gaps:
            return 2
        return self._widths.setdefault(size, self.random.randint(1, 3))

    def _arranged(self, items: list[object], seen: list[list[object]], name: str) -> list[object]:
        """In order, or without repeats, where both the words and the examples ask for that."""
        says = self.clues.says
        wants_distinct = seen and says("distinct|unique|no duplicates|no repeat")
        if wants_distinct and all(len(set(map(spell, each))) == len(each) for each in seen):
            items = list({spell(item): item for item in items}.values())
        wants_order = "sorted" in name or says("sorted|ascending|in order|increasing")
        if wants_order and seen and all(each == _in_order(each) for each in seen):
            return _in_order(items)
        return items


def guessed_shape(name: str) -> Shape:
    """Text or a whole number, going by a name alone."""
    return Shape("str" if _WORDY.search(name) else "int")


def _in_order(items: list[object]) -> list[object]:
    try:
        return sorted(items)  # type: ignore[type-var]
    except TypeError:
        return items


def _fixed(value: object) -> object:
    """A form of the value that can be a key."""
    return value if isinstance(value, str | int | float | Code | None) else Code(spell(value))


def _is_like(text: str, examples: list[str], length: int | None) -> bool:
    def layout(each: str) -> tuple[bool, ...]:
        return len(each) == 1, " " in each, each.isalpha(), each.isdecimal(), each.islower()

    alike = not examples or layout(text) in map(layout, examples)
    return alike and length in (None, len(text))
