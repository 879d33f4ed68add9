"""The constructs, methods and functions that an assignment does not allow."""

import ast
from collections.abc import Iterator

from hotletters.grader.assignment.settings import Banned
from hotletters.grader.report.wording import shortened
from hotletters.grader.running.source import Source

_CONSTRUCTS: dict[type[ast.AST], tuple[str, str]] = {
    ast.While: ("while", "a while loop"),
    ast.For: ("for", "a for loop"),
    ast.Slice: ("slice", "a slice"),
    ast.ListComp: ("comprehension", "a list comprehension"),
    ast.SetComp: ("comprehension", "a set comprehension"),
    ast.DictComp: ("comprehension", "a dictionary comprehension"),
    ast.GeneratorExp: ("comprehension", "a generator expression"),
    ast.Lambda: ("lambda", "a lambda"),
    ast.Import: ("import", "an import"),
    ast.ImportFrom: ("import", "an import"),
    ast.ClassDef: ("class", "a class"),
    ast.Try: ("try", "a try statement"),
}
_DISGUISES = {"__import__": ("import", "an import"), "slice": ("slice", "a slice")}


def banned_uses(source: Source, tree: ast.Module, banned: Banned) -> list[str]:
    found = sorted(set(_banned(tree, banned)))
    problems = [f"{source.name}, line {line}: {what} is not allowed." for line, what in found]
    return shortened(problems)


def _banned(tree: ast.Module, banned: Banned) -> Iterator[tuple[int, str]]:
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    for node in ast.walk(tree):
        construct, what = _CONSTRUCTS.get(type(node), ("", ""))
        match node:
            case ast.Call(func=ast.Attribute(attr=name) as method) if name in banned.methods:
                yield method.end_lineno or method.lineno, f"the method .{name}()"
            case ast.Call(func=ast.Name(id=name)) if name in banned.functions and name not in own:
                yield node.lineno, f"the function {name}()"
            case ast.Call(func=ast.Name(id=name)) if name in _DISGUISES and name not in own:
                construct, what = _DISGUISES[name]
        if construct in banned.constructs and isinstance(node, ast.stmt | ast.expr):
            yield node.lineno, what
