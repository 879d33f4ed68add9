"""Prove the best second guesses after the poorest starts, and write solver/second_moves.json.

    python tools/build_second_moves.py [--check]

It covers the usual game, opened with one of our answers, where at least `LEAST_CANDIDATES` words
remain. Those few positions would take half the time of a class's reviews. The results are saved as
they come, so the script can be stopped and run again.
"""

import argparse
import json
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from hotletters.common.cores import usable_cores
from hotletters.common.writing import write_whole
from hotletters.rules.classic import DEFAULT_TRIES
from hotletters.rules.modes import Mode
from hotletters.rules.tiles import heats
from hotletters.solver import openings
from hotletters.solver.advice import advise
from hotletters.solver.exact import Resources, Search
from hotletters.solver.judge import Budget, Judge
from hotletters.solver.lists import Lists
from hotletters.words import english

LEAST_CANDIDATES = 400
SAVE_EVERY = 25
SECONDS = 3600


def large_positions(start):
    """By the digest of their candidates."""
    search, found = Search(start, Resources()), {}
    for word in start.candidates:
        patterns = search.patterns(word)
        for pattern, size in Counter(patterns).items():
            if size >= LEAST_CANDIDATES:
                position = start.after(word, heats(word, start.candidates[patterns.index(pattern)]))
                found[openings.candidates_digest(position.candidates)] = position
    return found


def proven(lists, position):
    advice = advise(Judge(position, Resources(threads=1)), lists, 1, Budget(SECONDS))
    verdicts = advice.best[0], advice.familiar
    assert all(each.proven and not each.outcome.missed for each in verdicts)
    return [[each.word, each.outcome.guesses] for each in verdicts]


def save(digest, moves):
    lines = ",\n".join(f'"{key}": {json.dumps(moves[key])}' for key in sorted(moves))
    head = json.dumps({"format": openings.FORMAT, "digest": digest})[:-1]
    write_whole(openings.SECOND_MOVES, f'{head}, "moves": {{\n{lines}\n}}}}\n'.encode())


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--check", action="store_true", help="fail if any position is missing")
    given = parser.parse_args()
    lists = Lists(english.answers(5), english.guesses(5))
    start = lists.start(Mode.NORMAL, DEFAULT_TRIES)
    digest, positions = openings.digest(start), large_positions(start)
    moves = dict(openings.second_moves(digest))
    missing = [key for key in positions if key not in moves]
    if given.check:
        sys.exit(f"Run {sys.argv[0]}. It lacks {len(missing):,} positions." if missing else 0)
    with ThreadPoolExecutor(usable_cores()) as threads:
        results = threads.map(lambda key: proven(lists, positions[key]), missing)
        for done, (key, result) in enumerate(zip(missing, results, strict=True), 1):
            moves[key] = result
            if done % SAVE_EVERY == 0 or done == len(missing):
                save(digest, moves)
                print(f"{done:,} of {len(missing):,}", flush=True)


if __name__ == "__main__":
    main()
