"""Whether any string of letters at all could have earned some rows, and if not, why."""

from collections import Counter
from collections.abc import Callable, Sequence

from hotletters.common.errors import BadInput
from hotletters.common.phrases import counted, listed
from hotletters.rules.knowledge import Knowledge
from hotletters.rules.letters import capitals, letters
from hotletters.rules.phrases import copies, spots
from hotletters.rules.tiles import Heat, Row
from hotletters.solver.position import found_letters


def check_rows(rows: Sequence[Row]) -> None:
    """Raise `BadInput` if the rows contradict each other, naming as few of them as it takes."""
    if _contradiction(rows) is None:
        return
    blamed = fewest_rows(rows, lambda some: _contradiction(some) is not None)
    reason = _contradiction([rows[index] for index in blamed])
    named = listed(f"{index + 1} {rows[index]}" for index in blamed)
    claim = f"Rows {named} conflict" if len(blamed) > 1 else f"Row {named} is impossible"
    raise BadInput(f"{claim}: {reason}. Check the tiles for a slip.")


def fewest_rows(rows: Sequence[Row], fail: Callable[[Sequence[Row]], bool]) -> list[int]:
    """The indexes of rows that `fail` together, and no longer do without any one of them."""
    kept = list(range(len(rows)))
    for index in reversed(range(len(rows))):
        if fail([rows[other] for other in kept if other != index]):
            kept.remove(index)
    return kept


def _contradiction(rows: Sequence[Row]) -> str | None:
    known = Knowledge.of(rows)
    for row in rows:
        if reason := _misordered(row) or _against(row, known):
            return reason
    return _crowded(known, len(rows[0].heats)) if rows else None


def _misordered(row: Row) -> str | None:
    cold = set()
    for letter, heat in row:
        if heat is Heat.WARM and letter in cold:
            return f"a warm {capitals(letter)} cannot come after a cold one"
        if heat is Heat.COLD:
            cold.add(letter)
    return None


def _against(row: Row, known: Knowledge) -> str | None:
    found, placed = found_letters(letters(row.guess), row.heats), Counter(known.placed.values())
    for spot, (letter, heat) in enumerate(row):
        name, there = capitals(letter), known.placed.get(spot)
        if heat is Heat.FIRE and there and there != letter:
            return f"{spots([spot])} cannot be both {name} and {capitals(there)}"
        if heat is not Heat.FIRE and there == letter:
            return f"{name} both is and is not in {spots([spot])}"
        least = max(known.at_least[letter], placed[letter])
        if heat is Heat.COLD and least > found[letter]:
            most = f"{'only ' if found[letter] else ''}{copies(found[letter], name)}"
            return f"the answer would have {most}, and also {copies(least, name)}"
    return None


def _crowded(known: Knowledge, length: int) -> str | None:
    """Every warm letter needs a spot of its own: a bipartite matching."""
    free = [spot for spot in range(length) if spot not in known.placed]
    warm = list((known.at_least - Counter(known.placed.values())).elements())
    if len(warm) > len(free):
        return f"the answer would need {counted(len(warm) + len(known.placed), 'letter')}"
    seated: dict[int, str] = {}

    def seat(letter: str, tried: set[int]) -> bool:
        for spot in free:
            if spot not in tried and spot not in known.not_at.get(letter, ()):
                tried.add(spot)
                if spot not in seated or seat(seated[spot], tried):
                    seated[spot] = letter
                    return True
        return False

    homeless = next((letter for letter in warm if not seat(letter, set())), None)
    return homeless and f"no spot is left for the warm {capitals(homeless)}"
