"""What a teacher asks of a class's grades, counted by student."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import mean, median

from hotletters.grader import Assignment, Status
from hotletters.grader.classroom.results import Grade

BANDS = 10
_BUGS = "tests-catch-bugs"


@dataclass(frozen=True)
class Finding:
    """Something that happened to some students. `who` holds their places in the gradebook."""

    title: str
    who: list[int]
    detail: str = ""


@dataclass(frozen=True)
class Band:
    """Scores from `low` up to but not including `high`. Full marks have a band to themselves."""

    low: Fraction
    high: Fraction
    count: int


class Overview:
    def __init__(self, grades: Sequence[Grade], assignment: Assignment) -> None:
        self._reports = [grade.report for grade in grades]
        self._planted = assignment.planted
        self.out_of = self._reports[0].out_of
        self.scores = [report.score for report in self._reports]
        self.mean, self.median = mean(self.scores), median(self.scores)
        self.unfinished = sum(not report.complete for report in self._reports)

    def spread(self) -> list[Band]:
        width, counts = self.out_of / BANDS, [0] * (BANDS + 1)
        for score in self.scores:
            counts[score // width] += 1
        return [
            Band(band * width, min(self.out_of, (band + 1) * width), count)
            for band, count in enumerate(counts)
        ]

    def failed_checks(self) -> list[Finding]:
        """A check that was not tried, or not judged, did not fail."""
        columns = zip(*(report.checks for report in self._reports), strict=True)
        return _commonest_first(
            [
                Finding(
                    checks[0].name, [n for n, c in enumerate(checks) if c.status is Status.FAILED]
                )
                for checks in columns
            ]
        )

    def mistakes(self) -> list[Finding]:
        """A mistake that also shows in the functions that call the wrong one counts once."""
        found: dict[str, Finding] = {}
        for place, report in enumerate(self._reports):
            for mistake in report.mistakes:
                finding = Finding(mistake.description, [], mistake.function)
                who = found.setdefault(mistake.id, finding).who
                if who[-1:] != [place]:
                    who.append(place)
        return _commonest_first([*found.values()])

    def missed_bugs(self) -> list[Finding]:
        missers: dict[str, list[int]] = defaultdict(list)
        for place, report in enumerate(self._reports):
            for bug in report.uncaught:
                missers[bug.id].append(place)
        return _commonest_first(
            [Finding(bug.description, missers[bug.id], bug.hint) for bug in self._planted]
        )

    @property
    def planted(self) -> int:
        return len(self._planted)

    @property
    def tested(self) -> int:
        """How many students' tests were run against the planted bugs."""
        return sum(
            bool(report.uncaught)
            or any(check.tag == _BUGS and check.status is Status.PASSED for check in report.checks)
            for report in self._reports
        )


def _commonest_first(findings: list[Finding]) -> list[Finding]:
    return sorted((each for each in findings if each.who), key=lambda each: -len(each.who))
