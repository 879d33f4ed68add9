"""Play other people's answers by following the familiar suggestions of `hint --elsewhere`.

    python bench/elsewhere.py --data FOLDER [--every N] [--hard] [--brute-force LISTS]

FOLDER holds answers_2309.txt and answers_3158.txt, from github.com/alex1770/wordle. Each position
is asked once, as the command asks it. The coach never names a slur: when it says that the answer is
probably a word that it does not show, the player types the commonest of those that fit, and such
games are counted apart too. Exits 1 if a target is missed.
"""

import argparse
import itertools
import statistics
import sys
import time
from collections import Counter
from functools import cache
from pathlib import Path

from hotletters import Game, Mode
from hotletters.solver import Coach
from hotletters.solver.exact import Resources
from hotletters.words import english

MOST_GUESSES = 3.51
MOST_LOST = 0.01
SECONDS = 1.0


class Follower:
    def __init__(self, mode, seconds, threads):
        self.mode, self.seconds, self.threads = mode, seconds, threads
        self.coach = Coach.elsewhere(5)
        self.hint = cache(self._hint)
        self.timings, self.proven, self.wrongly_certain = [], 0, set()

    def _hint(self, rows):
        start = time.perf_counter()
        hint = self.coach.hint(rows, mode=self.mode, seconds=self.seconds, threads=self.threads)
        self.timings.append(time.perf_counter() - start)
        self.proven += bool(hint.familiar and hint.familiar.proven)
        return hint

    def play(self, answer):
        game = Game(answer, mode=self.mode)
        while not game.over:
            hint = self.hint(game.rows)
            certain = [each.word for each in hint.likeliest if each.chance == 1]
            if hint.familiar and (hint.remaining == 1 or hint.familiar.expected_guesses == 1):
                certain.append(hint.familiar.word)
            if set(certain) - {answer}:
                self.wrongly_certain.add(answer)
            is_withheld = hint.withheld_chance > 0.5
            game = game.play(likeliest_withheld(game.rows) if is_withheld else hint.familiar.word)
        return game

    def report(self, title, answers):
        """Print how the games went, and return the mean guesses and the share that was lost."""
        games = list(map(self.play, answers))
        lost = [game.answer for game in games if not game.won]
        guesses = [len(game.guesses) if game.won else game.tries + 1 for game in games]
        print(f"{title}: {len(games):,} games, {statistics.fmean(guesses):.4f} guesses each")
        print(f"  by guesses: {dict(sorted(Counter(guesses).items()))}")
        print(f"  lost {len(lost)} ({len(lost) / len(games):.2%}): {' '.join(lost)}")
        unnamed = sum(answer in english.withheld() for answer in answers)
        print(f"  {unnamed} of the answers are never named, so only a player's own word wins them")
        return statistics.fmean(guesses), len(lost) / len(games)


def likeliest_withheld(rows):
    words = sorted(english.withheld() & english.accepted(5))
    fitting = [word for word in words if all(row.allows(word) for row in rows)]
    return max(fitting, key=english.weights(5).get)


def brute_force_errors(count):
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from tests.solver.brute import weighted_search_errors

    rules = itertools.cycle(itertools.product(Mode, range(1, 7)))
    for seed, (mode, tries) in zip(range(count), rules, strict=False):
        yield from weighted_search_errors(seed, mode, tries, Resources(1), answers=(2, 14))


def options():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--every", type=int, default=1, help="play only every Nth answer")
    parser.add_argument("--hard", action="store_true", help="hard mode, which has no targets")
    parser.add_argument("--seconds", type=float, default=SECONDS, help="for each hint")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--brute-force", type=int, default=2000, metavar="LISTS")
    return parser.parse_args()


def main():
    given = options()
    sys.stdout.reconfigure(line_buffering=True)
    first, longer = (
        (given.data / f"answers_{size}.txt").read_text("utf-8").split() for size in (2309, 3158)
    )
    further = sorted(english.accepted(5).intersection(longer).difference(first))
    follower = Follower(Mode.HARD if given.hard else Mode.NORMAL, given.seconds, given.threads)
    mean, lost = follower.report("answers_2309.txt", first[:: given.every])
    _, further_lost = follower.report("further answers that we accept", further[:: given.every])
    timings = sorted(follower.timings)
    print(f"{len(timings):,} hints, the familiar word proven in {follower.proven:,}:", end=" ")
    print(f"median {statistics.median(timings) * 1000:.0f} ms, worst {timings[-1] * 1000:.0f} ms")
    errors = list(brute_force_errors(given.brute_force))
    print(*errors, f"{given.brute_force:,} random lists against a brute force", sep="\n")
    targets = {
        f"at most {MOST_GUESSES} guesses": given.hard or mean <= MOST_GUESSES,
        "no loss": given.hard or not lost,
        f"at most {MOST_LOST:.0%} of the further answers lost": given.hard
        or further_lost <= MOST_LOST,
        "no wrong word called certain": not follower.wrongly_certain,
        "each hint within its time": timings[-1] <= given.seconds,
        "equal to the brute force": not errors,
    }
    for target, met in targets.items():
        print(f"{target}: {'met' if met else 'MISSED'}")
    sys.exit(0 if all(targets.values()) else 1)


if __name__ == "__main__":
    main()
