"""Putting a block of statements into one of the several forms that mean the same."""

import ast
from collections.abc import Sequence

_NEGATED = {
    ast.NotEq: ast.Eq,
    ast.NotIn: ast.In,
    ast.IsNot: ast.Is,
    ast.LtE: ast.Gt,
    ast.GtE: ast.Lt,
}


def plain_block(body: Sequence[ast.AST]) -> list[ast.AST]:
    """The block, with its own statements rewritten. The blocks inside them are left as they are."""
    block: list[ast.AST] = []
    for node in body:
        block.append(_over_items(_appending(node)))
        if len(block) > 1 and (joined := _in_place(*block[-2:]) or _counting(*block[-2:])):
            block[-2:] = [_over_items(joined)]
    match block:
        case [*_, ast.If(test, [ast.Return(first)], []), ast.Return(second)]:
            block[-2:] = _truth(test, first, second) or block[-2:]
        case [*_, ast.If(test, [ast.Return(first)], [ast.Return(second)])]:
            block[-1:] = _truth(test, first, second) or block[-1:]
    return [*map(_unnested, _without_skips(block))]


def positive(test: ast.expr) -> tuple[ast.expr, bool]:
    """A test without its negation, and whether it had one."""
    match test:
        case ast.UnaryOp(ast.Not(), operand):
            inner, negated = positive(operand)
            return inner, not negated
        case ast.Compare(left, [op], others) if type(op) in _NEGATED:
            return ast.Compare(left, [_NEGATED[type(op)]()], others), True
    return test, False


def _appending(node: ast.AST) -> ast.AST:
    """`items.append(item)` for `items += [item]`, and `x += 1` for `x = x + 1`."""
    match node:
        case ast.AugAssign(target, ast.Add(), ast.List([item])):
            call = ast.Call(ast.Attribute(target, "append"), [item], [])
            return ast.copy_location(ast.Expr(call), node)
        case ast.Assign([ast.Name(name) as target], ast.BinOp(ast.Name(same), op, added)):
            if name == same:
                return _appending(ast.copy_location(ast.AugAssign(target, op, added), node))
    return node


def _over_items(node: ast.AST) -> ast.AST:
    """A loop with `enumerate` for one over indices that begins by fetching the item."""
    match node:
        case ast.For(
            ast.Name(index) as counter,
            ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [ast.Name(name) as items])]),
            [ast.Assign([item], ast.Subscript(ast.Name(same), ast.Name(at))), *body],
        ) if (name, index) == (same, at):
            pairs = ast.copy_location(ast.Call(ast.Name("enumerate"), [items], []), items)
            return ast.For(ast.Tuple([counter, item]), pairs, body, node.orelse)
    return node


def _in_place(first: ast.AST, second: ast.AST) -> ast.AST | None:
    """`return value` for `x = value` and `return x`, and the same for `if x`."""
    match first, second:
        case ast.Assign([ast.Name(name)], value), ast.Return(ast.Name(other)) if name == other:
            return ast.copy_location(ast.Return(value), first)
        case ast.Assign([ast.Name(name)], value), ast.If(ast.Name(other), body, orelse):
            return ast.If(value, body, orelse) if name == other else None
    return None


def _without_skips(block: list[ast.AST]) -> list[ast.AST]:
    """An `if` around the rest of a loop's body, for one that skips it with `continue`."""
    for place, node in enumerate(block):
        match node, block[place + 1 :]:
            case ast.If(test, [ast.Continue()], orelse), rest if orelse or rest:
                body = [each for each in (*orelse, *rest) if isinstance(each, ast.stmt)]
                opposite = ast.copy_location(ast.UnaryOp(ast.Not(), test), test)
                return [*block[:place], ast.If(opposite, body, [])]
            case ast.If(test, body, [ast.Continue() | ast.Pass()]), []:
                return [*block[:place], ast.If(test, body, [])]
    return block


def _unnested(node: ast.AST) -> ast.AST:
    """`if a and b` for `if b` inside `if a`."""
    if isinstance(node, ast.If) and not node.orelse:
        match plain_block(node.body):
            case [ast.If(inner, body, [])]:
                both = ast.copy_location(ast.BoolOp(ast.And(), [node.test, inner]), node.test)
                return ast.If(both, body, [])
    return node


def _counting(first: ast.AST, second: ast.AST) -> ast.AST | None:
    """A `for` loop for a `while` loop that counts from 0."""
    match first, second:
        case (
            ast.Assign([ast.Name(name) as counter], ast.Constant(0)),
            ast.While(ast.Compare(left, [op], [right]), [*body, step]),
        ) if body and _is_step(step, name) and isinstance(op, ast.Lt | ast.Gt):
            low, high = (left, right) if isinstance(op, ast.Lt) else (right, left)
            if isinstance(low, ast.Name) and low.id == name:
                numbers = ast.copy_location(ast.Call(ast.Name("range"), [high], []), high)
                return ast.For(counter, numbers, body, [])
    return None


def _is_step(node: ast.AST, counter: str) -> bool:
    match _appending(node):
        case ast.AugAssign(ast.Name(name), ast.Add(), ast.Constant(1)):
            return name == counter
    return False


def _truth(test: ast.expr, first: ast.expr | None, second: ast.expr | None) -> list[ast.AST]:
    """`return test` for an `if` that returns `True` or else `False`."""
    match first, second:
        case ast.Constant(bool(then)), ast.Constant(bool(otherwise)) if then != otherwise:
            inner, negated = positive(test)
            value = ast.UnaryOp(ast.Not(), inner) if negated == then else inner
            return [ast.copy_location(ast.Return(value), test)]
    return []
