import click

from hotletters.cli import game_options


@click.command("play")
@click.option("--word", help="Play this word.")
@click.option("--random", is_flag=True, help="Play a random word.")
@click.option("--date", metavar="YYYY-MM-DD", help="Play a past puzzle.")
@click.option("--challenge", metavar="CODE", help="Play a friend's challenge.")
@click.option("--length", type=int, help="How many letters; 4 to 8 in English.  [default: 5]")
@game_options.tries
@game_options.hard
@game_options.strict
@click.option("--easy", is_flag=True, help="Deal only the commonest words.")
@click.option("--words", metavar="FILE", help="Deal from your own list, in any alphabet.")
@game_options.plain
@game_options.colours
def command(
    word: str | None,
    random: bool,
    date: str | None,
    challenge: str | None,
    length: int | None,
    tries: int | None,
    hard: bool,
    strict: bool,
    easy: bool,
    words: str | None,
    plain: bool,
    colours: str | None,
) -> None:
    """Play the classic game: today's puzzle, unless you choose another.

    A game that was left unfinished goes on where it stopped.
    """
    from hotletters.play import challenges
    from hotletters.play.local import LocalGames
    from hotletters.play.setup import Setup, parse_day
    from hotletters.terminal.classic_session import ClassicSession

    if sum((word is not None, random, date is not None, challenge is not None)) > 1:
        raise click.UsageError("Choose just one of --word, --random, --date and --challenge.")
    mode = game_options.chosen_mode(hard, strict)
    if challenge is not None:
        sent = challenges.decode(challenge)
        word, tries, mode = sent.word, sent.tries if tries is None else tries, mode or sent.mode
    own, notes = _own_list(words) if words is not None else ((), [])
    day = None if date is None else parse_day(date)
    setup = Setup(day, random, word, length, tries, mode, easy, own)
    game_options.remember_colours(colours)
    with LocalGames() as local:
        session = ClassicSession(local, setup)
        local.add_warnings(notes)
        if game_options.full_screen(plain):
            from hotletters.terminal.fullscreen import play
        else:
            from hotletters.terminal.plain import play
        play(session)


def _own_list(path: str) -> tuple[tuple[str, ...], list[str]]:
    from hotletters.words.own import read_list

    found = read_list(path)
    return found.words, found.report()
