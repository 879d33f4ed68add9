"""Letters and spots, as messages name them."""

from collections.abc import Iterable

from hotletters.common.phrases import listed

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def copies(count: int, letter: str) -> str:
    """
    >>> copies(0, "E"), copies(1, "E"), copies(2, "E")
    ('no E', 'one E', 'two Es')
    """
    number = _NUMBERS[count] if count < len(_NUMBERS) else str(count)
    return f"{number} {letter}{'s' if count > 1 else ''}"


def spots(indexes: Iterable[int], conjunction: str = "and") -> str:
    """Name positions as players count them, from one.

    >>> spots([0]), spots([0, 2])
    ('spot 1', 'spots 1 and 3')
    """
    numbers = [index + 1 for index in indexes]
    several = len(numbers) > 1 and conjunction == "and"
    return f"spot{'s' if several else ''} {listed(numbers, conjunction)}"
