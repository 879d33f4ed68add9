"""What can be told from a file's syntax tree, without running it."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping

from hotletters.common.phrases import counted
from hotletters.grader.outcomes import Source, clipped
from hotletters.grader.settings import Banned

MAX_LISTED = 20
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


class Unreadable(Exception):
    """The file is not Python. The message is feedback."""


def parse(source: Source) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # Compiling finds more errors than parsing, and refuses a tree too deep to build.
            compile(source.text, source.name, "exec", dont_inherit=True)
            return ast.parse(source.text, source.name)
    except SyntaxError as error:
        opening = f"Python cannot read {source.name}: {clipped(error.msg)}."
        raise Unreadable("\n".join([opening, *source.at(error.lineno or 0)])) from error
    except ValueError as error:
        raise Unreadable(f"{source.name} is not a text file. Save it as plain text.") from error
    except (RecursionError, MemoryError) as error:
        raise Unreadable(f"Python cannot read {source.name}: it is nested too deeply.") from error


def header_problems(source: Source, placeholders: Mapping[str, str]) -> list[str]:
    docstring = _opening_docstring(source.text)
    if docstring is None:
        lines = " and ".join(f"`{label}:`" for label in placeholders)
        return [f"{source.name} must begin with a docstring that has the lines {lines}."]
    problems = []
    for label, placeholder in placeholders.items():
        values = _values(docstring, label, placeholders)
        if not values:
            problems.append(f"The docstring of {source.name} has no `{label}:` line. Put it back.")
        elif any(_words(placeholder) in _words(value) for value in values):
            problems.append(f"{source.name} still says `{label}: {placeholder}`. Fill it in.")
        elif not any(_words(value).strip() for value in values):
            problems.append(f"The `{label}:` line of {source.name} is blank. Fill it in.")
    return problems


def _values(docstring: str, label: str, labels: Iterable[str]) -> list[str]:
    """A label may share its line with another, and its value may be on the line below."""
    any_label = rf"(?:{'|'.join(map(re.escape, labels))})(?:s|\(s\))?[ \t]*:"
    text = re.sub(rf"(?i)(?<=[,;|]|[ \t])(?={any_label})", "\n", docstring)
    below = rf"(?:[ \t]*\n[ \t]+(?=\S)(?!{any_label}))?"
    return re.findall(rf"(?im)^[^\w\n]*{re.escape(label)}(?:s|\(s\))?[ \t]*:{below}(.*)$", text)


def _words(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])


def _opening_docstring(text: str) -> str | None:
    """Read from the text, so that a syntax error further down does not cost these points too."""
    opening = re.match(r"""(?:[ \t\f]*(?:#.*)?\n)*[rRuU]?("{3}|'{3})((?s:.*?))\1""", text)
    return opening[2] if opening else None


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


def assert_problems(source: Source, tree: ast.Module, test: str, least: int) -> list[str]:
    named = _functions(tree, test)
    if not named:
        return [f"{source.name} has no function named {test}."]
    function = max(named, key=lambda node: node.lineno)  # a later definition replaces the others
    for outer in _functions(tree):
        if outer is not function and outer.lineno < function.lineno <= (outer.end_lineno or 0):
            inside = f"{test} is indented inside {outer.name}, so pytest never runs it"
            return [f"{source.name}, line {function.lineno}: {inside}."]
    count = sum(isinstance(node, ast.Assert) for node in ast.walk(function))
    if count >= least:
        return []
    has = counted(count, "assert statement")
    return [f"{source.name}, line {function.lineno}: {test} has {has}, and needs {least}."]


def asserts_nothing(tree: ast.Module, test: str) -> bool:
    """Whether this test, named as pytest names it, has no assert of any style."""
    name = test.partition("[")[0].rpartition("::")[2]
    return not any(
        isinstance(node, ast.Assert) or getattr(node, "attr", "").startswith(("assert", "raises"))
        for function in _functions(tree, name)
        for node in ast.walk(function)
    )


def _functions(tree: ast.Module, name: str | None = None) -> list[ast.FunctionDef]:
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    return [function for function in functions if name in (None, function.name)]


def shortened(problems: list[str], most: int = MAX_LISTED) -> list[str]:
    more = len(problems) - most
    return [*problems[:most], f"… and {more:,} more."] if more > 0 else problems
