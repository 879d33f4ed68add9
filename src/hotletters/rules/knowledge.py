"""All that a player can know from the rows so far, worked out without the answer."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from hotletters.common.phrases import listed
from hotletters.rules.letters import capitals
from hotletters.rules.phrases import copies, spots
from hotletters.rules.tiles import Heat, Row


def hottest(rows: Iterable[Row]) -> dict[str, Heat]:
    """The hottest tile that each tried letter has had."""
    keys: dict[str, Heat] = {}
    for row in rows:
        for letter, heat in row:
            if heat > keys.setdefault(letter, heat):
                keys[letter] = heat
    return keys


@dataclass
class Knowledge:
    """Facts about the answer. A word fits them all exactly when every row allows it."""

    placed: dict[int, str] = field(default_factory=dict)
    not_at: dict[str, set[int]] = field(default_factory=dict)
    at_least: Counter[str] = field(default_factory=Counter)
    at_most: dict[str, int] = field(default_factory=dict)
    tried: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, rows: Iterable[Row]) -> "Knowledge":
        known = cls()
        for row in rows:
            known._learn(row)
        return known

    def _learn(self, row: Row) -> None:
        found = Counter(letter for letter, heat in row if heat is not Heat.COLD)
        self.at_least |= found
        for spot, (letter, heat) in enumerate(row):
            self.tried.add(letter)
            if heat is Heat.FIRE:
                self.placed[spot] = letter
            else:
                self.not_at.setdefault(letter, set()).add(spot)
            if heat is Heat.COLD:
                self.at_most[letter] = found[letter]

    def summary(self, alphabet: Iterable[str] = ()) -> list[str]:
        """Short sentences, made to be heard. With an alphabet, untried letters are named too."""
        if not self.tried:
            return ["Nothing is known yet."]
        groups = {
            "On fire": [
                f"{capitals(self.placed[spot])} in {spots([spot])}" for spot in sorted(self.placed)
            ],
            "Warm": [self._warm(letter) for letter in self.at_least if self._unplaced(letter)],
            "No more of": [
                capitals(letter)
                for letter, most in self.at_most.items()
                if most and not self._unplaced(letter)
            ],
            "Cold": [
                capitals(letter) for letter in sorted(self.tried) if not self.at_least[letter]
            ],
            "Not tried": [capitals(letter) for letter in alphabet if letter not in self.tried],
        }
        return [
            f"{title}: {'; '.join(items) if title == 'Warm' else listed(items)}."
            for title, items in groups.items()
            if items
        ]

    def _unplaced(self, letter: str) -> int:
        return max(0, self.at_least[letter] - list(self.placed.values()).count(letter))

    def _warm(self, letter: str) -> str:
        count, name = self.at_least[letter], capitals(letter)
        if letter in self.at_most:
            name = f"exactly {copies(count, name)}"
        elif count > 1:
            name = f"at least {copies(count, name)}"
        tried = sorted(self.not_at[letter] - self.placed.keys())
        return f"{name}, not in {spots(tried, 'or')}" if tried else name
