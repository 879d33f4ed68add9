"""The options that every grading command takes."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])
MOST_POINTS = 1_000_000


class _Points(click.ParamType):
    name = "points"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        points = click.FLOAT.convert(value, param, ctx)
        if not 0 < points <= MOST_POINTS:
            self.fail(f"give a number above 0 and up to {MOST_POINTS:,}.", param, ctx)
        return Fraction(str(points))


def grading_options(command: _Command) -> _Command:
    """Adds the parameters `out_of: Fraction | None` and `visible_only: bool`."""
    out_of = click.option(
        "--out-of", type=_Points(), metavar="N", help="Rescale the points to a total of N."
    )
    visible_only = click.option(
        "--visible-only", is_flag=True, help="Try only the handout's cases, no generated ones."
    )
    return out_of(visible_only(command))
