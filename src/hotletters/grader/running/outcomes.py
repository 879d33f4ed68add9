"""Calls and their outcomes: checked, compared, and put into words."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress

from hotletters.grader.report.wording import clipped
from hotletters.grader.sandbox.child.plain import RAISED, RETURNED, Outcome, unpack
from hotletters.grader.sandbox.process import Garbled

MAX_SHOWN = 50_000
_PLAIN_ERRORS = {
    "InputRequested": "asked for input, but nobody is there to type while it is graded",
    "FixtureLookupError": "has the parameter {}, but no fixture or parametrize gives it a value",
    "SystemExit": "tried to end the program",
    "MemoryError": "ran out of memory",
    "RecursionError": "called itself too many times (RecursionError)",
    "ResultReused": "returned the same {} as the call before it, but each call must make a new one",
}


def checked(outcome: object) -> Outcome:
    """Raises `Garbled` unless a child's message has the shape of an outcome."""
    match outcome:
        case [0, value]:
            return [RETURNED, value]
        case [1, str(name), str(message), int(line)] if 0 <= line < 1_000_000:
            return [RAISED, name, message, line]
    raise Garbled


def agree(actual: Outcome, expected: Outcome, ignore_case: bool = False) -> bool:
    """Whether both returned equal values, or both raised the same kind of error."""
    if actual == expected:
        return True
    if RAISED in (actual[0], expected[0]):
        return actual[:2] == expected[:2]
    if ignore_case and isinstance(actual[1], str) and isinstance(expected[1], str):
        return actual[1].casefold() == expected[1].casefold()
    if not isinstance(actual[1], list):
        return bool(actual[1] == expected[1])
    # Building a large dictionary from chosen keys can take hours, so size is compared first.
    small, large = sorted(map(_size, (actual, expected)))
    return large < 4 * small + 100 and bool(unpack(actual[1]) == unpack(expected[1]))


def _size(packed: object) -> float:
    try:
        return len(repr(packed))
    except RecursionError:
        return math.inf


def shown(packed: object, limit: int = 200) -> str:
    with suppress(ValueError, RecursionError):
        if isinstance(packed, str) or _size(packed) < MAX_SHOWN:
            return clipped(repr(unpack(packed)), limit)
    return "<a value too large to show>"


def kind_of(packed: object) -> str:
    """The name of a packed value's type."""
    match packed:
        case [str(kind), *_]:
            return clipped(kind, 20)
    return type(packed).__name__


def brief(outcome: Outcome, limit: int = 200) -> str:
    if outcome[0] == RETURNED:
        return shown(outcome[1], limit)
    return f"raises {clipped(outcome[1], 40)}"


def call_text(name: str, arguments: Iterable[object], keywords: Mapping[str, object] = {}) -> str:
    named = (f"{keyword}={shown(value)}" for keyword, value in keywords.items())
    return clipped(f"{name}({', '.join([*map(shown, arguments), *named])})", 300)


def mishap(error: Outcome) -> str:
    """What went wrong, as the end of a sentence about a call, a test or a file."""
    _, name, message, _ = error
    if name in _PLAIN_ERRORS:
        return _PLAIN_ERRORS[name].format(clipped(message))
    return f"raised {clipped(name, 40)}{': ' if message else ''}{clipped(message)}"
