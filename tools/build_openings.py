"""Work out the best first words for the shipped lists, and write solver/openings.json.

    python tools/build_openings.py            # only what is missing, as after a list is edited
    python tools/build_openings.py --unproven --seconds 3600 --length 4
    python tools/build_openings.py --check    # fail if anything is missing

Each result is saved as it is found, so the script can be stopped and run again.
"""

import argparse
import itertools
import json
import sys
import time

from hotletters.rules.classic import DEFAULT_TRIES
from hotletters.rules.modes import Mode
from hotletters.solver import has_kernel, openings
from hotletters.solver.exact import Resources
from hotletters.solver.judge import Budget, Judge
from hotletters.solver.lists import Lists
from hotletters.words import english

WORDS = 3
MEMORY = 2**30


def games():
    """The name, the word length and the starting position of each shipped game."""
    for length, easy in itertools.product(english.LENGTHS, (False, True)):
        lists = Lists(english.answers(length, easy), english.guesses(length))
        for mode in Mode:
            name = f"{length} letters, {'easy' if easy else 'all'} answers, {mode.value} mode"
            yield name, length, lists.position((), mode, DEFAULT_TRIES)


def worked_out(position, seconds, threads):
    verdicts = Judge(position, Resources(threads, MEMORY)).best(WORDS, Budget(seconds))
    return [
        {"word": word, "missed": outcome.missed, "guesses": outcome.guesses, "proven": proven}
        for word, outcome, proven in verdicts
    ]


def merit(words):
    return sum(word["proven"] for word in words), -words[0]["missed"], -words[0]["guesses"]


def save(entries):
    ordered = sorted(entries.items(), key=lambda item: item[1]["game"])
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(entry)}" for key, entry in ordered)
    draft = openings.FILE.with_suffix(".tmp")
    draft.write_text(f'{{"format": {openings.FORMAT}, "openings": {{\n{lines}\n}}}}\n', "utf-8")
    draft.replace(openings.FILE)


def options():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--check", action="store_true", help="change nothing")
    parser.add_argument("--all", action="store_true", help="work out every game again")
    parser.add_argument("--unproven", action="store_true", help="try again where a proof is due")
    parser.add_argument("--length", type=int, nargs="+", default=english.LENGTHS)
    parser.add_argument("--seconds", type=float, default=300, help="for each game (default: 300)")
    parser.add_argument("--threads", type=int)
    return parser.parse_args()


def main():
    given = options()
    wanted = {openings.digest(game[2]): game for game in games()}
    entries = {key: entry for key, entry in openings.entries().items() if key in wanted}
    if given.check:
        missing = [name for key, (name, _, _) in wanted.items() if key not in entries]
        sys.exit(f"Run {sys.argv[0]}. It has no result for: {'; '.join(missing)}" if missing else 0)
    if not has_kernel():
        sys.exit("This needs the C kernel.")
    for key, (name, length, position) in wanted.items():
        old = entries.get(key, {}).get("words")
        due = not old or given.all or (given.unproven and not old[-1]["proven"])
        if due and length in given.length:
            start, words = time.monotonic(), worked_out(position, given.seconds, given.threads)
            entries[key] = {"game": name, "words": max(words, old or words, key=merit)}
            save(entries)
            print(f"{name}: {words[0]} in {time.monotonic() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
