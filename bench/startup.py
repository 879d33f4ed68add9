"""How quickly `score` answers and the first full-screen frame appears, against bare baselines.

    python bench/startup.py [--runs N]

Run it in an environment made with `pip install .`, on a quiet machine.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pexpect

COMMAND = str(Path(sys.executable).with_name("hotletters"))
EMPTY_APP = "from textual.app import App; App().run()"
# An empty app's first frame is lines of blanks, which nothing before it prints.
BLANK_LINE = " " * 80


def whole_process(*command: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def first_frame(mark: str, *command: str) -> float:
    """Each run is a new user's: the database has yet to be made."""
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "HOTLETTERS_HOME": home, "TERM": "xterm-256color"}
        start = time.perf_counter()
        child = pexpect.spawn(command[0], list(command[1:]), env=environment, dimensions=(24, 80))
        child.expect_exact(mark.encode())
        seconds = time.perf_counter() - start
        child.close(force=True)
    return seconds


def compare(
    name: str, ours: Callable[[], float], baseline: Callable[[], float], runs: int, target: float
) -> bool:
    """The two take turns, so that a drift in the machine's speed falls on both."""
    pairs = [(ours(), baseline()) for _ in range(runs + 1)][1:]
    mine, base = (statistics.median(times) for times in zip(*pairs, strict=True))
    met = mine / base <= target
    print(
        f"{name}: {mine * 1000:.0f} ms against {base * 1000:.0f} ms, "
        f"{mine / base:.2f} times (at most {target}: {'met' if met else 'MISSED'})"
    )
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=15)
    runs = parser.parse_args().runs
    score = partial(whole_process, COMMAND, "score", "sheep", "geese")
    python = partial(whole_process, sys.executable, "-c", "pass")
    empty = partial(first_frame, BLANK_LINE, sys.executable, "-c", EMPTY_APP)
    classic = partial(first_frame, "press Enter", COMMAND)
    lite = partial(first_frame, "stays hidden", COMMAND, "lite")
    met = [
        compare("score", score, python, runs * 3, 8),
        compare("the classic game's first frame", classic, empty, runs, 1.5),
        compare("Lite's first frame", lite, empty, runs, 1.5),
    ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
