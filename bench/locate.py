"""How often the lines at fault are found in real students' failing work, and at what cost.

    python bench/locate.py DATA [--half odd] [--every N] [--reports FOLDER]

DATA is the `data` folder of github.com/githubhuyang/refactory. The search was tuned on the
odd-numbered submissions alone. Each is graded on the course's own tests. Needs Linux, to read the
CPU time of the sandbox.
"""

import argparse
import inspect
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any

from hotletters.grader import Grader, Report, Status, load_assignment, render

FILE = "work.py"


def write_assignment(question: Path, folder: Path) -> None:
    """The course's tests as examples. What it gave every student becomes a module."""
    shared = question / "code/global.py"
    preamble = shared.read_text("utf-8") if shared.exists() else ""
    solution = next(question.glob("code/reference/*.py")).read_text("utf-8")
    names: dict[str, Any] = {}
    exec(f"{preamble}\n{solution}", names)
    calls: dict[str, list[str]] = {}
    for path in sorted(question.glob("ans/input*")):
        name, _, rest = path.read_text("utf-8").strip().partition("(")
        arguments = eval(f"({rest[:-1]},)", names)
        calls.setdefault(name, []).append(f"{name}({', '.join(map(repr, arguments))})")
    settings = ["format = 1", f'title = "{question.name}"', f'file = "{FILE}"']
    for name, examples in calls.items():
        # The course looks only at results.
        parameters = inspect.signature(names[name]).parameters
        ignored = ", ".join(f'{each} = "ignored"' for each in parameters)
        settings += [f"[functions.{name}]", f"arguments = {{ {ignored} }}"]
        settings += [f"[[functions.{name}.rows]]", 'kind = "the tests"', "points = 1"]
        settings.append(f"examples = {json.dumps(examples)}")
    files = {
        "assignment.toml": "\n".join(settings),
        "given/course.py": preamble,
        f"solution/{FILE}": solution,
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def cpu_seconds(process: int | str = "self") -> float:
    """Of a process and all that it has started, running or ended."""
    ticks = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:15]
    lists = Path(f"/proc/{process}/task").glob("*/children")
    children = [child for path in lists for child in path.read_text().split()]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(map(cpu_seconds, children))


@dataclass(frozen=True)
class Result:
    name: str
    source: str
    report: Report
    seconds: float

    @property
    def failed(self) -> list:
        return [check for check in self.report.checks if check.status is Status.FAILED]

    @property
    def verdict(self) -> str:
        findings = self.report.findings
        if self.report.faulty:
            return "a fault of the grader"
        if not self.failed:
            return "passes the tests"
        if all(check.lines for check in self.failed):
            return "lines for every failing function"
        if any(check.lines for check in self.failed):
            return "lines for some failing functions"
        if any(finding.table or finding.explanation for finding in findings):
            return "a table or an explanation"
        told = ("always returns None", "has no function named", "The cause is under")
        if all(any(words in check.feedback for words in told) for check in self.failed):
            return "told that it is unwritten"
        return "a failing case only"


def results(data: Path, remainder: int, every: int, only: set[str]) -> Iterator[Result]:
    for question in sorted(data.glob("question_*")):
        paths = sorted(question.glob("code/wrong/*.py"))
        paths = [path for path in paths if int(path.stem[-3:]) % 2 == remainder][::every]
        with TemporaryDirectory() as folder:
            write_assignment(question, Path(folder))
            with Grader(load_assignment(Path(folder))) as grader:
                for path in (path for path in paths if not only or path.stem in only):
                    source = f"from course import *\n{path.read_text('utf-8')}"
                    start = cpu_seconds()
                    report = grader.grade({FILE: source.encode()})
                    yield Result(path.stem, source, report, cpu_seconds() - start)


def save(result: Result, folder: Path) -> None:
    code = (f"{n:3} {line}" for n, line in enumerate(result.source.split("\n"), 1) if line.strip())
    heading = f"{result.name}: {result.verdict}, {result.seconds:.2f} s"
    text = "\n".join([heading, *code, render(result.report)])
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{result.name}.txt").write_text(text, "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=["odd", "even"], default="even")
    parser.add_argument("--every", type=int, default=1, help="take every Nth of that half")
    parser.add_argument("--only", nargs="+", default=(), help="names, such as wrong_1_002")
    parser.add_argument("--reports", type=Path, help="a folder for each report, with its code")
    options = parser.parse_args()
    graded = []
    for result in results(options.data, options.half == "odd", options.every, set(options.only)):
        graded.append(result)
        if options.reports:
            save(result, options.reports)
    if not graded:
        parser.error(f"{options.data} holds no question_*/code/wrong/*.py")
    print(f"{len(graded)} submissions that the course failed")
    for verdict in sorted({result.verdict for result in graded}):
        count = sum(result.verdict == verdict for result in graded)
        print(f"  {count:4}  {count / len(graded):6.1%}  {verdict}")
    seconds = [result.seconds for result in graded if result.failed]
    print(
        f"CPU for each that fails the tests, grading included: median {median(seconds):.2f} s, "
        f"mean {mean(seconds):.2f} s, most {max(seconds):.2f} s"
    )


if __name__ == "__main__":
    main()
