"""The game of Lite in front of the players. The plain and full-screen games share it."""

from hotletters.common.phrases import counted
from hotletters.play import lite
from hotletters.rules.lite import LiteGame
from hotletters.store import lite as lite_store
from hotletters.store.lite import SavedLite
from hotletters.terminal.local import LocalGames


class LiteSitting:
    def __init__(self, local: LocalGames, saved: SavedLite) -> None:
        self.local = local
        self.saved = saved

    @classmethod
    def start(cls, local: LocalGames, secret: str, *, resume: bool = True) -> "LiteSitting":
        return cls(local, local.attempt(lambda player: lite.start(player, secret, resume=resume)))

    @classmethod
    def unfinished(cls, local: LocalGames) -> "LiteSitting | None":
        saved = local.attempt(lite.unfinished)
        return cls(local, saved) if saved else None

    @property
    def game(self) -> LiteGame:
        return self.saved.game

    @property
    def prompt(self) -> str:
        game = self.game
        return f"The secret has {counted(game.length, 'letter')}. Score {game.score}. Your guess:"

    @property
    def offer(self) -> str:
        guesses = counted(len(self.game.guesses), "guess", "guesses")
        return f"An unfinished game is saved ({guesses}, score {self.game.score})."

    def guess(self, text: str) -> None:
        self.saved = self.local.attempt(
            lambda player: lite.guess(player, self.saved.id, text), self._restore
        )

    def _restore(self) -> None:
        lite_store.save(self.local.player.database, self.local.player.name, self.saved)
