"""The options that every grading command takes."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])
MOST_POINTS = 1_000_000


def _points(_: click.Context, __: click.Parameter, points: float | None) -> Fraction | None:
    if points is not None and not 0 < points <= MOST_POINTS:
        raise click.BadParameter(f"give a number above 0 and up to {MOST_POINTS:,}.")
    return None if points is None else Fraction(str(points))


def grading_options(command: _Command) -> _Command:
    """Adds the parameters `out_of: Fraction | None`, `visible_only: bool` and `locate: bool`."""
    out_of = click.option(
        "--out-of",
        type=float,
        callback=_points,
        metavar="N",
        help="Rescale the points to a total of N.",
    )
    visible_only = click.option(
        "--visible-only", is_flag=True, help="Try only the handout's cases, no generated ones."
    )
    no_locate = click.option(
        "--no-locate",
        "locate",
        is_flag=True,
        callback=lambda _, __, given: not given,
        help="Do not search wrong code for the lines at fault.",
    )
    return out_of(visible_only(no_locate(command)))
