"""Finding the pieces of work that look copied, from each other or from the solution."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from hotletters.common.phrases import counted
from hotletters.grader.classroom.similarity.evidence import ENOUGH_BITS, Comparison, Match
from hotletters.grader.classroom.similarity.shapes import Shapes
from hotletters.grader.classroom.similarity.traits import Kind, Trait, traits_of, whole

_DEFINITION = re.compile(r"^[ \t]*(?:def|class) +(\w+)", re.MULTILINE)
_NEARLY_ALL = 0.9
_LEAST_SOLUTION = 6
_WORDS = {
    Kind.CODE: "statement",
    Kind.PASSAGE: "passage",
    Kind.HABIT: "block layout",
    Kind.TEST: "test case",
    Kind.COMMENT: "comment",
    Kind.NAME: "chosen name",
    Kind.MISTAKE: "mistake",
}

Sources = Mapping[str, str]
Lines = dict[str, list[int]]


@dataclass(frozen=True)
class Work:
    sources: Sources
    mistakes: Sequence[str] = ()
    """Equal texts stand for the same wrong results."""


@dataclass(frozen=True)
class Handout:
    """What everyone was given, and what nobody was."""

    starter: Sources = field(default_factory=dict)
    solution: Sources = field(default_factory=dict)
    tests: str = ""
    """The name of the file of tests."""


@dataclass(frozen=True)
class Pair:
    one: int
    other: int | None
    """`None` for the solution."""
    evidence: tuple[str, ...]
    lines: tuple[Lines, Lines]
    """Where each has what they share, by file."""


def find_pairs(works: Sequence[Work], handout: Handout) -> list[Pair]:
    """The pairs worth a person's look, by their places in `works`, strongest first."""
    shapes = Shapes()
    kept = {name for text in handout.solution.values() for name in _DEFINITION.findall(text)}

    def traits(work: Work) -> list[Trait]:
        mistakes = [whole(Kind.MISTAKE, shapes("mistake", each)) for each in work.mistakes]
        return traits_of(work.sources, handout.tests, kept, shapes) + mistakes

    given = {trait.shape for trait in traits(Work(handout.starter))}
    solution = [trait for trait in traits(Work(handout.solution)) if trait.shape not in given]
    everyone = [*map(traits, works), solution]
    last = len(works)
    matches = Comparison(everyone, given).matches()
    # The solution is the likeliest thing to write, so it takes more to show that it was copied.
    of_solution = {m.one: m for m in matches if m.other == last and m.bits >= 1.5 * ENOUGH_BITS}
    of_solution |= {match.one: match for match in _plain_copies(everyone)}
    # Two copies of the solution are alike without any dealings between their owners.
    among_class = [
        match
        for match in matches
        if match.other != last and not (match.one in of_solution and match.other in of_solution)
    ]
    return [_pair(match, last) for match in _ranked([*among_class, *of_solution.values()])]


def _ranked(matches: list[Match]) -> list[Match]:
    """Strongest first. The pairs that a large ring only repeats go last."""
    rings: dict[int, set[int]] = {}
    telling: list[Match] = []
    implied: list[Match] = []
    for match in sorted(matches, key=lambda match: (-match.bits, match.one, match.other)):
        one, other = (rings.setdefault(place, {place}) for place in (match.one, match.other))
        if one is other:
            (implied if len(one) > 3 else telling).append(match)
            continue
        telling.append(match)
        smaller, larger = sorted((one, other), key=len)
        larger |= smaller
        rings |= dict.fromkeys(smaller, larger)
    return telling + implied


def _plain_copies(everyone: Sequence[Sequence[Trait]]) -> Iterator[Match]:
    """Work with nearly all of the solution's code and its very words, however many handed it in."""
    *works, solution = everyone
    code = {trait.shape for trait in solution if trait.kind is Kind.CODE}
    words = {trait.shape for trait in solution if trait.kind in (Kind.COMMENT, Kind.NAME)}
    if len(code) + len(words) < _LEAST_SOLUTION or not words:
        return
    for place, work in enumerate(works):
        has = {trait.shape for trait in work}
        if len(code & has) >= _NEARLY_ALL * len(code) and 3 * len(words & has) >= 2 * len(words):
            both = has & {trait.shape for trait in solution}
            shared = [[each for each in side if each.shape in both] for side in (work, solution)]
            yield Match(place, len(works), ENOUGH_BITS + len(both), (shared[0], shared[1]))


def _pair(match: Match, solution: int) -> Pair:
    ours, theirs = match.shared
    counts = {kind: len({each.shape for each in ours if each.kind is kind}) for kind in Kind}
    evidence = tuple(counted(count, _WORDS[kind]) for kind, count in counts.items() if count)
    evidence = evidence or ("the same mix of ordinary statements",)
    other = None if match.other == solution else match.other
    return Pair(match.one, other, evidence, (_lines(ours), _lines(theirs)))


def _lines(traits: Sequence[Trait]) -> Lines:
    lines: dict[str, set[int]] = {}
    for trait in (each for each in traits if each.first):
        lines.setdefault(trait.file, set()).update(range(trait.first, trait.last + 1))
    return {file: sorted(numbers) for file, numbers in lines.items()}
