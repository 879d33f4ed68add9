"""Conditions, loops, variables, and the ways out of a script."""

import math
from dataclasses import dataclass

from hotletters.grader.snap.blocks import Action, Form, Steps
from hotletters.grader.snap.errors import SnapError, UnknownBlock
from hotletters.grader.snap.lists import at
from hotletters.grader.snap.operators import add, both, either, floor
from hotletters.grader.snap.scopes import Scope
from hotletters.grader.snap.syntax import Group, Literal, Node
from hotletters.grader.snap.values import (
    Ring,
    Value,
    as_list,
    as_number,
    is_number,
    leading_number,
    mismatch,
    number,
    text,
    truth,
)


@dataclass
class Reported(Exception):
    """Carries a value out to the nearest reporter that is running."""

    value: Value


@dataclass
class Stopped(Exception):
    """Leaves one call of a custom block."""

    call: Scope


def _report(scope: Scope, value: Node) -> Steps:
    raise Reported((yield value, scope))


def _stop(scope: Scope, option: Node) -> Steps:
    what = text((yield option, scope))
    if what == "this block":
        raise Stopped(scope.call)
    if what in ("all", "all scenes", "this script"):
        raise SnapError(f"The block reached 'stop {what}' before it reported a value.")
    return None  # the other choices stop other scripts, and none is running


def _if(scope: Scope, condition: Node, body: Node, more: Node) -> Steps:
    branches = (condition, body, *(more.items if isinstance(more, Group) else ()))
    for test, script in zip(branches[::2], branches[1::2], strict=False):
        if truth((yield test, scope)):
            return (yield script, scope)
    return None


def _if_else(scope: Scope, condition: Node, yes: Node, no: Node) -> Steps:
    chosen = yes if truth((yield condition, scope)) else no
    return (yield chosen, scope)


def _choose(scope: Scope, condition: Node, yes: Node, no: Node) -> Steps:
    def pick(verdict: Value) -> Steps:
        if not isinstance(verdict, list):
            return (yield (yes if truth(verdict) else no), scope)
        picked = []
        for each in [*verdict]:
            picked.append((yield from pick(each)))
        return picked

    verdict = yield condition, scope
    scope.meter.weigh(verdict)
    return (yield from pick(verdict))


def _short_circuit(combine: Action, decisive: bool) -> Form:
    def action(scope: Scope, tests: Node) -> Steps:
        if isinstance(tests, Group):
            operands = tests.items
        else:
            operands = tuple(map(Literal, as_list((yield tests, scope))))
        result: Value = None
        for index, operand in enumerate(operands):
            value = yield operand, scope
            result = combine(scope.meter, value, result) if index else value
            if result is decisive:
                break
        return not decisive if result is None else result

    return Form("+b", action)


def _forever(scope: Scope, body: Node) -> Steps:
    while True:
        yield body, scope


def _repeat(scope: Scope, times: Node, body: Node) -> Steps:
    left = number((yield times, scope))
    while left >= 1:
        yield body, scope
        left -= 1
    return None


def _until(scope: Scope, condition: Node, body: Node) -> Steps:
    while not truth((yield condition, scope)):
        yield body, scope
    return None


def _wait_until(scope: Scope, condition: Node) -> Steps:
    if not truth((yield condition, scope)):
        raise SnapError(
            "The block would wait for ever at 'wait until': its condition is false, "
            "and no other script is running."
        )
    return None


def _for(scope: Scope, counter: Node, first: Node, last: Node, body: Node) -> Steps:
    name = text((yield counter, scope))
    start, end = as_number((yield first, scope)), as_number((yield last, scope))
    step = 1.0 if start < end else -1.0
    scope.declare(name, floor(start))
    # The counter is read back each time round, because the body may change it.
    while not step * number(scope.read(name)) > step * end:
        yield body, scope
        _increase(scope, name, step)
    return None


def _for_each(scope: Scope, variable: Node, source: Node, body: Node) -> Steps:
    name = text((yield variable, scope))
    items = as_list((yield source, scope))
    for position in range(1, len(items) + 1):
        scope.declare(name, at(items, position))
        yield body, scope
    return None


def _warp(scope: Scope, body: Node) -> Steps:
    return (yield body, scope)


def _declare(scope: Scope, names: Node) -> Steps:
    for name in as_list((yield names, scope)):
        scope.declare(text(name))
    return None


def _name(value: Value) -> str:
    if isinstance(value, Ring | list):
        raise UnknownBlock("set or change, with a block in place of the variable's name")
    return text(value)


def _set(scope: Scope, variable: Node, new: Node) -> Steps:
    name, value = _name((yield variable, scope)), (yield new, scope)
    scope.cell(name).value = value
    return None


def _change(scope: Scope, variable: Node, by: Node) -> Steps:
    name, amount = _name((yield variable, scope)), (yield by, scope)
    if not (is_number(amount) or isinstance(amount, list) or amount == ""):
        raise mismatch("number", amount)
    _increase(scope, name, amount)
    return None


def _increase(scope: Scope, name: str, amount: Value) -> None:
    cell = scope.cell(name)
    if isinstance(cell.value, list):
        raise UnknownBlock("change _ by _, used on a list")
    counting = not math.isnan(leading_number(cell.value))
    cell.value = add(scope.meter, cell.value, amount) if counting else amount


BLOCKS: dict[str, Form] = {
    "doReport": Form("s", _report),
    "doStopThis": Form("s", _stop),
    "doIf": Form("b c +b", _if),
    "doIfElse": Form("b c c", _if_else),
    "reportIfElse": Form("b s s", _choose),
    "reportVariadicAnd": _short_circuit(both, decisive=False),
    "reportVariadicOr": _short_circuit(either, decisive=True),
    "doForever": Form("c", _forever),
    "doRepeat": Form("n c", _repeat),
    "doUntil": Form("b c", _until),
    "doWaitUntil": Form("b", _wait_until),
    "doFor": Form("s n n c", _for),
    "doForEach": Form("s l c", _for_each),
    "doWarp": Form("c", _warp),
    "doDeclareVariables": Form("+s", _declare),
    "doSetVar": Form("s s", _set),
    "doChangeVar": Form("s n", _change),
}
