"""The blocks that measure, regroup and tally whole lists."""

import itertools
import math
from collections import Counter

from hotletters.grader.snap.errors import SnapError, UnknownBlock
from hotletters.grader.snap.limits import LIST_DEPTH, Meter
from hotletters.grader.snap.values import Value, as_list, is_number, number, text


def flatten(value: Value) -> list[Value]:
    """The items that are not lists, from every depth."""
    if not isinstance(value, list):
        return [value]
    return [leaf for item in value for leaf in flatten(item)]


def rank(value: Value) -> float:
    """How deeply lists are nested, at the deepest place."""
    return 1 + max(map(rank, value), default=0.0) if isinstance(value, list) else 0.0


def dimensions(value: Value) -> Value:
    """The length of a list, and of the longest list in it."""
    if not isinstance(value, list):
        return []
    if rank(value) > 2:
        raise UnknownBlock("dimensions of _, used on lists nested three deep")
    widths = [float(len(row)) for row in value if isinstance(row, list)]
    return [float(len(value)), *([max(widths)] if widths else [])]


def distribution(value: Value) -> Value:
    """A row for each distinct item with its count, commonest first."""
    return [[item, float(count)] for item, count in _tally(value, "distribution")]


def uniques(value: Value) -> Value:
    """The distinct items, commonest first."""
    return [item for item, _ in _tally(value, "uniques")]


def _tally(value: Value, block: str) -> list[tuple[str, int]]:
    """Snap! counts words in lower case, and numbers as text, and reports them so."""
    if not all(isinstance(item, str) or is_number(item) for item in as_list(value)):
        raise UnknownBlock(f"{block} of _, used on more than words and numbers")
    keys = (item.lower() if isinstance(item, str) else text(item) for item in as_list(value))
    return Counter(keys).most_common()


def lines(value: Value) -> str:
    """The items as one text, with a line for each."""
    if not all(isinstance(item, str | float) for item in as_list(value)):
        raise SnapError("Only a list of words and numbers can be turned into lines.")
    return "\n".join(map(text, as_list(value)))


def reshape(meter: Meter, value: Value, shape: Value) -> Value:
    """The items, repeated or cut short to fill lists of the given lengths."""
    meter.weigh(value)
    items = flatten(value)
    lengths = _lengths(as_list(shape), len(items))
    if not items:
        raise UnknownBlock("reshape _ to _, used on an empty list")
    if not lengths:
        return items[0]
    meter.spend(math.prod(map(float, lengths)) * len(lengths))
    filled = list(itertools.islice(itertools.cycle(items), math.prod(lengths)))
    for length in reversed(lengths[1:]):
        filled = [filled[start : start + length] for start in range(0, len(filled), length)]
    return filled


def _lengths(shape: list[Value], items: int) -> list[int]:
    """A length that is 0 or left empty is the least that makes room for every item."""
    sizes = [number(size) for size in shape]
    open_sizes = [size for size in shape if size in (0, "")]
    whole = all(size.is_integer() and 0 <= size < 1e9 for size in sizes)
    if not whole or len(sizes) > LIST_DEPTH or not len(open_sizes) == sizes.count(0) < 2:
        raise UnknownBlock("reshape _ to _, with sizes that are not plain counts")
    room = math.prod(int(size) or 1 for size in sizes)
    return [int(size) or math.ceil(items / room) for size in sizes]


def combinations(meter: Meter, inputs: Value) -> Value:
    """Every way to take one item from each list."""
    lists = [as_list(each) for each in as_list(inputs)]
    meter.spend(math.prod(float(len(each)) for each in lists) * len(lists))
    return [["" if item is None else item for item in row] for row in itertools.product(*lists)]
