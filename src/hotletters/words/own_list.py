"""A teacher's own word list, once it is read."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import compress

from hotletters.common.errors import BadInput
from hotletters.common.phrases import counted, listed, quoted
from hotletters.rules.letters import letters, unaccented

LENGTHS = range(2, 21)

_SHOWN = 5


@dataclass(frozen=True)
class Skipped:
    line: int
    text: str
    reason: str


@dataclass(frozen=True)
class OwnList:
    """Distinct lower-case words in the order given, what was left out, and how it was read."""

    words: tuple[str, ...]
    skipped: tuple[Skipped, ...] = ()
    meanings: Mapping[str, str] = field(default_factory=dict, hash=False)
    """By word, for the words that have one."""
    columns: tuple[str, ...] = ()
    """What `column` may be set to, if the list can be read in more than one way."""
    column: str | None = None
    """The one of `columns` that was read, unless several were."""
    origin: tuple[str, ...] = ()
    """Sentences that say which sheet and columns gave the words and meanings."""
    encodings: tuple[str, ...] = ()
    """If the encoding was guessed: that guess, and then the others to choose from."""
    encoding_doubt: str = ""
    """Sentences on that guess."""
    doubts: tuple[str, ...] = ()
    """Sentences on what else may have been misread."""
    ignore_accents: bool = False
    """The words have lost their accents, and so will the guesses."""
    spellings: Mapping[str, str] = field(default_factory=dict, hash=False)
    """How the list wrote each word that lost an accent."""

    def without_accents(self) -> "OwnList":
        """Give the list in which accents do not count."""
        words = tuple(dict.fromkeys(map(unaccented, self.words)))
        meanings = {unaccented(word): text for word, text in reversed([*self.meanings.items()])}
        first = {unaccented(word): word for word in reversed(self.with_accents().words)}
        spellings = {plain: word for plain, word in first.items() if plain != word}
        return replace(
            self, words=words, meanings=meanings, ignore_accents=True, spellings=spellings
        )

    def with_accents(self) -> "OwnList":
        """Give the list as it was written."""
        words = tuple(self.spellings.get(word, word) for word in self.words)
        meanings = {self.spellings.get(word, word): text for word, text in self.meanings.items()}
        return replace(self, words=words, meanings=meanings, ignore_accents=False, spellings={})

    @property
    def lengths(self) -> Counter[int]:
        return Counter(self._sizes())

    def _sizes(self) -> Iterator[int]:
        return map(len, self.words if "".join(self.words).isascii() else map(letters, self.words))

    def of_length(self, length: int) -> tuple[str, ...]:
        """The words of one length. Raises `BadInput` if there is none."""
        words = tuple(compress(self.words, map(length.__eq__, self._sizes())))
        if not words:
            raise BadInput(
                f"The list has no word of {counted(length, 'letter')}. "
                f"Its words have {listed(sorted(self.lengths), 'or')}."
            )
        return words

    def report(self) -> list[str]:
        """A line for each reason for skipping, with its first few cases."""
        lines = []
        for reason in dict.fromkeys(skip.reason for skip in self.skipped):
            cases = [skip for skip in self.skipped if skip.reason == reason]
            shown = [f"{quoted(skip.text)} (line {skip.line})" for skip in cases[:_SHOWN]]
            if len(cases) > _SHOWN:
                shown.append(f"{len(cases) - _SHOWN:,} more")
            lines.append(f"Skipped {listed(shown)}: {reason}.")
        return lines
