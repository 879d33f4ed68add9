"""Turn a recorded run into the table that a teacher would draw: a row for each pass of a loop."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hotletters.grader.report import RunRow, RunTable
from hotletters.grader.report.wording import clipped
from hotletters.grader.sandbox.child.tracing import MOST_MOMENTS, Moment

MOST_ROWS = 12
LAST_ROWS = 3
MOST_COLUMNS = 6
CELL = 44


class _Row(NamedTuple):
    label: str
    line: int
    values: dict[str, str]
    """Every variable, changed or not."""


@dataclass
class _Loop:
    """A loop while it is running."""

    node: ast.For | ast.While
    passes: int = 0
    is_in_body: bool = False


def run_table(
    moments: Sequence[Moment], trees: Mapping[str, ast.Module], suspects: Collection[int] = ()
) -> RunTable | None:
    """The table of the call that says most: one that ran a suspect line, failed, or looped."""
    calls: dict[int, list[Moment]] = defaultdict(list)
    for moment in moments:
        if moment.file in trees:
            calls[moment.call].append(moment)
    if not calls:
        return None
    passes = {number: list(_passes(call, trees[call[0].file])) for number, call in calls.items()}

    def interest(number: int) -> tuple[bool, bool, bool, int]:
        call = calls[number]
        is_suspect = any(moment.line in suspects for moment in call)
        return is_suspect, bool(passes[number]), call[0].function != "<module>", -number

    number = max(calls, key=interest)
    call, is_cut = calls[number], len(moments) >= MOST_MOMENTS
    namesakes = [each for each in calls.values() if each[0].function == call[0].function]
    outermost = [each for each in calls.values() if each[0].depth == call[0].depth]
    if not passes[number] and any(each[0].depth > call[0].depth for each in namesakes):
        return _table(list(_calls(namesakes, at_end=False)), "", is_cut)
    if not passes[number] and len(outermost) > 1 and any("self." in n for n in call[-1].changed):
        return _table(list(_calls(outermost, at_end=True)), "", is_cut)
    is_cut = is_cut and call[-1].result is None
    return _table(passes[number] or list(_lines(call)), _ending(call), is_cut)


def _states(call: Sequence[Moment]) -> Iterator[tuple[Moment, dict[str, str]]]:
    values: dict[str, str] = {}
    for moment in call:
        values = values | moment.changed
        yield moment, values


def _passes(call: Sequence[Moment], tree: ast.Module) -> Iterator[_Row]:
    """The state before the first loop, after each pass, and at the end. Nothing with no loop."""
    loops = {node.lineno: node for node in ast.walk(tree) if isinstance(node, ast.For | ast.While)}
    running: list[_Loop] = []
    shown: dict[str, str] | None = None
    previous = call[0].line
    for moment, values in _states(call):
        while running:
            loop, ends = running[-1], moment.result is not None
            leaves = ends or not loop.node.lineno <= moment.line <= (
                loop.node.body[-1].end_lineno or 0
            )
            is_one_line = loop.node.body[0].lineno == loop.node.lineno
            if is_one_line and not leaves:
                loop.passes, loop.is_in_body = loop.passes + 1, True
            if loop.is_in_body and (leaves or moment.line == loop.node.lineno):
                loop.is_in_body = False
                if values != shown or not _has_inner_loop(loop.node):
                    label = ".".join(str(each.passes) for each in running)
                    yield _Row(f"pass {label}", loop.node.lineno, shown := values)
            if not leaves:
                break
            running.pop()
        if (
            running
            and not running[-1].is_in_body
            and moment.line >= running[-1].node.body[0].lineno > running[-1].node.lineno
        ):
            running[-1].passes += 1
            running[-1].is_in_body = True
        if moment.result is not None:
            if shown is not None and values != shown:
                yield _Row("end", previous, values)
        elif moment.line in loops and not (running and running[-1].node.lineno == moment.line):
            if not running and values != shown:
                yield _Row("start" if shown is None else "then", moment.line, shown := values)
            running.append(_Loop(loops[moment.line]))
        previous = moment.line


def _has_inner_loop(loop: ast.For | ast.While) -> bool:
    return sum(isinstance(node, ast.For | ast.While) for node in ast.walk(loop)) > 1


def _lines(call: Sequence[Moment]) -> Iterator[_Row]:
    """The state at the start, and after each line that changed it."""
    previous = 0
    for moment, values in _states(call):
        if moment.changed:
            yield _Row("after" if previous else "start", previous or moment.line, values)
        previous = moment.line


def _calls(calls: Sequence[Sequence[Moment]], at_end: bool) -> Iterator[_Row]:
    """A row for each call: its arguments as it began, or its variables as it ended."""
    for number, call in enumerate(calls, 1):
        moment, values = list(_states(call))[-1 if at_end else 0]
        result = {"returns": call[-1].result} if call[-1].result else {}
        yield _Row(moment.function if at_end else f"call {number}", call[-1].line, values | result)


def _ending(call: Sequence[Moment]) -> str:
    last = call[-1]
    name = "The program" if last.function == "<module>" else f"`{clipped(last.function, 40)}`"
    if last.result is None:
        return ""
    if not last.result:
        return f"{name} stopped with an error at line {last.line}."
    if last.result == "None":
        return f"{name} ended at line {last.line}{'' if name[0] == 'T' else ', and gave None'}."
    return f"{name} returned {clipped(last.result, 60)} at line {last.line}."


def _table(rows: list[_Row], ending: str, is_cut: bool) -> RunTable | None:
    names = list(dict.fromkeys(name for row in rows for name in row.values))
    if not names:
        return None
    if is_cut:
        rows, ending = rows[: MOST_ROWS - LAST_ROWS], "It went on for much longer than this."
    changing = [name for name in names if len({row.values.get(name) for row in rows}) > 1]
    # What never changes is left out of a long table, as the case shows most of it already.
    columns = (changing if changing and len(names) > 3 else names)[:MOST_COLUMNS]
    if len(rows) > MOST_ROWS:
        gap = _Row(f"({len(rows) - MOST_ROWS + 1} more)", 0, {})
        rows = [*rows[: MOST_ROWS - LAST_ROWS - 1], gap, *rows[-LAST_ROWS:]]
    table = []
    for before, row in zip([_Row("", 0, {}), *rows], rows, strict=False):
        new = {name: text for name, text in row.values.items() if text != before.values.get(name)}
        cells = tuple(clipped(new.get(name, ""), CELL) for name in columns)
        table.append(RunRow(clipped(row.label, 24), row.line, cells))
    return RunTable(tuple(clipped(name, 24) for name in columns), tuple(table), ending)
