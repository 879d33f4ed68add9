"""Moving finished games between machines, or between the terminal and the site."""

from datetime import date
from functools import reduce
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from hotletters.common.decoding import decode
from hotletters.common.errors import BadInput
from hotletters.play.lite import MAX_GUESSES, checked_game
from hotletters.play.player import Player
from hotletters.play.setup import TRIES, Setup
from hotletters.rules.classic import Game
from hotletters.rules.lite import LiteGame, game_over
from hotletters.rules.modes import Mode
from hotletters.store import classic, lite
from hotletters.store.classic import SavedGame, Source
from hotletters.store.lite import SavedLite

FORMAT = 1
MAX_BYTES = 20_000_000
_KIND = "hotletters-games"

_Text = Annotated[str, Meta(max_length=200)]
_Time = Annotated[float, Meta(ge=0, le=1e12)]


class _Classic(Struct):
    id: _Text
    puzzle: _Text
    started: _Time
    source: Source
    day: date | None
    easy: bool
    own_list: _Text | None
    answer: _Text
    tries: int
    mode: Mode
    guesses: Annotated[tuple[_Text, ...], Meta(max_length=TRIES[-1])]
    hints: Annotated[tuple[int, ...], Meta(max_length=3 * TRIES[-1])]
    given_up: bool = False


class _Lite(Struct):
    id: _Text
    started: _Time
    secret: _Text
    guesses: Annotated[tuple[_Text, ...], Meta(max_length=MAX_GUESSES + 1)]
    given_up: bool = False


class _Header(Struct):
    kind: str
    format: int


class _Export(_Header):
    classic: list[_Classic]
    lite: list[_Lite]


class Games(NamedTuple):
    classic: list[SavedGame]
    lite: list[SavedLite]

    @property
    def size(self) -> int:
        return len(self.classic) + len(self.lite)


def export(player: Player) -> bytes:
    """The finished games as JSON. Unfinished ones stay behind, with their answers."""
    contents = _Export(
        _KIND,
        FORMAT,
        [_entry(saved) for saved in classic.finished(player.database, player.name)],
        [
            _Lite(
                saved.id, saved.started, saved.game.secret, saved.game.guesses, saved.game.given_up
            )
            for saved in lite.of_player(player.database, player.name, over=True)
        ],
    )
    return msgspec.json.format(msgspec.json.encode(contents), indent=1) + b"\n"


def read(data: bytes) -> Games:
    """Check an export, replaying every game. Raises `BadInput` unless all of it is sound."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"This file is larger than {MAX_BYTES // 10**6} MB, the most for an export.")
    text = decode(data)
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.kind == _KIND and header.format > FORMAT:
            raise BadInput("This export is from a newer Hot Letters. Upgrade to import it.")
        contents = msgspec.json.decode(text, type=_Export)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"This is not a Hot Letters export, or it is damaged: {error}.") from error
    if (contents.kind, contents.format) != (_KIND, FORMAT):
        raise BadInput("This is not a Hot Letters export. Make one with the export command.")
    try:
        return Games(
            list(map(_replayed, contents.classic)), list(map(_replayed_lite, contents.lite))
        )
    except BadInput as error:
        raise BadInput(
            f"The export holds an impossible game, so none was added. {error}"
        ) from error


def merge(player: Player, games: Games) -> int:
    """Add the games that the player does not have yet, and return how many they were."""
    with player.database.transaction():
        new = missing(player, games)
        for saved in new.classic:
            classic.save(player.database, player.name, saved)
        for saved_lite in new.lite:
            lite.save(player.database, player.name, saved_lite)
    return new.size


def missing(player: Player, games: Games) -> Games:
    """The games that the player does not have, each once."""
    database, name = player.database, player.name
    by_id = {saved.id: saved for saved in games.classic}
    lite_by_id = {saved.id: saved for saved in games.lite}
    return Games(
        [saved for key, saved in by_id.items() if not classic.load(database, name, key)],
        [saved for key, saved in lite_by_id.items() if not lite.load(database, name, key)],
    )


def _entry(saved: SavedGame) -> _Classic:
    game = saved.game
    return _Classic(
        *(saved.id, saved.puzzle, saved.started, saved.source, saved.day, saved.easy),
        *(saved.own_list, game.answer, game.tries, game.mode, game.guesses, saved.hints),
        game.given_up,
    )


def _replayed(entry: _Classic) -> SavedGame:
    Setup(word=entry.answer, tries=entry.tries)  # holds them to the limits of any other game
    game = reduce(Game.play, entry.guesses, Game(entry.answer, entry.tries, entry.mode))
    if entry.given_up:
        game = game.give_up()
    _check_over(game, entry.id)
    return SavedGame(
        *(entry.id, entry.puzzle, entry.started, entry.source, entry.day, entry.easy),
        *(entry.own_list, game, entry.hints),
    )


def _replayed_lite(entry: _Lite) -> SavedLite:
    game = LiteGame(checked_game(entry.secret).secret, entry.guesses)
    if entry.given_up:
        game = game.give_up()
    if any(game_over(turn.guess, game.secret, turn.score) for turn in game.history[:-1]):
        raise BadInput(f"Game {entry.id} goes on after its end.")
    _check_over(game, entry.id)
    return SavedLite(entry.id, entry.started, game)


def _check_over(game: Game | LiteGame, game_id: str) -> None:
    if not game.over:
        raise BadInput(f"Game {game_id} is not finished.")
