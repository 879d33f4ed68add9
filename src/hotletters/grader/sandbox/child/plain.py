"""Values as plain data, so that none of a student's code comes along with a result.

Text, numbers, booleans and None stand for themselves. Anything else becomes a list that starts
with its kind. An outcome is `[RETURNED, value]` or `[RAISED, error's name, message, line]`.
"""

from typing import Any

RETURNED, RAISED = 0, 1
Outcome = list[Any]

_SIMPLE = frozenset({str, bool, float, type(None)})
_COLLECTIONS: dict[str, Any] = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
_LARGE = 1 << 64


class Foreign:
    """Stands for a value that is not plain data. It equals nothing."""

    def __init__(self, description: str) -> None:
        self.description = description

    def __repr__(self) -> str:
        return f"<{self.description}>"


def pack(value: Any) -> Any:
    """A subclass is read as its built-in base, whatever methods it overrides."""
    kind = type(value)
    if kind in _SIMPLE:
        return value
    if issubclass(kind, int):
        whole = int.__int__(value)
        return whole if -_LARGE < whole < _LARGE else ["int", hex(whole)]
    if issubclass(kind, dict):
        return ["dict", *[pack(part) for item in dict.items(value) for part in item]]
    if issubclass(kind, str):
        return str.__str__(value)
    if issubclass(kind, float):
        return float.__float__(value)
    if kind is bytes:
        return ["bytes", value.hex()]
    for name, base in _COLLECTIONS.items():
        if issubclass(kind, base):
            return [name, *[pack(item) for item in base.__iter__(value)]]
    return ["other", f"{kind.__name__} object"]


def unpack(data: Any) -> Any:
    """The value that `pack` packed. Whatever else arrives becomes a `Foreign`."""
    if type(data) in _SIMPLE:
        return data
    try:
        return _unpack(data)
    except (TypeError, ValueError, KeyError, IndexError, RecursionError):
        return Foreign("a value that is not plain data")


def _unpack(data: Any) -> Any:
    if not isinstance(data, list | dict):
        return data
    kind, items = data[0], [_unpack(item) for item in data[1:]]
    if kind == "dict":
        return dict(zip(items[::2], items[1::2], strict=True))
    if kind == "int":
        return int(items[0], 16)
    if kind == "bytes":
        return bytes.fromhex(items[0])
    if kind == "other":
        return Foreign(str(items[0]))
    return _COLLECTIONS[kind](items)
