"""The docstring that a file opens with, and the lines that a student fills in there."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from hotletters.grader.assignment.settings import Section, Settings, section
from hotletters.grader.checks.kinds import Kind
from hotletters.grader.report import Check
from hotletters.grader.running.grading import Grading
from hotletters.grader.running.source import Source


@section("header")
class Header(Section, frozen=True):
    points: Fraction
    placeholders: Annotated[dict[str, str], Meta(min_length=1)]


def rows(settings: Settings) -> Iterator[Check]:
    if header := settings.section(Header):
        for name in settings.required:
            yield Check(f"{name}: header", "header", header.points)


def judge(grading: Grading, blanks: Sequence[Check]) -> Iterator[Check]:
    header = grading.settings.section(Header)
    assert header
    for name, blank in zip(grading.settings.required, blanks, strict=True):
        yield blank.judged(header_problems(grading.sources[name], header.placeholders))


KIND = Kind(rows, judge)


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
