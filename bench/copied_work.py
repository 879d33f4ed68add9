"""Hide disguised copies among real submissions, and see how many of them the search puts first.

    python bench/copied_work.py DATA [--questions 2 4] [--size 300] [--no-twins] [--rarest]

DATA is the unzipped data.zip of github.com/githubhuyang/refactory: five questions, answered by
students of the National University of Singapore. It does not say whose each program is, and it
holds every attempt. So it has twins, programs that are nearly the same word for word, which may be
one student's or real copies. The class is drawn from the passing programs, which have fewest, and
is filled up with failing ones. The search was tuned on questions 1, 2, 3 and 5, with copies from
other seeds than these. Question 4 was not used.
Exits 1 if the target is missed.
"""

import argparse
import ast
import random
import re
import statistics
import sys
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path

from disguises import FORESEEN, UNFORESEEN, disguised

from hotletters.grader.classroom.similarity.search import Handout, Work, find_pairs

COPIES, FIRST, TARGET = 20, 30, 18
LEAST_STATEMENTS, COMMONPLACE = 10, 3


def are_alike(one: list[str], other: list[str]) -> bool:
    if not 0.8 < len(one) / max(1, len(other)) < 1.25:
        return False
    matcher = SequenceMatcher(None, one, other, autojunk=False)
    return matcher.quick_ratio() >= 0.9 and matcher.ratio() >= 0.9


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def programs(folder: Path, size: int, rng: random.Random, twins: bool) -> list[str]:
    """Without `twins`, a program is passed over if nine tenths of its words are another's."""
    drawn: list[tuple[str, list[str]]] = []
    for kind in ("correct", "wrong"):
        paths = sorted((folder / kind).glob("*.py"))
        for path in rng.sample(paths, len(paths)):
            if len(drawn) < size:
                own = words(text := path.read_text(encoding="utf-8"))
                if twins or not any(are_alike(own, other) for _, other in drawn):
                    drawn.append((text, own))
    return [text for text, _ in drawn]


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
        if sum(are_alike(skeletons[place], other) for other in skeletons) <= COMMONPLACE:
            chosen.append(place)
        if len(chosen) == count:
            break
    return chosen


def rarest(texts: list[str], count: int, rng: random.Random) -> list[int]:
    """The programs with most runs of five nodes that no classmate has."""
    runs = [{*zip(*(each[n:] for n in range(5)), strict=False)} for each in map(skeleton, texts)]
    having = Counter(run for each in runs for run in each)
    own = [sum(having[run] == 1 for run in each) for each in runs]
    return sorted(range(len(texts)), key=lambda place: -own[place])[:count]


def trial(folder: Path, seed: int, arguments: argparse.Namespace) -> float:
    """Print one class's figures. Gives the share of the copies that are among the first pairs."""
    rng = random.Random(seed)
    rewrites = FORESEEN if arguments.foreseen_only else FORESEEN + UNFORESEEN
    texts = programs(folder, arguments.size, rng, not arguments.no_twins)
    choose = rarest if arguments.rarest else unusual
    size, originals = len(texts), choose(texts, min(COPIES, len(texts) // 10), rng)
    planted = {(place, size + n) for n, place in enumerate(originals)}
    texts += [disguised(texts[place], rng, rewrites) for place in originals]
    solution = (folder / "reference/reference.py").read_text(encoding="utf-8")
    works = [Work({"work.py": text}) for text in texts]
    pairs = [(p.one, p.other) for p in find_pairs(works, Handout(solution={"work.py": solution}))]
    first, others = planted.intersection(pairs[:FIRST]), {*pairs} - planted
    twins = sum(b is not None and are_alike(words(texts[a]), words(texts[b])) for a, b in others)
    print(
        f"{folder.parent.name}, seed {seed}, {size} programs: {len(first)} of {len(planted)} "
        f"copies among the first {FIRST} pairs, {len(pairs) - len(others)} flagged; "
        f"{len(others)} other pairs flagged, {twins} of them twins",
        flush=True,
    )
    return len(first) / max(1, len(planted))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--questions", type=int, nargs="+", default=[2, 4])
    parser.add_argument("--seeds", type=int, nargs="+", default=[21, 22, 23])
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--no-twins", action="store_true", help="keep one of each set of twins")
    parser.add_argument("--rarest", action="store_true", help="copy the most singular programs")
    parser.add_argument("--foreseen-only", action="store_true", help="as the search was tuned")
    arguments = parser.parse_args()
    shares = []
    for question in arguments.questions:
        (folder,) = arguments.data.glob(f"**/question_{question}/code")
        shares += [trial(folder, seed, arguments) for seed in arguments.seeds]
    mean = COPIES * statistics.mean(shares)
    print(f"mean {mean:.1f} of {COPIES}, of {TARGET}: {'met' if mean >= TARGET else 'MISSED'}")
    sys.exit(mean < TARGET)


if __name__ == "__main__":
    main()
