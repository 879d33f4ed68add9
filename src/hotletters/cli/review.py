import click

from hotletters.cli import coach_options
from hotletters.cli.coach_options import Options, note_missing_kernel, show, show_json
from hotletters.common.errors import BadInput
from hotletters.common.phrases import counted
from hotletters.rules.classic import Game
from hotletters.rules.errors import GuessRefused


@click.command("review")
@click.argument("answer")
@click.argument("played", metavar="GUESS...", nargs=-1, required=True)
@coach_options.shared
@click.option("--seconds", default=3.0, show_default=True, help="The time allowed for proofs.")
def command(options: Options, answer: str, played: tuple[str, ...], seconds: float) -> None:
    """Judge each GUESS of a game against the best move, and tell skill from luck."""
    from dataclasses import asdict

    from hotletters.solver.sentences import review_lines

    game = _replayed(Game(answer.strip(), options.tries, options.mode), played)
    coach = options.coach(game.length)
    review = coach.review(game, seconds=seconds, threads=options.threads)
    if options.as_json:
        moves = [{"guess": m.row.guess, **asdict(m), "row": str(m.row)} for m in review.moves]
        totals = {"lost": review.lost, "luck": review.luck, "proven": review.proven}
        notes = {"widened": review.widened, "filtered": review.filtered}
        show_json({"answer": game.answer, "result": game.result, "moves": moves, **totals, **notes})
    else:
        show(review_lines(review))
    note_missing_kernel()


def _replayed(game: Game, played: tuple[str, ...]) -> Game:
    for number, guess in enumerate(played, 1):
        if game.won:
            raise BadInput(f"Guess {number - 1} won the game. Leave out the guesses after it.")
        if game.over:
            limit = counted(game.tries, "try", "tries")
            raise BadInput(f"There are {len(played):,} guesses, but only {limit}. Give --tries.")
        try:
            game = game.play(guess)
        except GuessRefused as refusal:
            raise BadInput(f"Guess {number}: {refusal}") from refusal
    return game
