import click

from hotletters.cli.score import show
from hotletters.rules.tiles import Row


@click.command("replay")
@click.argument("answer")
@click.argument("guesses", metavar="GUESS...", nargs=-1, required=True)
@click.option("--explain", is_flag=True, help="Give the reason for each tile.")
def command(answer: str, guesses: tuple[str, ...], explain: bool) -> None:
    """Print the tiles for each GUESS against ANSWER."""
    # Score them all first, so that a bad guess leaves no half-printed replay.
    rows = [Row.of(guess, answer) for guess in guesses]
    for number, row in enumerate(rows, 1):
        show(row, explain=explain, prefix=f"Guess {number}: ")
