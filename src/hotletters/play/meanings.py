"""What an answer means: as its own list says, or for an English word, as WordNet does."""

import re
from functools import lru_cache

from hotletters.play.vocabulary import is_english
from hotletters.rules.letters import unaccented
from hotletters.store import lists
from hotletters.store.database import Database
from hotletters.words import glosses
from hotletters.words.own_list import OwnList

_GAP = "…"
_SHORTEST_STEM = 4


def meaning(database: Database, answer: str, own_list: str | None) -> str | None:
    """A short meaning of `answer`, which was dealt from the list with that digest, or from ours."""
    if own_list is None:
        return glosses.gloss(answer)
    own, in_english = _of_list(database, own_list)
    # Spanish "pan" is no cooking pot.
    return own.meanings.get(answer) or (glosses.gloss(answer) if in_english else None)


def spelling(database: Database, answer: str, own_list: str | None) -> str:
    """The answer as its list wrote it, with the accents that did not count in the game."""
    return _of_list(database, own_list)[0].spellings.get(answer, answer) if own_list else answer


def clue(database: Database, answer: str, own_list: str | None) -> str | None:
    """The meaning, with a gap for each word that would give the answer away."""
    text = meaning(database, answer, own_list)
    hidden = text and without_answer(text, answer)
    return hidden if hidden and any(map(str.isalpha, hidden)) else None


def without_answer(text: str, answer: str) -> str:
    """Put a gap for the answer, for words that hold it, and for words with its stem.

    >>> without_answer("A baker bakes in a BAKERY, at daybreak.", "baker")
    'A … … in a …, at daybreak.'
    """
    plain = unaccented(answer)
    stem = plain[: max(_SHORTEST_STEM, len(plain) - 3)]

    def hide(found: re.Match[str]) -> str:
        word = unaccented(found[0])
        telling = plain in word or word.startswith(stem) or (word[2:] and plain.startswith(word))
        return _GAP if telling else found[0]

    return re.sub(r"[^\s.,;:!?()\"'’/-]+", hide, text)


@lru_cache(maxsize=16)
def _of_list(database: Database, digest: str) -> tuple[OwnList, bool]:
    own = lists.load(database, digest)
    return own, is_english(own.words)
