"""Graded hints and the review of a game in play.

Taking a hint is a stored move. Working one out is slow and needs no database, so a front end
does that wherever it will not hold up play.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from hotletters.play import classic
from hotletters.play.player import Player
from hotletters.play.vocabulary import vocabulary_of
from hotletters.rules.classic import Game
from hotletters.rules.errors import BadInput
from hotletters.rules.knowledge import Knowledge
from hotletters.rules.letters import capitals, letters
from hotletters.rules.phrases import copies, spots
from hotletters.store import classic as games
from hotletters.store.classic import SavedGame
from hotletters.words import english

if TYPE_CHECKING:
    from hotletters.solver import Coach, Review

LEVELS = 3
"""How many words remain, then a letter, then the best guess."""

_NO_LIST = "This word is from no list that the coach knows"


@dataclass(frozen=True)
class Briefing:
    """All that the coach needs to know of a game. It can be sent to another process."""

    game: Game
    level: int
    """How many hints have been taken since the last guess."""
    answers: tuple[str, ...]
    """Empty when the coach has no list for this game."""
    english_guesses: bool


def take_hint(player: Player, game_id: str, level: int | None = None) -> SavedGame:
    """Mark the next hint as taken. With `level`, only as that one, so a repeat takes no more."""
    with player.database.transaction():
        saved = classic.load(player, game_id)
        if saved.game.over:
            raise BadInput("This game is over, so there is nothing to hint at. Try the review.")
        if hint_level(saved) < min(level or LEVELS, LEVELS):
            saved = replace(saved, hints=(*saved.hints, len(saved.game.guesses)))
            games.save(player.database, player.name, saved)
    return saved


def hint_level(saved: SavedGame) -> int:
    return saved.hints.count(len(saved.game.guesses))


def briefing(player: Player, saved: SavedGame) -> Briefing:
    vocabulary = vocabulary_of(player.database, saved)
    return Briefing(saved.game, hint_level(saved), vocabulary.answers, vocabulary.english)


def hints(brief: Briefing, threads: int | None = None) -> list[str]:
    """A sentence for each hint taken since the last guess."""
    from hotletters.solver import sentences

    game, answers = brief.game, _possible_answers(brief)
    if not answers:
        told = [f"{_NO_LIST}, so it cannot count the words that remain.", _letter(game)]
        return [*told, f"{_NO_LIST}, so it has no best guess."][: brief.level]
    hint = _coach(answers, brief.english_guesses).hint(
        game.rows,
        mode=game.mode,
        tries=game.tries,
        threads=threads,
        count=int(brief.level == LEVELS),
    )
    told = [sentences.remaining_sentence(hint), _letter(game), sentences.best_sentence(hint)]
    return told[: brief.level]


def review(brief: Briefing, threads: int | None = None) -> "Review":
    if not brief.game.over:
        raise BadInput("The review comes when the game is over.")
    if not brief.answers:
        raise BadInput(f"{_NO_LIST}, so it cannot review the game.")
    return _coach(brief.answers, brief.english_guesses).review(brief.game, threads=threads)


def english_coach(length: int) -> "Coach":
    return _coach(english.answers(length), True)


def _possible_answers(brief: Briefing) -> tuple[str, ...]:
    """A chosen word may be any accepted one, and hints that left it out would mislead."""
    if not brief.answers or brief.game.answer in brief.answers:
        return brief.answers
    if brief.game.answer in english.offensive():
        return ()
    return tuple(sorted(english.accepted(brief.game.length) - english.offensive()))


def _letter(game: Game) -> str:
    """Something that the tiles have not shown yet."""
    known, answer = Knowledge.of(game.rows), letters(game.answer)
    for letter in sorted(set(answer)):
        if answer.count(letter) > (found := known.at_least[letter]):
            name = capitals(letter)
            what = f"at least {copies(found + 1, name)}" if found else f"the letter {name}"
            return f"The answer has {what}."
    unplaced = [spot for spot in range(game.length) if spot not in known.placed]
    if not unplaced:
        return "Every letter has been on fire. Put them together."
    return f"{spots(unplaced[:1]).capitalize()} is {capitals(answer[unplaced[0]])}."


@lru_cache(maxsize=8)
def _coach(answers: tuple[str, ...], english_guesses: bool) -> "Coach":
    from hotletters.solver import Coach

    length = len(letters(answers[0]))
    if english_guesses and length in english.LENGTHS:
        return Coach(answers, english.guesses(length))
    return Coach(answers)
