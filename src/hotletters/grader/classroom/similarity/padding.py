"""Taking out the code that does nothing, which is the easiest thing to add to a copy."""

import ast
from collections import Counter
from collections.abc import Collection, Sequence

from hotletters.grader.classroom.similarity.walking import nodes_of

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def remove_padding(tree: ast.Module, kept: Collection[str]) -> None:
    """`kept` names the functions that the assignment asks for."""
    last = {node.name: node for node in tree.body if isinstance(node, _FUNCTIONS)}
    called = set(kept)
    for node in tree.body:
        nodes = nodes_of(node)
        called.update(each.id for each in nodes if isinstance(each, ast.Name))
        if isinstance(node, _FUNCTIONS):
            node.body = _Function(nodes).trimmed(node.body)
    # Where nothing has its proper name, there is no telling which function is the work.
    needed = called if last.keys() & kept else last.keys()
    tree.body = [
        node
        for node in tree.body
        if not isinstance(node, _FUNCTIONS) or (node.name in needed and node is last[node.name])
    ]


class _Function:
    def __init__(self, nodes: Sequence[ast.AST]) -> None:
        names = [node for node in nodes if isinstance(node, ast.Name)]
        uses = Counter(name.id for name in names)
        stores = Counter(name.id for name in names if isinstance(name.ctx, ast.Store))
        self._answers = any(isinstance(node, ast.Return) and node.value for node in nodes)
        self._false = set()
        for node in nodes:
            match node:
                case ast.Assign([ast.Name(name)], ast.Constant(False)) if stores[name] == 1:
                    self._false.add(name)
                case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(same))) if name == same:
                    uses[name] -= 1
                case ast.Global(shared) | ast.Nonlocal(shared):
                    uses.update(shared)
        self._unread = {name for name in stores if uses[name] <= stores[name]} | self._false

    def trimmed(self, body: list[ast.stmt]) -> list[ast.stmt]:
        """A block that would be left empty keeps a `pass`."""
        left = []
        for node in body:
            for name in ("body", "orelse"):
                if block := getattr(node, name, None):
                    setattr(node, name, self.trimmed(block))
            if not self._is_padding(node):
                left.append(node)
            if isinstance(node, ast.Return):
                break
        return left or [ast.copy_location(ast.Pass(), body[0])]

    def _is_padding(self, node: ast.stmt) -> bool:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.Assert():
                return True
            case ast.Expr(ast.Call(ast.Name("print"))):
                return self._answers
            case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)):
                return name in self._unread
            case ast.If(test, body, []) | ast.While(test, body, []):
                return self._is_false(test) or isinstance(body[0], ast.Pass)
            case ast.For(body=[ast.Pass()], orelse=[]):
                return True
        return False

    def _is_false(self, test: ast.expr) -> bool:
        match test:
            case ast.Constant(value):
                return not value
            case ast.Name(name):
                return name in self._false
        return False
