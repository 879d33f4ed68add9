"""The coach: hints, reviews and whole strategies, proven best where time allows.

>>> coach = Coach(["cat", "cot", "cut", "dog"], ["out"])
>>> coach.hint(parse_clues("out:--g")).candidates
('cat',)
"""

from hotletters.solver.clues import parse_clues
from hotletters.solver.coach import Coach
from hotletters.solver.results import Hint, Move, Review, Suggestion

__all__ = ["Coach", "Hint", "Move", "Review", "Suggestion", "parse_clues"]
