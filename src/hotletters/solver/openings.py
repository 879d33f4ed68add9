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
from hotletters.solver.judge import Verdict
from hotletters.solver.position import Outcome, Position

FORMAT = 1
FILE = Path(__file__).with_name("openings.json")


def digest(position: Position) -> str:
    lists = (" ".join(map(spell, words)) for words in (position.candidates, position.probes))
    text = "\n".join([position.mode.value, str(position.tries), *lists])
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def known(position: Position) -> list[Verdict]:
    """The best first words, best first, or nothing if this position is not on file."""
    words = entries().get(digest(position), {}).get("words", [])
    return [
        Verdict(item["word"], Outcome(item["missed"], item["guesses"]), item["proven"])
        for item in words
    ]


@cache
def entries() -> dict[str, Any]:
    stored = json.loads(FILE.read_text("utf-8"))
    return stored["openings"] if stored["format"] == FORMAT else {}
