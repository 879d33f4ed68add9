"""Hide disguised copies among real submissions, and see how many of them the search puts first.

    python bench/copied_work.py DATA [--questions 2 4] [--seeds 5] [--size 300] [--foreseen-only]

DATA is the unzipped data.zip of github.com/githubhuyang/refactory: five questions, answered by
students of the National University of Singapore. It does not say whose each program is, and it
holds every attempt. The class is drawn from the passing programs, which leaves fewest second
attempts, and is filled up with failing ones. Questions 1, 3 and 5 were used to tune the search.
Exits 1 if the target is missed.
"""

import argparse
import ast
import random
import re
import statistics
import sys
from difflib import SequenceMatcher
from pathlib import Path

from disguises import FORESEEN, UNFORESEEN, disguised

from hotletters.grader.classroom.similarity.search import Handout, Work, find_pairs

COPIES, FIRST, TARGET = 20, 30, 18
LEAST_STATEMENTS, COMMONPLACE = 10, 3


def programs(folder: Path, size: int, rng: random.Random) -> list[str]:
    drawn = []
    for kind in ("correct", "wrong"):
        paths = sorted((folder / kind).glob("*.py"))
        drawn += rng.sample(paths, min(len(paths), size - len(drawn)))
    return [path.read_text(encoding="utf-8") for path in drawn]


def skeleton(text: str) -> list[str]:
    """The kinds of a program's nodes. This judges what is commonplace, apart from the search."""
    return re.findall(r"\b(?!Load|Store)([A-Z]\w+)\(", ast.dump(ast.parse(text)))


def unusual(texts: list[str], count: int, rng: random.Random) -> list[int]:
    """Programs of some length that fewer than three classmates come within a tenth of."""
    skeletons, chosen = [*map(skeleton, texts)], []
    for place in rng.sample(range(len(texts)), len(texts)):
        nodes = ast.walk(ast.parse(texts[place]))
        if sum(isinstance(node, ast.stmt) for node in nodes) < LEAST_STATEMENTS:
            continue
        matcher, alike = SequenceMatcher(b=skeletons[place], autojunk=False), -1
        for other in skeletons:
            matcher.set_seq1(other)
            alike += (
                matcher.real_quick_ratio() >= 0.9 <= matcher.quick_ratio()
                and matcher.ratio() >= 0.9
            )
        if alike < COMMONPLACE:
            chosen.append(place)
        if len(chosen) == count:
            break
    return chosen


def trial(folder: Path, size: int, seed: int, rewrites: tuple) -> tuple[int, int, int, int]:
    """How many copies there are, are among the first pairs, are flagged; and the other pairs."""
    rng = random.Random(seed)
    texts = programs(folder, size, rng)
    originals = unusual(texts, COPIES, rng)
    planted = {(place, len(texts) + n) for n, place in enumerate(originals)}
    texts += [disguised(texts[place], rng, rewrites) for place in originals]
    solution = (folder / "reference/reference.py").read_text(encoding="utf-8")
    works = [Work({"work.py": text}) for text in texts]
    pairs = [(p.one, p.other) for p in find_pairs(works, Handout(solution={"work.py": solution}))]
    found = len(planted.intersection(pairs))
    return len(planted), len(planted.intersection(pairs[:FIRST])), found, len(pairs) - found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--questions", type=int, nargs="+", default=[2, 4])
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--foreseen-only", action="store_true", help="as the search was tuned")
    arguments = parser.parse_args()
    rewrites = FORESEEN if arguments.foreseen_only else FORESEEN + UNFORESEEN
    firsts = []
    for question in arguments.questions:
        (folder,) = arguments.data.glob(f"**/question_{question}/code")
        for seed in range(arguments.seeds):
            hidden, first, found, others = trial(folder, arguments.size, seed, rewrites)
            firsts.append(first * COPIES / hidden)
            print(
                f"question {question}, seed {seed}: {first} of {hidden} copies among the first "
                f"{FIRST} pairs, {found} flagged, {others} other pairs flagged",
                flush=True,
            )
    mean = statistics.mean(firsts)
    print(f"mean {mean:.1f} of {COPIES}, of {TARGET}: {'met' if mean >= TARGET else 'MISSED'}")
    sys.exit(mean < TARGET)


if __name__ == "__main__":
    main()
