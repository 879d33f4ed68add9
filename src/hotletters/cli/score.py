import click

from hotletters.common.phrases import printable
from hotletters.rules.explain import reasons
from hotletters.rules.tiles import Row


@click.command("score")
@click.argument("guess")
@click.argument("answer")
@click.option("--explain", is_flag=True, help="Give the reason for each tile.")
def command(guess: str, answer: str, explain: bool) -> None:
    """Print the tiles for GUESS against ANSWER.

    {x} is on fire, [x] is warm and (x) is cold.
    """
    show(Row.of(guess, answer), explain=explain)


def show(row: Row, *, explain: bool, prefix: str = "") -> None:
    click.echo(printable(f"{prefix}{row}"))
    if explain:
        for reason in reasons(row):
            click.echo(printable(f"  {reason}"))
