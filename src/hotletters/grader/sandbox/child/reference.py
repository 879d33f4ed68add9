"""Answer calls as the solution would, or as one of its planted bugs would.

Students' tests choose the arguments, so even the teacher's code runs where it can be stopped.
No student's code ever runs in this process.
"""

from collections.abc import Callable
from typing import Any

from . import console
from .link import Link
from .plain import RETURNED, Outcome, pack, unpack


def run(link: Link, job: dict[str, Any]) -> None:
    console.prepare()
    versions: dict[str, dict[str, Any]] = {}
    while True:
        version, calls = link.receive()
        try:
            if version not in versions:
                versions[version] = _load(job["versions"][version])
            functions = [versions[version][name] for name, _, _ in calls]
        except BaseException as error:
            link.send("broken", f"{type(error).__name__}: {error}")
        else:
            link.send("outcomes", [_call(f, *c[1:]) for f, c in zip(functions, calls, strict=True)])


def _load(files: list[tuple[str, str]]) -> dict[str, Any]:
    """Later files replace the functions of earlier ones, also for the functions that call them."""
    namespace: dict[str, Any] = {"__name__": "builtins"}
    for name, source in files:
        exec(compile(source, name, "exec", dont_inherit=True), namespace)
    return namespace


def _call(function: Callable[..., object], arguments: Any, keywords: Any) -> Outcome:
    try:
        named = {name: unpack(value) for name, value in keywords.items()}
        return [RETURNED, pack(function(*map(unpack, arguments), **named))]
    except BaseException as error:
        return console.raised(error, "")
