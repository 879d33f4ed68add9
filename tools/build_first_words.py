"""Work out what each of our answers comes to as the first word, and write solver/first_words.json.

    python tools/build_first_words.py [--threads N] [--check]

It covers the usual game alone: five letters, all answers, normal mode. Judging a first word is
most of a review's work, and a class opens with many different ones. The results are saved as they
come, so the script can be stopped and run again.
"""

import argparse
import json
import math
import sys

from hotletters.common.writing import write_whole
from hotletters.rules.classic import DEFAULT_TRIES
from hotletters.rules.modes import Mode
from hotletters.solver import openings
from hotletters.solver.exact import Resources, Search
from hotletters.solver.lists import Lists
from hotletters.words import english

MEMORY = 2**30
SAVE_EVERY = 25


def save(digest, outcomes):
    lines = ",\n".join(f'"{word}": {list(outcomes[word])}' for word in sorted(outcomes))
    head = json.dumps({"format": openings.FORMAT, "digest": digest})[:-1]
    write_whole(openings.FIRST_WORDS, f'{head}, "outcomes": {{\n{lines}\n}}}}\n'.encode())


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--check", action="store_true", help="fail if any word is missing")
    parser.add_argument("--threads", type=int)
    given = parser.parse_args()
    start = Lists(english.answers(5), english.guesses(5)).start(Mode.NORMAL, DEFAULT_TRIES)
    digest = openings.digest(start)
    outcomes = dict(openings.first_words(digest))
    missing = [word for word in start.candidates if word not in outcomes]
    if given.check:
        sys.exit(f"Run {sys.argv[0]}. It lacks {len(missing):,} words." if missing else 0)
    # Words with the same letters leave some of the same positions, which the search remembers.
    search = Search(start, Resources(given.threads, MEMORY))
    for done, word in enumerate(sorted(missing, key=lambda word: sorted(set(word))), 1):
        outcomes[word] = search.outcome(word, math.inf)
        if done % SAVE_EVERY == 0 or done == len(missing):
            save(digest, outcomes)
            print(f"{done:,} of {len(missing):,}", flush=True)


if __name__ == "__main__":
    main()
