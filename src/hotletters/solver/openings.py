"""The best first words for the shipped lists. `tools/build_openings.py` works them out.

Each is filed under a digest of everything that it depends on, so that once a list is edited its
old result is simply not found.
"""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from hotletters.rules.letters import spell
from hotletters.solver.advice import Advice
from hotletters.solver.judge import Verdict
from hotletters.solver.position import Outcome, Position

FORMAT = 2
FILE = Path(__file__).with_name("openings.json")


def digest(position: Position) -> str:
    lists = [" ".join(map(spell, words)) for words in (position.candidates, position.probes)]
    if position.weights is not None:
        weighed = (
            f"{position.weight_of(word)}{word in position.never_probes:d}"
            for word in position.candidates
        )
        lists.append(" ".join(weighed))
    text = "\n".join([position.mode.value, str(position.tries), *lists])
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def known(position: Position) -> Advice | None:
    """The best first words, or `None` if this position is not on file."""
    if entry := entries().get(digest(position)):
        return Advice(list(map(_verdict, entry["words"])), _verdict(entry["familiar"]))
    return None


def _verdict(item: dict[str, Any]) -> Verdict:
    return Verdict(item["word"], Outcome(item["missed"], item["guesses"]), item["proven"])


@cache
def entries() -> dict[str, Any]:
    stored = json.loads(FILE.read_text("utf-8"))
    return stored["openings"] if stored["format"] == FORMAT else {}
