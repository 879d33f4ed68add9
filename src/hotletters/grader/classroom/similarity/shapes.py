"""A program's statements in a form that survives renaming, reformatting and small rewrites.

`x += 1` and `x = x + 1` get one shape, as do `a > b` and `b < a`, an `if` and its negation with
the branches swapped, and a value that is or is not first put in a variable.
"""

import ast
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import NamedTuple

from hotletters.grader.classroom.similarity.rewrites import plain_block, positive
from hotletters.grader.classroom.similarity.walking import nodes_of

_EXITS = (ast.Return, ast.Raise, ast.Continue, ast.Break)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")
_UNREAD = {*_BLOCKS, "ctx", "type_comment", "annotation", "returns", "kind", "decorator_list"}
_EMPTY = {"list": "List", "tuple": "Tuple", "dict": "Dict"}
_MAX_INLINING = 4


class Shapes:
    """Gives each distinct shape a small number, which is cheap to keep and to compare."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def __call__(self, *parts: Hashable) -> int:
        return self._numbers.setdefault(parts, len(self._numbers))


class Statement(NamedTuple):
    shape: int
    """With each variable known by how it gets its first value."""
    outline: int
    """With all variables alike."""
    size: int
    """How many names, values and operations it has."""
    first: int
    last: int
    scope: int
    """The line on which its function begins."""


class _Form(NamedTuple):
    shape: int
    outline: int
    size: int = 1


def statements(tree: ast.Module, kept: Collection[str], shapes: Shapes) -> list[Statement]:
    """`kept` names the functions and classes that the assignment asks for."""
    found: list[Statement] = []
    own = {node.name for node in tree.body if isinstance(node, (*_FUNCTIONS, ast.ClassDef))}
    _Scope(tree, dict.fromkeys(own.difference(kept), shapes("helper")), shapes, found).read()
    return found


class _Scope:
    """A module, a class or a function."""

    def __init__(
        self,
        node: ast.Module | ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef,
        outer: dict[str, int],
        shapes: Shapes,
        found: list[Statement],
    ) -> None:
        self._node, self._shapes, self._found = node, shapes, found
        self._roles = dict(outer)
        self._loads: Counter[str] = Counter()
        self._stores: Counter[str] = Counter()
        self._inlined: dict[str, _Form] = {}
        self._variable = shapes("variable")
        if isinstance(node, _FUNCTIONS):
            self._count(node)
            for place, parameter in enumerate([*node.args.posonlyargs, *node.args.args]):
                self._roles[parameter.arg] = shapes("parameter", place)
                self._stores[parameter.arg] += 1

    def _count(self, function: ast.AST) -> None:
        for node in nodes_of(function):
            if isinstance(node, ast.Name):
                (self._loads if isinstance(node.ctx, ast.Load) else self._stores)[node.id] += 1

    def read(self) -> None:
        self._block(self._node.body)

    def _block(self, body: Sequence[ast.AST]) -> None:
        body = plain_block(body)
        for place, node in enumerate(body):
            if isinstance(node, ast.If):
                self._if(node, body[place + 1 :])
                if _ends_in_exit(node.body) and not node.orelse:
                    return
            elif isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
                self._roles.setdefault(node.name, self._shapes("name", node.name))
                _Scope(node, self._roles, self._shapes, self._found).read()
            elif not _is_idle(node):
                self._statement(node)

    def _if(self, node: ast.If, rest: Sequence[ast.AST]) -> None:
        """What follows a branch that leaves is the other branch, with or without `else`."""
        test, negated = positive(node.test)
        otherwise = rest if _ends_in_exit(node.body) and not node.orelse else node.orelse
        self._add(self._joined("if", self._form(test)), node.test)
        for body in (otherwise, node.body) if negated else (node.body, otherwise):
            self._block(body)

    def _statement(self, node: ast.AST) -> None:
        match node:
            case (
                ast.Assign(targets=[target], value=value)
                | ast.AnnAssign(target=target, value=ast.expr() as value)
            ):
                self._assignment(node, target, value)
            case ast.AugAssign(target=target, op=op, value=value):
                combined = ast.BinOp(target, op, value)
                self._add(self._joined("set", self._form(target), self._form(combined)), node)
            case ast.For(target=target, iter=source):
                self._loop(target, source)
            case ast.While(test=test):
                self._add(self._joined("while", self._form(test)), test)
            case _ if any(hasattr(node, name) for name in _BLOCKS):
                self._add(self._form(node), node, whole=False)
            case _:
                self._add(self._form(node), node)
        for name in _BLOCKS:
            self._block(getattr(node, name, ()))

    def _loop(self, target: ast.expr, source: ast.expr) -> None:
        """A loop over items is read as one over their indices, with `items[index]` as the item."""
        index: ast.expr | None = None
        match target, source:
            case ast.Tuple([index, item]), ast.Call(ast.Name("enumerate"), [items]):
                pass
            case _, ast.Call(ast.Name("range")):
                index, item, items = target, ast.Constant(None), source
            case _:
                item, items = target, source
        indices = ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [items], [])], [])
        numbers = self._form(source if index is target else indices)
        counter = _Form(self._shapes("index", numbers.shape), self._variable)
        each = self._joined("Subscript", self._form(items), counter)
        for name, form in ((index, counter), (item, each)):
            if isinstance(name, ast.Name):
                self._inlined[name.id] = form._replace(size=1)
            elif name is not None:
                self._bind(name, "each", numbers)
        self._add(self._joined("for", numbers)._replace(size=2 + self._form(items).size), source)

    def _assignment(self, node: ast.AST, target: ast.expr, value: ast.expr) -> None:
        form = self._form(value)
        if isinstance(target, ast.Name) and self._stores[target.id] == 1:
            uses = self._loads[target.id]
            if not uses or (uses <= _MAX_INLINING and not _is_container(value)):
                self._inlined[target.id] = form._replace(size=max(1, form.size // max(1, uses)))
                return
        self._bind(target, "from", form)
        self._add(self._joined("set", self._form(target), form), node)

    def _bind(self, target: ast.AST, how: str, source: _Form) -> None:
        names = (node.id for node in nodes_of(target) if isinstance(node, ast.Name))
        for place, name in enumerate(names):
            self._inlined.pop(name, None)
            self._roles.setdefault(name, self._shapes(how, place, source.outline))

    def _add(self, form: _Form, node: ast.AST, whole: bool = True) -> None:
        first = getattr(node, "lineno", 0)
        last = getattr(node, "end_lineno", first) if whole else first
        self._found.append(Statement(*form, first, last, getattr(self._node, "lineno", 0)))

    def _joined(self, label: str, *parts: _Form, any_order: bool = False) -> _Form:
        shapes, outlines = [part.shape for part in parts], [part.outline for part in parts]
        if any_order:
            shapes.sort()
            outlines.sort()
        size = 1 + sum(part.size for part in parts)
        return _Form(self._shapes(label, *shapes), self._shapes(label, *outlines), size)

    def _form(self, node: object) -> _Form:
        match node:
            case ast.Name(id=name):
                if name in self._inlined:
                    return self._inlined[name]
                if name in self._roles or name in self._stores:
                    return _Form(self._roles.get(name, self._variable), self._variable)
                return _Form(*[self._shapes("name", name)] * 2)
            case ast.Constant(value=value):
                return self._joined(repr(value))
            case ast.Compare(ops=[_]) | ast.UnaryOp(op=ast.Not()):
                return self._test(*positive(node))
            case ast.BoolOp(op=op, values=values):
                return self._joined(type(op).__name__, *map(self._form, values), any_order=True)
            case ast.BinOp(left=left, op=op, right=right):
                sides = self._form(left), self._form(right)
                return self._joined(
                    type(op).__name__, *sides, any_order=isinstance(op, ast.Add | ast.Mult)
                )
            case ast.Call(func=ast.Name(id="range"), args=[ast.Constant(value=0), stop]):
                return self._form(ast.Call(ast.Name("range"), [stop], []))
            case ast.Call(func=ast.Name(id=name), args=[], keywords=[]) if name in _EMPTY:
                return self._joined(_EMPTY[name])
            case ast.List(elts=[]) | ast.Tuple(elts=[]) | ast.Dict(keys=[]):
                return self._joined(type(node).__name__)
            case ast.arg():
                return _Form(self._variable, self._variable)
            case ast.Lambda(args=parameters, body=body):
                for parameter in parameters.args:
                    self._roles.setdefault(parameter.arg, self._variable)
                return self._joined("lambda", self._form(body))
            case ast.AST():
                return self._joined(type(node).__name__, *map(self._form, _children(node)))
            case list():
                several = self._joined("several", *map(self._form, node))
                return several._replace(size=several.size - 1)
        return self._joined(repr(node))

    def _test(self, test: ast.expr, negated: bool) -> _Form:
        match test:
            case ast.Compare(left, [ast.Eq()], [ast.List([]) | ast.Tuple([])]):
                length = ast.Call(ast.Name("len"), [left], [])
                form = self._form(ast.Compare(length, [ast.Eq()], [ast.Constant(0)]))
            case ast.Compare(left, [ast.Gt()], [right]):
                form = self._joined("Lt", self._form(right), self._form(left))
            case ast.Compare(left, [op], [right]):
                sides = self._form(left), self._form(right)
                form = self._joined(type(op).__name__, *sides, any_order=isinstance(op, ast.Eq))
            case _:
                form = self._form(test)
        return self._joined("not", form) if negated else form


def _children(node: ast.AST) -> Iterator[object]:
    is_expression = isinstance(node, ast.expr)
    for name in node._fields:
        if name not in _UNREAD or (is_expression and name in _BLOCKS):
            yield getattr(node, name, None)


def _ends_in_exit(body: Sequence[ast.stmt]) -> bool:
    return isinstance(body[-1], _EXITS)


def _is_idle(node: ast.AST) -> bool:
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_text or isinstance(node, ast.Pass | ast.Import | ast.ImportFrom)


def _is_container(value: ast.expr) -> bool:
    """Whether a variable with this value is likely to be changed in place."""
    is_empty = isinstance(value, ast.Call) and not value.args
    return is_empty or isinstance(value, ast.List | ast.Dict | ast.Set)
