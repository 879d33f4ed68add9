"""Grade one submission as a whole process, against starting pytest once for each of the same runs.

    python bench/grade_one.py [--rounds N]

The baseline runs the student's tests on the solution, on nonsense and on each planted bug, and does
nothing else: no ruff, no cases, no sandbox. It gets every saving that a script could give it (no
plugins, no cache, stop at the first failure). Exits with 1 if verdicts differ or a ratio is short.
The package is compiled to bytecode first, as pip compiled pytest.
"""

import argparse
import compileall
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from hotletters.grader import Grader, engine, load_assignment

TARGET = 10
ASSIGNMENT = load_assignment("hot-letters")
SOLUTION = ASSIGNMENT.text("solution/hot.py")
FIXTURES = """
import pytest

from hot import leftovers, score

TILES = [
    ("eat", "tea", "[e][a][t]"),
    ("speed", "abide", "(s)(p)[e](e)[d]"),
    ("sheep", "geese", "[s](h){e}[e](p)"),
    ("lilac", "llama", "{l}(i)[l][a](c)"),
    ("allay", "llama", "[a]{l}[l][a](y)"),
    ("sassy", "stamp", "{s}[a](s)(s)(y)"),
]


@pytest.fixture(scope="module")
def counts():
    return leftovers("sheep", "geese")


@pytest.fixture(params=["a", "geese"])
def word(request):
    return request.param


class TestLeftovers:
    def test_counts(self, counts):
        assert counts == {"g": 1, "e": 2, "s": 1}

    def test_a_win(self, word):
        assert leftovers(word, word) == {}


@pytest.mark.parametrize(("guess", "answer", "tiles"), TILES)
def test_score(guess, answer, tiles):
    assert score(guess, answer) == tiles
"""
SUBMISSIONS = {
    "model tests": ASSIGNMENT.text("solution/test_hot.py"),
    "fixtures and parametrize": FIXTURES,
}


def with_pytest(folder: Path) -> dict[str, bool]:
    """Whether the tests pass on each version."""
    versions = {"solution": "", "nonsense": ASSIGNMENT.text("nonsense.py")}
    versions |= {bug.id: bug.source for bug in ASSIGNMENT.planted}
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    verdicts = {}
    for name, change in versions.items():
        (folder / "hot.py").write_text(f"{SOLUTION}\n{change}")
        command = [sys.executable, "-B", "-m", "pytest", "-q", "--tb=no", "-pno:cacheprovider"]
        command += [] if name == "nonsense" else ["-x"]
        run = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
        verdicts[name] = run.returncode == 0
    (folder / "hot.py").write_text(SOLUTION)
    return verdicts


def with_grader(folder: Path) -> float:
    command = [sys.executable, "-m", "hotletters", "grade", "hot-letters", str(folder), "--json"]
    return float(json.loads(subprocess.check_output(command))["score"])


def graders_verdicts(folder: Path, score: float) -> dict[str, bool]:
    """The command keeps the bugs' names from students, so they come from the library."""
    with Grader(ASSIGNMENT) as grader:
        report = grader.grade(folder)
    assert report.score == score
    earned = {check.tag: bool(check.points) for check in report.checks}
    missed = {bug.id for bug in report.uncaught}
    verdicts = {"solution": earned["tests-pass"], "nonsense": not earned["tests-reject-nonsense"]}
    return verdicts | {bug.id: bug.id in missed for bug in ASSIGNMENT.planted}


def timed(times: list[tuple[float, float]], work: Callable[[Path], Any], folder: Path) -> Any:
    """Adds the seconds on the wall, and the CPU seconds of the processes that were started."""
    start, cpu = time.perf_counter(), sum(os.times()[2:4])
    result = work(folder)
    times.append((time.perf_counter() - start, sum(os.times()[2:4]) - cpu))
    return result


def compare(name: str, folder: Path, rounds: int) -> bool:
    ours, theirs = [], []
    for _ in range(rounds):
        wanted = timed(theirs, with_pytest, folder)
        score = timed(ours, with_grader, folder)
    (wall, cpu), (their_wall, their_cpu) = (
        map(median, zip(*each, strict=True)) for each in (ours, theirs)
    )
    same, ratio = graders_verdicts(folder, score) == wanted, their_wall / wall
    print(
        f"{name}: grade {wall:.2f} s, {len(wanted)} pytest starts {their_wall:.2f} s, "
        f"{ratio:.1f}x (target {TARGET}x), or {their_cpu / cpu:.1f}x in CPU time; "
        f"verdicts {'the same' if same else 'DIFFER'}, {sum(wanted.values()) - 1} bugs missed"
    )
    return same and ratio >= TARGET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    compileall.compile_dir(Path(engine.__file__).parents[1], quiet=1, rx=re.compile("assignments"))
    rounds, met = parser.parse_args().rounds, []
    for name, tests in SUBMISSIONS.items():
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "test_hot.py").write_text(tests)
            met.append(compare(name, Path(folder), rounds))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
