"""Starting, resuming and playing Lite on one device."""

import unicodedata
from dataclasses import replace

from hotletters.common.errors import BadInput
from hotletters.play.player import NotFound, Player, is_repeat, new_id
from hotletters.rules.errors import GuessRefused
from hotletters.rules.letters import fold
from hotletters.rules.lite import LiteGame
from hotletters.store import lite as games
from hotletters.store.lite import SavedLite as SavedLite

MAX_CHARACTERS = 200
MAX_GUESSES = 200
"""A long secret lets wrong guesses earn points, so the score alone does not bound a game."""


def start(player: Player, secret: str, *, resume: bool = True) -> SavedLite:
    """A new game, or with `resume` the unfinished one that has this secret."""
    game = checked_game(secret)
    with player.database.transaction():
        saved = unfinished(player, secret) if resume else None
        if saved is None:
            saved = SavedLite(new_id(), player.now().timestamp(), game)
            player.claim(saved.id)
            games.save(player.database, player.name, saved)
    return saved


def unfinished(player: Player, secret: str | None = None) -> SavedLite | None:
    """The latest game that was left before its end, and is not open elsewhere."""
    saved_games = games.of_player(player.database, player.name, over=False)
    if secret is None:
        saved_games = saved_games[-1:]
    for saved in reversed(saved_games):
        if (secret is None or fold(secret) == fold(saved.game.secret)) and player.claim(saved.id):
            return saved
    return None


def load(player: Player, game_id: str) -> SavedLite:
    saved = games.load(player.database, player.name, game_id)
    if saved is None:
        raise NotFound("You have no such game. Start a new one.")
    return saved


def guess(player: Player, game_id: str, text: str, turn: int | None = None) -> SavedLite:
    """Play and store a guess. With `turn`, it is played only as that number, and only once."""
    with player.database.transaction():
        saved = load(player, game_id)
        saved = replace(saved, game=moved(saved.game, text, turn))
        games.save(player.database, player.name, saved)
    return saved


def restore(player: Player, saved: SavedLite) -> None:
    """Put a game in play into a database that stands in for one that failed."""
    games.save(player.database, player.name, saved)


def checked_game(secret: str) -> LiteGame:
    if fault := _fault(secret):
        raise BadInput(f"The secret {fault}. Choose another.")
    return LiteGame(secret)


def moved(game: LiteGame, text: str, turn: int | None) -> LiteGame:
    if fault := _fault(text):
        raise GuessRefused(f"The guess {fault}. It cost nothing.")
    if is_repeat(game.guesses, text, turn):
        return game
    if len(game.guesses) >= MAX_GUESSES and fold(text) != fold(game.secret):
        raise GuessRefused(f"A game holds {MAX_GUESSES:,} guesses. Only the secret can follow.")
    return game.play(text)


def _fault(text: str) -> str | None:
    if len(text) > MAX_CHARACTERS:
        return f"is longer than {MAX_CHARACTERS} characters"
    if any(unicodedata.category(char) == "Cs" for char in text):
        return "holds bytes that are not text"
    return None


def ending(game: LiteGame) -> str:
    """The last words of a game that is over."""
    if game.won:
        return f"Final score: {game.score}/100"
    return f"Out of points. The secret was: {game.secret}"
