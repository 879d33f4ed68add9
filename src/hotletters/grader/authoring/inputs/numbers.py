"""Friendly numbers."""

import math
from collections.abc import Sequence
from random import Random

from hotletters.grader.authoring.inputs.clues import Clues

TYPED = "typed"
"""The name under which a line of a program's input is made up."""
# Names that say nothing against a negative number, as `age`, `price` and `n` do.
_ANY_SIGN = frozenset(
    """
    a b c x y z xs ys dx dy value values val number numbers num nums integer integers ints item
    items data lst list seq sequence arr array elements first second left right low high lo hi
    target offset delta change changes shift temperature temperatures temp temps celsius
    fahrenheit degrees matrix grid row rows point points vector coordinate readings
    """.split()
)
_PARTS = (0.5, 0.5, 0.25, 0.75, 0.0, 0.1, 0.2, 0.4, 0.6, 0.8)


def may_be_negative(name: str, seen: Sequence[float], clues: Clues) -> bool:
    if any(number < 0 for number in seen):
        return True
    if clues.says(r"positive|non-?negative|(not|never|no) (be )?negative|natural number"):
        return clues.minds_sign
    last_word = name.lower().rstrip("0123456789_").rpartition("_")[2]
    is_a_count = last_word in ("number", "num") and len(set(seen)) > 1  # going by its examples
    return clues.minds_sign or clues.says("negative") or (last_word in _ANY_SIGN and not is_a_count)


def may_be_zero(name: str, seen: Sequence[float], clues: Clues) -> bool:
    if 0 in seen or clues.minds_sign:
        return True
    if name == TYPED:  # no hint says that any number will do, and a handout shows no such case
        return clues.tests_for_zero
    return not clues.says(r"positive (whole|int|number)")


def whole_number(random: Random, seen: Sequence[float], clues: Clues) -> int:
    """A positive number: small, near an example, or at an edge that the solution has."""
    sizes = [abs(int(number)) for number in seen if math.isfinite(number)]
    edges = [abs(int(number)) for number in clues.edges(bool(seen)) if abs(number) > 1]
    roll = random.random()
    if edges and roll < 0.3:
        edge = random.choice(edges)
        if not sizes or edge * 20 > min(sizes):
            return max(1, edge + random.choice((-1, 0, 0, 1)))
    if edges and roll < 0.45:
        edge = random.choice(edges)
        near = random.choice(sizes) // edge if sizes else 1
        return edge * max(1, near + random.randint(-2, 3))
    if sizes and (roll < 0.85 or min(sizes) > 50):
        size = random.choice(sizes)
        spread = max(3, size // random.choice((2, 2, 20)))
        return max(1, size + random.randint(-spread, spread))
    if edges and roll < 0.7:
        return random.randint(1, random.choice(edges))
    return random.randint(1, 12)


def decimal_number(random: Random, seen: Sequence[float], clues: Clues) -> float:
    """A positive number with at most two decimals."""
    edges = [abs(number) for number in clues.edges(bool(seen)) if number not in (0, 1)]
    if seen and all(abs(number) <= 1 for number in seen):
        return random.randint(1, 20) / 20
    if edges and random.random() < 0.25:
        return float(random.choice(edges))
    return round(whole_number(random, seen, clues) - random.choice(_PARTS), 2)
