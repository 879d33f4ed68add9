"""The words of one game: which could be the answer, which may be guessed, and their keyboard."""

from dataclasses import dataclass
from functools import lru_cache

from hotletters.rules.letters import letters
from hotletters.store import lists
from hotletters.store.classic import SavedGame
from hotletters.store.database import Database
from hotletters.words import english
from hotletters.words.keyboards import Keyboard, keyboard_for

DICTIONARY_SIZE = 1000
"""With this many words of a length, an own list is enough of a dictionary to judge guesses."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    answers: tuple[str, ...]
    """Empty when a chosen word belongs to no list."""
    accepted: frozenset[str] | None
    """`None` when any letters will do."""
    keyboard: Keyboard
    english: bool = False
    """Whether our English guesses are among the accepted words."""


def vocabulary_of(database: Database, saved: SavedGame) -> Vocabulary:
    answer, length = saved.game.answer, saved.game.length
    if saved.own_list:
        return _own(database, saved.own_list, length)
    if answer not in english.accepted(length):
        return Vocabulary((), None, keyboard_for([answer], secret=True))
    return _english(length, saved.easy)


@lru_cache
def _english(length: int, easy: bool) -> Vocabulary:
    if length in english.LENGTHS:
        answers = english.answers(length, easy)
    else:
        answers = tuple(word for word in english.short_words() if len(word) == length)
    return Vocabulary(answers, english.accepted(length), keyboard_for(["a"]), english=True)


@lru_cache(maxsize=64)
def _own(database: Database, digest: str, length: int) -> Vocabulary:
    words = lists.load(database, digest)
    answers = tuple(word for word in words if len(letters(word)) == length)
    keyboard = keyboard_for(words)
    if english.accepted(length) and is_english(words):
        return Vocabulary(answers, english.accepted(length).union(answers), keyboard, english=True)
    accepted = frozenset(answers) if len(answers) >= DICTIONARY_SIZE else None
    return Vocabulary(answers, accepted, keyboard)


def is_english(words: tuple[str, ...]) -> bool:
    """Most of it, that is: a spelling list may hold names, and other languages share some words."""
    checkable = [word for word in words if len(word) <= english.LENGTHS[-1]]
    known = sum(word in english.accepted(len(word)) for word in checkable)
    return known > 0.7 * len(checkable)
