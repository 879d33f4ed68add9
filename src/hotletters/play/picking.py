"""A word list as it was read, for its author to check, and the words that they then picked."""

from collections.abc import Mapping
from dataclasses import dataclass

from hotletters.common.errors import BadInput
from hotletters.play.setup import checked_word
from hotletters.rules.letters import fold, is_word, letters, unaccented
from hotletters.words import own
from hotletters.words.own_list import LENGTHS, OwnList


@dataclass(frozen=True)
class Preview:
    words: dict[str, str]
    """Each word with its meaning, which may be empty."""
    left_out: dict[str, str]
    """Words that were skipped but could be played, such as a title, each with the reason."""
    sentences: list[str]
    """What was read from where, and what was not."""
    columns: tuple[str, ...]
    column: str | None
    encodings: tuple[str, ...]
    has_accents: bool


def preview(source: str | bytes, column: str | None, encoding: str | None) -> Preview:
    """Read pasted text or a file. A list with no word is no error: another column may have some."""
    try:
        if isinstance(source, str):
            found = own.parse_list(source, column)
        else:
            found = own.parse_file(source, column, encoding)
        verdict = []
    except own.NoWords as refusal:
        found, verdict = refusal.found, str(refusal).splitlines()[:1]
    words = {word: found.meanings.get(word, "") for word in found.words}
    skipped = {fold(skip.text): skip.reason for skip in found.skipped}
    sentences = [*verdict, *found.origin, found.encoding_doubt, *found.doubts, *found.report()]
    return Preview(
        words=words,
        left_out={
            text: why for text, why in skipped.items() if _playable(text) and text not in words
        },
        sentences=[sentence for sentence in sentences if sentence],
        columns=found.columns,
        column=found.column,
        encodings=found.encodings,
        has_accents=any(not word.isascii() and unaccented(word) != word for word in words),
    )


def picked(meanings: Mapping[str, str]) -> OwnList:
    """Make a list of exactly these words. Nothing is guessed, so none is taken for a heading."""
    if not meanings:
        raise BadInput("The list holds no word to play.")
    checked = {checked_word(word): own.shortened(meaning) for word, meaning in meanings.items()}
    return OwnList(tuple(checked), meanings={word: text for word, text in checked.items() if text})


def _playable(text: str) -> bool:
    return is_word(text) and len(letters(text)) in LENGTHS
