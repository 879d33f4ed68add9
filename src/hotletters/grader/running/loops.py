"""The line to show for code that was stopped, which must not depend on when it was stopped."""

import ast
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec import ValidationError, convert

from hotletters.grader.running.source import Source, Unreadable, parse

Place = tuple[str, int]
"""A file and a line of it."""


def stopped_at(last_words: list[list[Any]], sources: Mapping[str, Source]) -> Place:
    """The outermost `while` that was running, or else `for`, or else the line that recurs most."""
    places = [place for place in _places(last_words) if place[0] in sources]
    loops = {file: _loops(sources[file]) for file in {file for file, _ in places}}
    for kind in (ast.While, ast.For):
        for file, line in dict.fromkeys(reversed(places)):
            for loop in loops[file]:
                if isinstance(loop, kind) and loop.lineno <= line <= (loop.end_lineno or 0):
                    return file, loop.lineno
    return Counter(places).most_common(1)[0][0] if places else ("", 0)


def _places(last_words: list[list[Any]]) -> list[Place]:
    match last_words:
        case [*_, ["stopped", list(places)]]:
            with suppress(ValidationError):
                return convert(places[:2_000], list[Place])
    return []


def _loops(source: Source) -> list[ast.While | ast.For]:
    """The outer ones first."""
    try:
        return [node for node in ast.walk(parse(source)) if isinstance(node, ast.While | ast.For)]
    except Unreadable:
        return []
