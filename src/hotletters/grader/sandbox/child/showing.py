"""A live value as short text, without running any of the student's code."""

import sys
from collections.abc import Iterable
from enum import Enum
from itertools import islice
from typing import Any

from .plain import WorkModule

MOST_ITEMS = 12
_DEEPEST = 3
_BRACKETS: dict[type, tuple[str, str]] = {list: ("[", "]"), tuple: ("(", ")"), set: ("{", "}")}


def shown(value: Any, limit: int = 60) -> str:
    text = _text(value, _DEEPEST)
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def attributes(value: Any) -> dict[str, Any]:
    """The attributes of an object of one of the work's own classes."""
    own = isinstance(sys.modules.get(type(value).__module__), WorkModule)
    if not own or isinstance(value, Enum):
        return {}
    try:
        return dict(object.__getattribute__(value, "__dict__"))
    except AttributeError:
        return {}


def _text(value: Any, depth: int) -> str:
    kind = type(value)
    if kind is str:
        return repr(value[:200])
    if kind is int and value.bit_length() > 200:
        return "a huge number"
    if value is None or kind in (int, bool, float, range):
        return repr(value)
    if not depth:
        return "…"
    if isinstance(value, dict):
        pairs = (f"{_text(k, depth - 1)}: {_text(v, depth - 1)}" for k, v in dict.items(value))
        return "{" + _joined(pairs) + "}"
    if kind in _BRACKETS:
        opening, closing = _BRACKETS[kind] if value or kind is not set else ("set(", ")")
        comma = "," if kind is tuple and len(value) == 1 else ""
        return opening + _joined(_text(item, depth - 1) for item in value) + comma + closing
    if isinstance(value, Enum):
        return f"{kind.__name__}.{value._name_}"
    if kind.__module__ in ("fractions", "decimal", "datetime"):
        return str(value)
    if fields := attributes(value):
        return (
            f"{kind.__name__}({_joined(f'{k}={_text(v, depth - 1)}' for k, v in fields.items())})"
        )
    return "<function>" if callable(value) else f"<{kind.__name__}>"


def _joined(texts: Iterable[str]) -> str:
    first = list(islice(texts, MOST_ITEMS + 1))
    return ", ".join([*first[:MOST_ITEMS], "…"] if len(first) > MOST_ITEMS else first)
