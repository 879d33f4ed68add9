"""A coach's word lists, checked and put in the form that searches use."""

from collections.abc import Iterable, Sequence

from hotletters.common.errors import BadInput
from hotletters.common.phrases import counted, quoted
from hotletters.rules.letters import is_word, spell
from hotletters.rules.modes import Mode
from hotletters.rules.tiles import Row
from hotletters.solver.position import Position, Word, fitting, word_of

MAX_LENGTH = 20


class Lists:
    """The answers, and the other words that the coach may name."""

    def __init__(self, answers: Sequence[str], guesses: Sequence[str]) -> None:
        if not answers:
            raise BadInput("The list of answers is empty. Give at least one word.")
        self.length = len(word_of(answers[0]))
        if self.length > MAX_LENGTH:
            raise BadInput(f"{quoted(answers[0])} is too long: the limit is {MAX_LENGTH} letters.")
        self.answers = self._words(answers)
        accepted = self._words(guesses)
        listed = set(self.answers)
        self._barred = _barred(accepted, listed, self.length)
        self.filtered = bool(self._barred)
        left_out = listed | self._barred
        self.others = [word for word in accepted if word not in left_out]

    def position(self, rows: Iterable[Row], mode: Mode, tries: int) -> Position:
        """The position after `rows`, if the answer is a listed one."""
        return _played(Position(self.answers, self.others, tries, mode), rows)

    def widened(self, rows: Iterable[Row], mode: Mode, tries: int, *extra: Word) -> Position:
        """The position after `rows`, if the answer may be any accepted guess, or an `extra`."""
        words = list(dict.fromkeys([*self.answers, *self.others, *extra]))
        return _played(Position(words, (), tries, mode), rows)

    def any_fits(self, rows: Iterable[Row]) -> bool:
        """Whether any word that the coach may name would have given these rows."""
        words: Sequence[Word] = [*self.answers, *self.others]
        for row in rows:
            words = fitting(words, word_of(row.guess), row.heats)
        return bool(words)

    def masked(self, word: str) -> str:
        """The word as the coach may show it. A player's chosen answer can be an offensive one."""
        return word[0].ljust(len(word), "*") if word in self._barred else word

    def checked_guess(self, text: str) -> Word:
        word = self.checked(text)
        if word not in self.answers and word not in self.others and word not in self._barred:
            raise BadInput(f"{quoted(text)} is not in the word lists. Choose a word that is.")
        return word

    def checked(self, text: str) -> Word:
        """The word, if it is one and is as long as the answers."""
        if not is_word(text):
            raise BadInput(f"{quoted(text)} is not a word. Use letters only.")
        word = word_of(text)
        if len(word) != self.length:
            raise BadInput(
                f"{quoted(spell(word))} has {counted(len(word), 'letter')}, but the answers have "
                f"{self.length}. Use words of one length."
            )
        return word

    def _words(self, texts: Sequence[str]) -> list[Word]:
        """Sorted, so that no result depends on the order of a file."""
        joined = "".join(texts)
        if joined.isascii() and joined.isalpha() and set(map(len, texts)) == {self.length}:
            return list(dict.fromkeys(sorted(texts if joined.islower() else map(str.lower, texts))))
        return sorted(set(map(self.checked, texts)), key=spell)


def _played(position: Position, rows: Iterable[Row]) -> Position:
    for row in rows:
        position = position.after(word_of(row.guess), row.heats)
    return position


def _barred(accepted: Sequence[Word], answers: set[Word], length: int) -> set[Word]:
    """Our offensive words, if the guesses hold our list. Someone else's list is taken as it is."""
    from hotletters.words import english

    if length not in english.LENGTHS or not answers.union(accepted).issuperset(
        english.guesses(length)
    ):
        return set()
    return {word for word in english.offensive() if len(word) == length and word not in answers}
