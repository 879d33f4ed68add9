from typing import TYPE_CHECKING

import click

from hotletters.common.phrases import printable
from hotletters.rules.explain import reasons
from hotletters.rules.tiles import Row

if TYPE_CHECKING:
    from hotletters.rules.passes import Step


@click.command("score")
@click.argument("guess")
@click.argument("answer")
@click.option("--explain", is_flag=True, help="Give the reason for each tile.")
@click.option("--trace", is_flag=True, help="First work the rule's two passes, spot by spot.")
def command(guess: str, answer: str, explain: bool, trace: bool) -> None:
    """Print the tiles for GUESS against ANSWER.

    {x} is on fire, [x] is warm and (x) is cold.
    """
    if trace:
        from hotletters.rules.passes import passes

        worked = passes(guess, answer)
        _show_pass("First pass: count the leftovers", worked.counting)
        _show_pass("Second pass: deal the tiles", worked.dealing)
    show(Row.of(guess, answer), explain=explain)


def show(row: Row, *, explain: bool, prefix: str = "") -> None:
    click.echo(printable(f"{prefix}{row}"))
    if explain:
        for reason in reasons(row):
            click.echo(printable(f"  {reason}"))


def _show_pass(title: str, steps: tuple["Step", ...]) -> None:
    from rich.cells import cell_len, set_cell_size

    rows = [["spot", "guess", "answer", "tile", "leftovers", "why"]]
    for step in steps:
        counts = " ".join(f"{letter}:{count}" for letter, count in step.leftovers.items())
        cells = (str(step.spot + 1), step.guessed, step.wanted, step.tile, counts or "none")
        rows.append([printable(cell) for cell in (*cells, step.reason)])
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)
    click.echo("\n".join([title, *lines, ""]))
