"""What a teacher should know about a run, beyond each student's grade."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from hotletters.common.errors import BadInput
from hotletters.common.phrases import counted, listed, quoted
from hotletters.grader.classroom.adjustments import ADJUSTMENTS, Adjustments, stray_copies
from hotletters.grader.classroom.lateness import LatePolicy
from hotletters.grader.classroom.marks import Marked, submitted
from hotletters.grader.classroom.matching import Member
from hotletters.grader.classroom.records import Merged
from hotletters.grader.classroom.results import Change
from hotletters.grader.report import Report, Status, number
from hotletters.grader.report.wording import clipped

_NAMES_SHOWN = 5
_ENOUGH_TO_DOUBT = 3


def on_merging(merged: Merged) -> Iterator[str]:
    if merged.absent:
        yield (
            f"Kept from earlier runs: {counted(len(merged.absent), 'student')} whom this download "
            "does not have. --start-over would drop them."
        )
    if merged.newer:
        names = some_names([record.student.name for record in merged.newer])
        yield (
            f"An earlier run was given newer work by {names}, and that still counts. "
            "--start-over would go back to this download."
        )
    if merged.emptied:
        names = some_names([record.student.name for record in merged.emptied])
        yield f"This download has no code for {names}, so their earlier work still counts."


def on_lateness(members: Sequence[Member], policy: LatePolicy) -> Iterator[str]:
    """Raises `BadInput` for a penalty that could not apply to anyone."""
    records = [(member, member.record) for member in members if member.record]
    untimed = [(member, record) for member, record in records if not submitted(member)]
    unknown = [member.student.name for member, record in untimed if record.layout != "canvas"]
    if policy.percent and not policy.due and len(untimed) < len(records):
        raise BadInput("A late penalty needs a deadline. Give one with --due.")
    if len(unknown) < len(untimed) and (policy.percent or policy.due):
        yield "Canvas's download has no times. Work that it marks as late counts as one day late."
    if unknown and (policy.percent or policy.due):
        yield (f"No time is known for the work of {some_names(unknown)}, so it counts as on time.")
    extended = [m.student.name for m, _ in records if m.person and m.person.extension]
    if extended and policy.due:
        yield f"The worksheet gives a later deadline to {some_names(extended)}, and that counts."
    if policy.due and not policy.due.tzinfo and any("+" in submitted(m) for m, _ in records):
        moment = policy.due.astimezone().isoformat(sep=" ")
        yield f"The deadline has no time zone, so this computer's was used: {moment}."


def on_adjustments(adjustments: Adjustments, folder: Path) -> Iterator[str]:
    if adjustments.other_columns:
        columns = listed(quoted(name) for name in adjustments.other_columns)
        yield f"These columns of {adjustments.file} have no effect: {columns}."
    if copies := stray_copies(folder):
        yield f"Not read: {listed(copies)}. Decisions count only in a file named {ADJUSTMENTS}."


def on_hidden_cases(reports: Iterable[Report]) -> Iterator[str]:
    """Point out rows whose hidden cases most students fail: they may be unfair, or only hard."""
    passed: Counter[str] = Counter()
    failed: dict[str, Counter[str]] = defaultdict(Counter)
    for check in (check for report in reports for check in report.checks):
        passed[check.name] += check.status is Status.PASSED
        if check.only_hidden_fail:
            failed[check.name][check.case_text] += 1
    for name, cases in failed.items():
        if (count := cases.total()) >= max(_ENOUGH_TO_DOUBT, passed[name] + 1):
            commonest = clipped("; ".join(cases.most_common(1)[0][0].splitlines()), 200)
            yield (
                f"Of {count + passed[name]} students who are right on the examples of "
                f"{quoted(name, 80)}, {count} fail a hidden case, most often {commonest}. "
                "Make sure that the handout asks for what the solution does there."
            )


def scores_of(marked: Sequence[Marked]) -> dict[str, tuple[str, str]]:
    """The scores to compare the next run's with."""
    return {key: _scores(each) for each in marked for key in _keys(each.member)}


def _keys(member: Member) -> list[str]:
    """A row from format 1 has only its student in common with the one that takes its place."""
    return [*member.keys, *(repr(record.student) for record in member.records)]


def changes(marked: Sequence[Marked], before: Mapping[str, tuple[str, str]]) -> Iterator[Change]:
    for each in marked:
        earned, given = now = _scores(each)
        keys = _keys(each.member)
        was_earned, was_given = next((before[key] for key in keys if key in before), now)
        if given != was_given:
            yield Change(each.grade.student, was_given, given)
        elif earned != was_earned and each.adjustment.decides:
            yield Change(each.grade.student, was_earned, earned, overridden=True)


def _scores(marked: Marked) -> tuple[str, str]:
    return str(number(marked.grade.report.score)), marked.grade.shown_score


def some_names(names: list[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return listed(names[:_NAMES_SHOWN] + ([counted(more, "other")] if more > 0 else []))
