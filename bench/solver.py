"""Time the solver as a whole process, side by side with its peers.

    python bench/solver.py --data FOLDER [--yardstick PROGRAM] [--selby PROGRAM]
                           [--doddle PROGRAM] [--rows ROW...]

FOLDER holds answers_2315.txt, answers_3158.txt, guesses_12972.txt and guesses_14855.txt, from
github.com/alex1770/wordle, which is also Selby's solver. A row whose peer is not given is timed
alone. Exits 1 if a target is missed or a result is wrong. Needs Linux or macOS.
"""

import argparse
import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import hotletters
from hotletters import Row
from hotletters.solver import Coach, _kernel

FIRST_WORDS = "adieu audio arise crane crate raise salet slate stare trace".split()
COMMAND = [sys.executable, "-c", "from hotletters.cli import main; main()"]


@dataclass(frozen=True)
class Task:
    title: str
    arguments: list
    total: int | None = None
    peer: str = ""
    peer_arguments: tuple = ()
    peer_says: str = ""
    peer_input: str = ""
    speed_up: float = 0
    megabytes: float = float("inf")
    runs: int = 1


def tasks(data):
    answers, guesses = data / "answers_2315.txt", data / "guesses_12972.txt"
    lists, selby = ["--answers", answers, "--guesses", guesses], ("-h", answers, "-a", guesses)
    longer = ["--answers", data / "answers_3158.txt", "--guesses", data / "guesses_14855.txt"]
    salet = ["solve", "--first", "salet", *lists]
    return {
        "first": Task(
            "best first word", ["solve", *lists], 7920,
            "yardstick", (guesses, answers), "total=7920", speed_up=8, megabytes=400,
        ),
        "salet": Task(
            "best strategy from salet", salet, 7920,
            "selby", (*selby, "-w", "salet"), "score = 7920", speed_up=8, runs=7,
        ),
        "salet-hard": Task(
            "the same in hard mode", [*salet, "--hard"], 8122,
            "selby", (*selby, "-H", "-w", "salet"), "score = 8122", speed_up=4, runs=7,
        ),
        "hint": Task(
            "hint after an all-cold salet", ["hint", "salet:bbbbb", *lists], None,
            "doddle", ("solve", "--guess", "SALET"), "The best guess is", "00000\n22222\n",
            speed_up=20, runs=7,
        ),
        "first-hard": Task("best first word in hard mode", ["solve", "--hard", *lists], 8122),
        "first-8": Task("best first word, our 8 letters", ["solve", "--length", "8"], runs=3),
        "first-3158": Task("best first word, 3,158 answers", ["solve", *longer], 11219),
    }  # fmt: skip


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def run(command, given=""):
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as output:
        print(given, end="", file=source, flush=True)
        source.seek(0)
        start = time.perf_counter()
        child = subprocess.Popen(command, stdin=source, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        seconds, child.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        if child.returncode:
            sys.exit(f"Exit status {child.returncode} from: {' '.join(map(str, command))}")
        output.seek(0)
        megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        return Run(seconds, usage.ru_utime + usage.ru_stime, megabytes, output.read())


def median(runs):
    return sorted(runs)[len(runs) // 2]


def figures(name, timed):
    return (
        f"  {name:<10} {timed.seconds:8.3f} s, {timed.cpu_seconds:8.3f} s of CPU, "
        f"{timed.megabytes:4.0f} MB"
    )


def measure(task, peer):
    """Print one row, and return whether all is well. The two sides take turns."""
    ours, theirs = [], []
    for _ in range(task.runs):
        ours.append(run([*COMMAND, *task.arguments, "--json"]))
        if peer:
            theirs.append(run([peer, *task.peer_arguments], task.peer_input))
    results = [json.loads(each.output) for each in ours]
    results = [result.get("suggestions", [result])[0] for result in results]
    right = all(each["proven"] and task.total in (None, each.get("total")) for each in results)
    right &= all(task.peer_says in each.output for each in theirs)
    found = " ".join(str(value) for value in list(results[0].values())[:2])
    print(f"{task.title}: {found}, {'proven' if right else 'WRONG OR NOT PROVEN'}")
    print(figures("hotletters", median(ours)))
    if not peer:
        return right
    ratio = median(theirs).seconds / median(ours).seconds
    met = ratio >= task.speed_up and median(ours).megabytes < task.megabytes
    print(figures(task.peer, median(theirs)))
    print(f"  {ratio:.1f} times as fast; target {task.speed_up}: {'met' if met else 'MISSED'}")
    return right and met


def second_moves(data):
    """Through the library, with three suggestions and the default budget, as `hint` asks."""
    answers = (data / "answers_2315.txt").read_text().split()
    coach = Coach(answers, (data / "guesses_12972.txt").read_text().split())
    coach.hint(count=0)
    rows = {Row.of(first, answer): None for first in FIRST_WORDS for answer in answers}
    timings, best_proven, all_proven = {}, 0, 0
    for row in (row for row in rows if not row.won):
        start = time.perf_counter()
        suggestions = coach.hint([row]).suggestions
        timings[row] = time.perf_counter() - start
        best_proven += suggestions[0].proven
        all_proven += suggestions[-1].proven
    worst = max(timings, key=timings.get)
    print(f"hints for all {len(timings):,} second moves after {', '.join(FIRST_WORDS)}:")
    print(f"  median {statistics.median(timings.values()) * 1000:.1f} ms,", end=" ")
    print(f"worst {timings[worst] * 1000:.0f} ms, for {worst}")
    print(f"  the best guess proven in {best_proven:,}, and all suggestions in {all_proven:,}")


def main():
    rows = [*tasks(Path()), "second-moves"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", type=Path, required=True)
    for peer in ("yardstick", "selby", "doddle"):
        parser.add_argument(f"--{peer}", metavar="PROGRAM")
    parser.add_argument("--rows", nargs="+", choices=rows, default=rows)
    given = parser.parse_args()
    # As pip does when it installs. A checkout may have been told to keep no bytecode.
    compileall.compile_dir(Path(hotletters.__file__).parent, quiet=2)
    sys.stdout.reconfigure(line_buffering=True)
    print(f"{os.cpu_count()} cores, {_kernel.vector_paths()[0]} path, medians of the runs")
    well = [
        measure(task, vars(given).get(task.peer))
        for name, task in tasks(given.data).items()
        if name in given.rows
    ]
    if "second-moves" in given.rows:
        second_moves(given.data)
    sys.exit(0 if all(well) else 1)


if __name__ == "__main__":
    main()
