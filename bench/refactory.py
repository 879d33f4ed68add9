"""Grade a real course's submissions on its own tests, and compare with the course's labels.

    python bench/refactory.py DATA [--every N] [--no-bans] [--locate] [--reports FOLDER]

DATA is the `data` folder of github.com/githubhuyang/refactory (Hu and others, ASE 2019): five
questions set at the National University of Singapore, with each submission labelled by the course.
Exits with 1 on a fault of the grader, or if too few grades agree.
"""

import argparse
import ast
import json
import os
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hotletters.grader import Assignment, Grader, Options, load_assignment, render

TARGET = 0.995
FILE = "work.py"
# Only question 5's text states a ban. Question 4 is about writing a sort, and its labels show one.
BANS = {
    "question_4": 'methods = ["sort"]\nfunctions = ["sorted"]',
    "question_5": 'methods = ["sort"]\nfunctions = ["sorted"]',
}


def questions(data: Path) -> list[Path]:
    found = sorted(data.glob("question_*"))
    if not found:
        sys.exit(f"{data} holds no folder named question_1. Give the data set's `data` folder.")
    return found


def preamble(question: Path) -> str:
    """The code that the course ran before each submission."""
    shared = question / "code/global.py"
    return shared.read_text("utf-8") if shared.exists() else ""


def write_assignment(question: Path, folder: Path, bans: bool = True) -> Assignment:
    """The course's tests as the examples. Its preamble is the given module `course`."""
    solution = next(question.glob("code/reference/*.py")).read_text("utf-8")
    names: dict[str, Any] = {}
    exec(f"{preamble(question)}\n{solution}", names)
    calls: dict[str, list[str]] = {}
    for path in sorted(question.glob("ans/input*")):
        name, _, rest = path.read_text("utf-8").strip().partition("(")
        call = f"{name}({', '.join(map(repr, eval(f'({rest[:-1]},)', names)))})"
        wanted = path.with_name(path.name.replace("input", "output")).read_text("utf-8")
        assert eval(call, names) == ast.literal_eval(wanted.strip()), path
        calls.setdefault(name, []).append(call)
    settings = ["format = 1", f'title = "{question.name}"', f'file = "{FILE}"']
    if bans and question.name in BANS:
        settings += ["[banned]", BANS[question.name]]
    for name, examples in calls.items():
        code = names[name].__code__  # the course looks only at results
        ignored = ", ".join(f'{each} = "ignored"' for each in code.co_varnames[: code.co_argcount])
        settings += [f"[functions.{name}]", f"arguments = {{ {ignored} }}"]
        settings += [f"[[functions.{name}.rows]]", 'kind = "the tests"', "points = 1"]
        settings.append(f"examples = {json.dumps(examples)}")
    files = {
        "assignment.toml": "\n".join(settings),
        "given/course.py": preamble(question),
        f"solution/{FILE}": solution,
        f"starter/{FILE}": "",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return load_assignment(folder)


def submissions(question: Path) -> Iterator[tuple[str, dict[str, bytes], bool]]:
    """Each one's name, its upload, and whether the course passed it."""
    opening = b"from course import *\n" if preamble(question) else b""
    for label in ("correct", "wrong"):
        for path in sorted(question.glob(f"code/{label}/*.py")):
            yield path.stem, {FILE: opening + path.read_bytes()}, label == "correct"


def cpu_seconds() -> float:
    """Of this process and of all that it has started and waited for."""
    return sum(os.times()[:4])


def grade_question(question: Path, arguments: argparse.Namespace) -> Counter[str]:
    counts: Counter[str] = Counter()
    with TemporaryDirectory() as folder:
        assignment = write_assignment(question, Path(folder), not arguments.no_bans)
        with Grader(assignment, Options(locate=arguments.locate)) as grader:
            for name, upload, label in list(submissions(question))[:: arguments.every]:
                report = grader.grade(upload)
                agrees = (report.score == report.out_of) == label
                counts.update(graded=1, agree=agrees, faults=not report.complete)
                if not agrees or not report.complete:
                    print(f"  {name}: {report.score} of {report.out_of} here")
                if not agrees and arguments.reports:
                    text = f"{upload[FILE].decode()}\n{render(report)}"
                    (arguments.reports / f"{name}.txt").write_text(text, "utf-8")
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--every", type=int, default=1, help="grade every Nth submission")
    parser.add_argument("--no-bans", action="store_true")
    parser.add_argument("--locate", action="store_true", help="also search for the faulty lines")
    parser.add_argument("--reports", type=Path, help="a folder for the reports that disagree")
    arguments = parser.parse_args()
    if arguments.reports:
        arguments.reports.mkdir(parents=True, exist_ok=True)
    total: Counter[str] = Counter()
    start, cpu = time.perf_counter(), cpu_seconds()
    for question in questions(arguments.data):
        counts = grade_question(question, arguments)
        print(f"{question.name}: {counts['agree']:,} of {counts['graded']:,} agree", flush=True)
        total += counts
    cpu, wall = cpu_seconds() - cpu, time.perf_counter() - start
    share = total["agree"] / total["graded"]
    print(
        f"{total['agree']:,} of {total['graded']:,} agree: {share:.2%} (target {TARGET:.1%}). "
        f"{total['faults']} faults. {cpu:.0f} s of CPU and {wall:.0f} s on the wall: "
        f"{total['graded'] / cpu:.1f} submissions a second on one core."
    )
    return 0 if share >= TARGET and not total["faults"] else 1


if __name__ == "__main__":
    sys.exit(main())
