"""The words of one game: which could be the answer, which may be guessed, and their keyboard."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from hotletters.rules.letters import fold, letters, unaccented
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
    meanings: Mapping[str, str] = field(default_factory=dict)
    """Those that an own list gives, by word."""
    ignore_accents: bool = False

    def as_played(self, guess: str) -> str:
        """Spell a guess as this game stores it."""
        return (unaccented if self.ignore_accents else fold)(guess.strip())


def vocabulary_of(database: Database, saved: SavedGame) -> Vocabulary:
    answer, length = saved.game.answer, saved.game.length
    if saved.own_list:
        try:
            return _own(database, saved.own_list, length)
        except LookupError:  # Its link has gone, or the game was imported.
            return Vocabulary((), None, ())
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
    own = lists.load(database, digest)
    if not own.words:
        raise LookupError(digest)  # Raised so that it is not cached: the list may yet be stored.
    answers = tuple(word for word in own.words if len(letters(word)) == length)
    in_english = bool(english.accepted(length)) and is_english(own.words)
    accepted: frozenset[str] | None
    if in_english:
        accepted = english.accepted(length).union(answers)
    else:
        accepted = frozenset(answers) if len(answers) >= DICTIONARY_SIZE else None
    meanings = {word: own.meanings[word] for word in answers if word in own.meanings}
    keyboard = keyboard_for(own.words)
    return Vocabulary(answers, accepted, keyboard, in_english, meanings, own.ignore_accents)


def is_english(words: tuple[str, ...]) -> bool:
    """Tell whether most of a list is English. It may hold names, and languages share words."""
    checkable = [word for word in words if len(word) <= english.LENGTHS[-1]]
    known = sum(word in english.accepted(len(word)) for word in checkable)
    return known > 0.7 * len(checkable)
