"""Lite line by line. Any text is a guess, so there are no commands."""

from hotletters.common.errors import BadInput
from hotletters.play.lite import ending
from hotletters.terminal import wording
from hotletters.terminal.lines import agrees, ask, interactive, leaving_cleanly, say, warn
from hotletters.terminal.lite_sitting import LiteSitting
from hotletters.terminal.local import LocalGames


def play(local: LocalGames, sitting: LiteSitting | None) -> None:
    with leaving_cleanly(local):
        say("Hot Letters Lite.", wording.LITE_RULES)
        _play_one(sitting or _resumed(local) or _started(local))


def _resumed(local: LocalGames) -> LiteSitting | None:
    """A pipe is not asked: it resumes a game by giving the same secret."""
    sitting = LiteSitting.unfinished(local) if interactive() else None
    return sitting if sitting and agrees(f"{sitting.offer} Go on with it?") else None


def _started(local: LocalGames) -> LiteSitting:
    while True:
        secret = ask("Player one, type the secret (it is not shown):", hidden=True)
        try:
            return LiteSitting.start(local, secret, resume=not interactive())
        except BadInput as refusal:
            say(str(refusal))


def _play_one(sitting: LiteSitting) -> None:
    if sitting.game.guesses:
        say("Resumed.")
        _tell_history(sitting)
    while not sitting.game.over:
        try:
            # A person's stray Enter should not cost ten points.
            if (text := ask(sitting.prompt)) or not interactive():
                sitting.guess(text)
                _tell_history(sitting)
        except BadInput as refusal:
            say(str(refusal))
        warn(sitting.local.warnings())
    say(ending(sitting.game))


def _tell_history(sitting: LiteSitting) -> None:
    for number, turn in enumerate(sitting.game.history, 1):
        say(f"  {number}. {turn.guess}  {turn.slots}  {turn.score}")
