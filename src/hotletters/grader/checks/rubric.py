"""An assignment's checks before anything is graded: their names, tags, points and order."""

from dataclasses import dataclass
from fractions import Fraction

from hotletters.common.errors import BadInput
from hotletters.grader.assignment.settings import Settings
from hotletters.grader.report import Check

Key = tuple[str, ...]
"""A tag, then whatever tells checks with that tag apart."""


@dataclass(frozen=True)
class Options:
    """`out_of` rescales all points. `visible_only` leaves out the generated cases.

    `locate` searches wrong code for the lines at fault. It never changes a grade.
    """

    out_of: Fraction | None = None
    visible_only: bool = False
    locate: bool = True

    def __post_init__(self) -> None:
        if self.out_of is not None and self.out_of <= 0:
            raise BadInput(f"The total must be more than 0 points, not {self.out_of}.")


def rubric(settings: Settings, options: Options) -> dict[Key, Check]:
    lines = [*_on_files(settings), *_on_functions(settings), *_on_tests(settings)]
    total = sum(points for _, _, points in lines)
    if not total:
        raise BadInput("The assignment is worth no points. Give some in its assignment.toml.")
    scale = Fraction(options.out_of or total) / total
    return {key: Check(name, key[0], points * scale) for key, name, points in lines}


_Line = tuple[Key, str, Fraction]


def _on_files(settings: Settings) -> list[_Line]:
    lines: list[_Line] = [(("files",), "Required files", Fraction(0))]
    if header := settings.header:
        lines += [(("header", n), f"{n}: header", header.points) for n in settings.required]
    if lint := settings.lint:
        lines += [(("lint", n), f"{n}: ruff check", lint.points) for n in settings.required]
    if settings.banned:
        lines.append((("allowed",), f"{settings.file}: only allowed Python", Fraction(0)))
    return lines


def _on_functions(settings: Settings) -> list[_Line]:
    lines: list[_Line] = []
    for name, function in settings.functions.items():
        for row in function.rows:
            lines.append((("behaviour", name, row.kind), f"{name}: {row.kind}", row.points))
        for callee, points in function.calls.items():
            lines.append((("calls", name, callee), f"{name} calls {callee}", points))
    return lines


def _on_tests(settings: Settings) -> list[_Line]:
    if not settings.tests:
        return []
    points = settings.tests.points
    lines: list[_Line] = [
        (("asserts", name), f"{name}: at least {least} assert{'s' * (least > 1)}", points.asserts)
        for name, least in settings.tests.asserts.items()
    ]
    return [
        *lines,
        (("tests-pass",), f"Your tests pass on a correct {settings.file}", points.passing),
        (("tests-reject-nonsense",), "Your tests fail on nonsense", points.nonsense),
        (("tests-catch-bugs",), "Your tests catch planted bugs", points.bugs),
    ]
