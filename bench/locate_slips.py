"""Whether the line of a one-line slip is named, and whether correct work waits for the search.

python bench/locate_slips.py [--count N] [--seed N] [--misses]
"""

import argparse
import random
import time
from statistics import median

from scorers import SCORERS, slips

from hotletters.grader import Grader, Options, Report, Status, load_assignment


def grade(grader: Grader, source: str) -> Report:
    return grader.grade({"hot.py": source.encode(), "test_hot.py": b""})


def is_right(report: Report) -> bool:
    return all(check.status is Status.PASSED for check in report.checks if check.tag == "behaviour")


def locate(grader: Grader, count: int, seed: int, show_misses: bool) -> None:
    candidates = [slip for source in SCORERS.values() for slip in slips(source)]
    random.Random(seed).shuffle(candidates)
    verdicts = []
    for line, source in candidates:
        report = grade(grader, source)
        if is_right(report):
            continue
        named = {number for finding in report.findings for number in finding.lines}
        verdicts.append("same" if line in named else "other" if named else "none")
        if show_misses and line not in named:
            print(f"line {line}: {source.splitlines()[line - 1]!r}; named {sorted(named)}")
        if len(verdicts) == count:
            break
    print(f"{len(verdicts)} slips that change behaviour, in {len(SCORERS)} scorers")
    meanings = {
        "same": "the changed line is named",
        "other": "only other lines are named, at which a change makes every case pass",
        "none": "no line is named",
    }
    for verdict, meaning in meanings.items():
        found = verdicts.count(verdict)
        print(f"  {found:4}  {found / len(verdicts):6.1%}  {meaning}")


def time_correct_work(grader: Grader) -> None:
    """The two graders take turns, so that both meet the same load."""
    files = grader.assignment.within("solution")
    with Grader(grader.assignment, Options(locate=False)) as plain:
        seconds: dict[Grader, list[float]] = {grader: [], plain: []}
        for each in [grader, plain] * 15:
            start = time.perf_counter()
            each.grade(files)
            seconds[each].append(time.perf_counter() - start)
    ratio = median(seconds[grader]) / median(seconds[plain])
    print(f"Correct work takes {ratio:.2f} times as long as with --no-locate")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--count", type=int, default=120)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", action="store_true", help="list the slips that are not named")
    options = parser.parse_args()
    with Grader(load_assignment("hot-letters")) as grader:
        assert all(is_right(grade(grader, source)) for source in SCORERS.values())
        locate(grader, options.count, options.seed, options.misses)
        time_correct_work(grader)


if __name__ == "__main__":
    main()
