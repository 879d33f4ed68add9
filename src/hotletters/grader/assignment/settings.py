"""The shape of `assignment.toml`. `docs/assignments.md` describes each key."""

import sys
from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from hotletters.common.decoding import decode
from hotletters.common.errors import BadInput

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FORMAT = 1

Identifier = Annotated[str, Meta(pattern=r"^[^\W\d]\w*$")]
PythonFile = Annotated[str, Meta(pattern=r"^[^\W\d]\w*\.py$")]
Seconds = Annotated[float, Meta(gt=0, le=60)]


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Section(_Table, frozen=True):
    """A table of `assignment.toml` that belongs to one kind of check. See `section`."""


_Section = TypeVar("_Section", bound=Section)
_SECTIONS: dict[str, type[Section]] = {}


def section(key: str) -> Callable[[type[_Section]], type[_Section]]:
    """Decorates a `Section`, so that `assignment.toml` may hold it as the table `key`."""

    def register(shape: type[_Section]) -> type[_Section]:
        _SECTIONS[key] = shape
        return shape

    return register


class Row(_Table, frozen=True):
    """A kind of case: visible examples, and the generators in `cases.py` that make more."""

    kind: str
    points: Fraction
    examples: Annotated[tuple[list[Any], ...], Meta(min_length=1)]
    cases: tuple[Identifier, ...] = ()


class Function(_Table, frozen=True):
    rows: Annotated[tuple[Row, ...], Meta(min_length=1)]
    calls: dict[Identifier, Fraction] = {}
    ignore_case: bool = False
    fresh_result: bool = False
    snap: str = ""


class TestPoints(_Table, frozen=True):
    asserts: Fraction
    passing: Fraction
    nonsense: Fraction
    bugs: Fraction


class Tests(_Table, frozen=True):
    file: PythonFile
    points: TestPoints
    asserts: dict[Identifier, Annotated[int, Meta(ge=1)]] = {}


class Limits(_Table, frozen=True):
    call_seconds: Seconds = 1
    test_seconds: Seconds = 1
    total_seconds: Seconds = 5
    memory_mb: Annotated[int, Meta(ge=16)] = 256
    file_kb: Annotated[int, Meta(ge=1, le=1000)] = 100


class Settings(_Table, frozen=True):
    format: int
    title: str
    file: PythonFile
    functions: Annotated[dict[Identifier, Function], Meta(min_length=1)]
    seed: int = 0
    table: bool = False
    tests: Tests | None = None
    limits: Limits = Limits()
    python: Annotated[str, Meta(pattern=r"^(3\.[1-9]\d)?$")] = ""
    sections: dict[str, Any] = {}

    def section(self, shape: type[_Section]) -> _Section | None:
        """The settings of one kind of check, if the assignment has them."""
        return next((each for each in self.sections.values() if type(each) is shape), None)

    @property
    def sources(self) -> tuple[str, ...]:
        """The files that students write, apart from their tests."""
        return (self.file,)

    @property
    def required(self) -> tuple[str, ...]:
        return (*self.sources, self.tests.file) if self.tests else self.sources

    @property
    def takes_snap(self) -> bool:
        return all(function.snap for function in self.functions.values())


def parse(data: bytes) -> Settings:
    """Raises `BadInput` with the line or the key at fault."""
    try:
        table = tomllib.loads(decode(data))
        if table.get("format") != FORMAT:
            raise BadInput(f"it must say `format = {FORMAT}`, the only format this version reads")
        if "sections" in table:
            raise BadInput("Object contains unknown field `sections`")
        table["sections"] = {
            key: _section(key, table.pop(key)) for key in _SECTIONS if key in table
        }
        return _consistent(msgspec.convert(table, Settings, dec_hook=_points))
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, BadInput) as error:
        raise BadInput(f"assignment.toml cannot be used: {error}.") from error


def _section(key: str, table: object) -> Section:
    try:
        return msgspec.convert(table, _SECTIONS[key], dec_hook=_points)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$")
        raise BadInput(f"{problem} - at `$.{key}{place or '`'}") from error


def _points(_: type, value: object) -> Fraction:
    if type(value) not in (int, float) or Fraction(str(value)) < 0:
        raise ValueError("Expected a number of points, 0 or more")
    return Fraction(str(value))  # by its digits, so that 0.4 is exactly two fifths


def _consistent(settings: Settings) -> Settings:
    labelled = any(function.snap for function in settings.functions.values())
    if labelled and not settings.takes_snap:
        raise BadInput("give every function a `snap` label, or none")
    calls = any(function.calls for function in settings.functions.values())
    if labelled and (settings.sections or settings.tests or calls):
        raise BadInput("with `snap` labels, only the functions' rows can be graded")
    if len(set(settings.required)) < len(settings.required):
        raise BadInput("the tests need a file of their own")
    for name, function in settings.functions.items():
        if len({row.kind for row in function.rows}) < len(function.rows):
            raise BadInput(f"two rows of {name} have the same `kind`")
    return settings
