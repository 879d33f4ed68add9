"""A student's file, and its syntax tree."""

import ast
import warnings
from dataclasses import dataclass

from hotletters.grader.report.wording import clipped


@dataclass(frozen=True)
class Source:
    """A student's file."""

    name: str
    text: str
    unreadable: str = ""
    """Feedback that says why the file cannot be Python, if that is known from its bytes."""

    def at(self, line: int) -> list[str]:
        """A line of feedback that quotes this line, if there is such a line."""
        lines = self.text.split("\n")
        if not 0 < line <= len(lines):
            return []
        text = lines[line - 1].strip(" \t")
        return [f"  {self.name}, line {line}: {clipped(text, 120)}"]


class Unreadable(Exception):
    """The file is not Python. The message is feedback."""


def parse(source: Source) -> ast.Module:
    if source.unreadable:
        raise Unreadable(source.unreadable)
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
