"""Graded hints and the review of a game in play.

Taking a hint is a stored move. Working one out is slow and needs no database, so a front end
does that wherever it will not hold up play.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from hotletters.common.errors import BadInput
from hotletters.play import classic
from hotletters.play.giveaways import Giveaway, giveaways
from hotletters.play.player import Player
from hotletters.play.vocabulary import vocabulary_of
from hotletters.rules.classic import Game
from hotletters.rules.letters import letters
from hotletters.store import classic as games
from hotletters.store.classic import SavedGame
from hotletters.words import english

if TYPE_CHECKING:
    from hotletters.solver import Coach, Hint, Review

LEVELS = 3
"""How many words remain, then a letter, then the best guess."""

_LETTER_LEVEL = 2
_NO_LIST = "This word is from no list that the coach knows"


@dataclass(frozen=True)
class Briefing:
    """All that the coach needs to know of a game. It can be sent to another process."""

    game: Game
    hints: tuple[int, ...]
    """For each hint taken, how many guesses had been made."""
    answers: tuple[str, ...]
    """Empty when the coach has no list for this game."""
    english_guesses: bool

    @property
    def level(self) -> int:
        return hint_level(self)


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


def hint_level(saved: SavedGame | Briefing) -> int:
    """How many hints have been taken since the last guess."""
    return saved.hints.count(len(saved.game.guesses))


def briefing(player: Player, saved: SavedGame) -> Briefing:
    vocabulary = vocabulary_of(player.database, saved)
    return Briefing(saved.game, saved.hints, vocabulary.answers, vocabulary.english)


def hints(brief: Briefing, threads: int | None = None) -> list[str]:
    """A sentence for each hint taken since the last guess."""
    from hotletters.solver import has_kernel, sentences

    game, level = brief.game, brief.level
    turns = [turn for turn in sorted(set(brief.hints)) if brief.hints.count(turn) >= _LETTER_LEVEL]
    given = giveaways(game, turns)
    new = given[-1:] if level >= _LETTER_LEVEL else []
    if not (answers := _possible_answers(brief)):
        uncounted = f"{_NO_LIST}, so it cannot count the words that remain."
        return [uncounted, *map(str, new), f"{_NO_LIST}, so it has no best guess."][:level]

    def asked(facts: list[Giveaway], count: int) -> "Hint":
        coach = _coach(answers, brief.english_guesses, tuple(facts))
        return coach.hint(game.rows, mode=game.mode, tries=game.tries, threads=threads, count=count)

    told = [sentences.remaining_sentence(asked(given[: len(given) - len(new)], 0)), *map(str, new)]
    if level < LEVELS:
        return told
    best = sentences.best_sentence(asked(given, 1))
    return [*told, best if has_kernel() else f"{best} {sentences.KERNEL_NOTE}"]


def review(brief: Briefing, threads: int | None = None) -> "Review":
    if not brief.game.over:
        raise BadInput("The review comes when the game is over.")
    if not brief.answers:
        raise BadInput(f"{_NO_LIST}, so it cannot review the game.")
    return _coach(brief.answers, brief.english_guesses, ()).review(brief.game, threads=threads)


def english_coach(length: int) -> "Coach":
    return _coach(english.answers(length), True, ())


def _possible_answers(brief: Briefing) -> tuple[str, ...]:
    """A chosen word may be any accepted one, and hints that left it out would mislead."""
    if not brief.answers or brief.game.answer in brief.answers:
        return brief.answers
    if brief.game.answer in english.offensive():
        return ()
    return tuple(sorted(english.accepted(brief.game.length) - english.offensive()))


@lru_cache(maxsize=16)
def _coach(answers: tuple[str, ...], english_guesses: bool, facts: tuple[Giveaway, ...]) -> "Coach":
    from hotletters.solver import Coach

    length = len(letters(answers[0]))
    ours = english.guesses(length) if english_guesses and length in english.LENGTHS else ()
    if not facts:
        return Coach(answers, ours)
    possible = [word for word in answers if all(fact.allows(word) for fact in facts)]
    return Coach(possible, (*answers, *ours))
