"""Work that looks copied, as evidence for a teacher. Nothing here changes a grade."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from hotletters.common.decoding import decode
from hotletters.common.errors import BadInput
from hotletters.common.phrases import counted, listed
from hotletters.common.spreadsheets import csv_bytes
from hotletters.grader import Assignment, Report
from hotletters.grader.classroom.marks import Marked
from hotletters.grader.classroom.results import SimilarPair
from hotletters.grader.classroom.similarity.search import Handout, Pair, Sources, Work, find_pairs
from hotletters.grader.classroom.snap_text import FILE, snap_text
from hotletters.grader.classroom.workers import Job
from hotletters.grader.uploads.submission import find_submission

SOLUTION = "the solution"
_SORTS = {False: "Names or layout differ.", True: "Largely word for word."}


@dataclass(frozen=True)
class Compared:
    """Students are known by their places in the gradebook."""

    sources: Sequence[Sources]
    """The code that each was graded on."""
    solution: Sources
    pairs: Sequence[Pair]
    notices: Sequence[str]

    def pairs_of(self, marked: Sequence[Marked]) -> Iterator[SimilarPair]:
        for pair in self.pairs:
            other = None if pair.other is None else marked[pair.other].grade.student
            yield SimilarPair(marked[pair.one].grade.student, other, pair.evidence, pair.verbatim)


def compare_work(
    marked: Sequence[Marked], assignment: Assignment, files: Callable[[str], Job]
) -> Compared:
    """`files` gives the files of a piece of work, by its digest."""
    settings = assignment.settings
    records = [each.member.record for each in marked]
    digests = dict.fromkeys(record.work for record in records if record and record.work)
    by_work = {work: _sources(files(work), assignment) for work in digests}
    sources = [by_work.get(record.work, {}) if record else {} for record in records]
    # A team's work is compared once, under its first member.
    teams: dict[object, int] = {}
    for place, record in enumerate(records):
        if record and sources[place]:
            team = frozenset((record.student, *record.partners)) if record.partners else record.key
            teams.setdefault((team, record.work), place)
    places = [*teams.values()]
    starter, solution = _handed_out(assignment, "starter"), _handed_out(assignment, "solution")
    handout = Handout(starter, solution, settings.tests.file if settings.tests else "")
    works = [Work(sources[place], _mistakes(marked[place].grade.report)) for place in places]
    pairs = []
    for pair in find_pairs(works, handout):
        one, other = places[pair.one], None if pair.other is None else places[pair.other]
        if other is None or not _are_partners(marked[one], marked[other]):
            pairs.append(replace(pair, one=one, other=other))
    return Compared(sources, solution, pairs, _notices(marked, sources))


def _handed_out(assignment: Assignment, part: str) -> Sources:
    files, required = assignment.within(part), assignment.settings.required
    sources = {name: decode(data) for name, data in files.items() if name in required}
    blocks = "\n".join(snap_text(data) for name, data in files.items() if name.endswith(".xml"))
    return sources | {FILE: blocks} if blocks else sources


def _sources(job: Job, assignment: Assignment) -> Sources:
    if isinstance(job, str):
        return {}
    try:
        found = find_submission(job, assignment)
    except BadInput:
        return {}
    if found.snap is not None:
        return {FILE: text} if (text := snap_text(found.snap)) else {}
    return {name: text for name, text in found.sources.items() if name not in found.unreadable}


def _mistakes(report: Report) -> list[str]:
    return [finding.key for finding in report.findings if finding.case]


def _are_partners(one: Marked, other: Marked) -> bool:
    """Also where one of them has since handed in alone."""
    first, second = one.member.record, other.member.record
    return bool(
        first and second and (first.student in second.partners or second.student in first.partners)
    )


def _notices(marked: Sequence[Marked], sources: Sequence[Sources]) -> list[str]:
    unread = sum(
        bool(each.grade.report.earned) and not code
        for each, code in zip(marked, sources, strict=True)
    )
    if not unread:
        return []
    return [f"The code of {counted(unread, 'student')} is not at hand to be compared for copying."]


def similar_table(pairs: Sequence[SimilarPair]) -> bytes:
    """`similar.csv`."""
    rows = [
        [
            pair.student.name,
            pair.other.name if pair.other else SOLUTION,
            f"{_SORTS[pair.verbatim]} They share {listed(pair.evidence)}.",
            pair.student.id,
            pair.other.id if pair.other else "",
        ]
        for pair in pairs
    ]
    return csv_bytes([["name", "other", "evidence", "id", "other_id"], *rows])
