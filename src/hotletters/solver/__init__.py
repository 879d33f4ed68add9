"""The coach: hints, reviews and whole strategies, proven best where time allows.

>>> coach = Coach(["cat", "cot", "cut", "dog"], ["out"])
>>> coach.hint(parse_clues("out:--g")).candidates
('cat',)
"""

from hotletters.solver.clues import parse_clues
from hotletters.solver.coach import Coach
from hotletters.solver.exact import has_kernel
from hotletters.solver.results import Chance, Hint, Move, Progress, Review, Strategy, Suggestion
from hotletters.solver.solving import NoStrategy

__all__ = [
    "Chance",
    "Coach",
    "Hint",
    "Move",
    "NoStrategy",
    "Progress",
    "Review",
    "Strategy",
    "Suggestion",
    "has_kernel",
    "parse_clues",
]
