"""Telling a student's work from a starter or a helper file that was handed in beside it."""

import ast

from hotletters.grader.assignment import Assignment
from hotletters.grader.running.source import Source, Unreadable, parse


def is_python_attempt(text: str, assignment: Assignment) -> bool:
    """Whether some required function is there, and is no longer as the starter has it."""
    wanted = assignment.settings.functions
    try:
        theirs = _bodies(text)
        starter = _bodies(assignment.text(f"starter/{assignment.settings.file}"))
    except (Unreadable, RecursionError):
        return any(f"def {name}" in text for name in wanted)
    return any(theirs[name] != starter.get(name) for name in wanted if name in theirs)


def is_snap_attempt(export: bytes, assignment: Assignment) -> bool:
    from hotletters.grader import snap

    try:
        project = snap.load(export)
    except snap.SnapError:
        return True
    blocks = (project.find(function.snap) for function in assignment.settings.functions.values())
    return any(block and not block.definition.is_empty for block in blocks)


def _bodies(text: str) -> dict[str, list[str]]:
    return {
        node.name: list(map(ast.dump, node.body))
        for node in parse(Source("", text)).body
        if isinstance(node, ast.FunctionDef)
    }
