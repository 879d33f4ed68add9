"""Finding the pieces of work that look copied, from each other or from the solution."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from hotletters.common.phrases import counted
from hotletters.grader.classroom.similarity.evidence import Comparison, Match
from hotletters.grader.classroom.similarity.shapes import Shapes
from hotletters.grader.classroom.similarity.traits import Kind, Trait, traits_of, whole

_DEFINITION = re.compile(r"^[ \t]*(?:def|class) +(\w+)", re.MULTILINE)
_NEARLY_ALL = 0.9
_LEAST_SOLUTION = 6
_WORDS = {
    Kind.CODE: "unusual statement",
    Kind.TEST: "unusual test case",
    Kind.COMMENT: "comment",
    Kind.NAME: "unusual name",
    Kind.MISTAKE: "rare mistake",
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
    strength: float
    """About how many things they share that nobody else has."""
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
    comparison, last = Comparison(everyone, given), len(works)
    matches = {(match.one, match.other): match for match in comparison.matches()}
    for match in _plain_copies(everyone, comparison.threshold):
        matches[match.one, last] = match
    # Two copies of the solution are alike without any dealings between their owners.
    found = [
        match
        for match in matches.values()
        if match.other == last
        or not ((match.one, last) in matches and (match.other, last) in matches)
    ]
    found.sort(key=lambda match: (-match.strength, match.one, match.other))
    return [_pair(match, last) for match in found]


def _plain_copies(everyone: Sequence[Sequence[Trait]], least: float) -> Iterator[Match]:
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
            yield Match(place, len(works), max(least, len(both) / 2), (shared[0], shared[1]))


def _pair(match: Match, solution: int) -> Pair:
    ours, theirs = match.shared
    counts = {kind: len({each.shape for each in ours if each.kind is kind}) for kind in Kind}
    evidence = tuple(counted(count, _WORDS[kind]) for kind, count in counts.items() if count)
    other = None if match.other == solution else match.other
    return Pair(match.one, other, match.strength, evidence, (_lines(ours), _lines(theirs)))


def _lines(traits: Sequence[Trait]) -> Lines:
    lines: dict[str, set[int]] = {}
    for trait in (each for each in traits if each.first):
        lines.setdefault(trait.file, set()).update(range(trait.first, trait.last + 1))
    return {file: sorted(numbers) for file, numbers in lines.items()}
