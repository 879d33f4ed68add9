"""Grade what the student's code does: each row of cases, then who calls whom."""

from collections.abc import Iterator, Sequence
from contextlib import closing

from hotletters.grader.assignment.settings import Settings
from hotletters.grader.checks.kinds import Kind
from hotletters.grader.report import Check, Status
from hotletters.grader.running.grading import Grading
from hotletters.grader.running.subjects import PythonSubject, Subject
from hotletters.grader.running.trials import Trial


def rows(settings: Settings) -> Iterator[Check]:
    for name, function in settings.functions.items():
        for row in function.rows:
            yield Check(f"{name}: {row.kind}", "behaviour", row.points)
        for callee, points in function.calls.items():
            yield Check(f"{name} calls {callee}", "calls", points)


def judge(grading: Grading, blanks: Sequence[Check]) -> Iterator[Check]:
    settings = grading.settings
    on_rows = (blank for blank in blanks if blank.tag == "behaviour")
    if grading.snap is not None:
        from hotletters.grader.running.snap_subject import SnapSubject

        yield from _judge_rows(grading, SnapSubject(grading.snap, settings), on_rows)
        return
    source, tree = grading.sources[settings.file], grading.tree(settings.file)
    with closing(PythonSubject(source, settings, grading.tools.sandbox)) as subject:
        if isinstance(tree, str):
            subject.load_failure = tree
        yield from _judge_rows(grading, subject, on_rows)
        yield from _judge_calls(grading, subject, (b for b in blanks if b.tag == "calls"))


def _judge_rows(grading: Grading, subject: Subject, blanks: Iterator[Check]) -> Iterator[Check]:
    for name, task_rows in grading.tools.rows.items():
        trials = [Trial(row, subject, subject.attempt(name, row.cases)) for row in task_rows]
        unjudged = [trial.attempt.obstacle for trial in trials if not trial.attempt.judged]
        for trial, blank in zip(trials, blanks, strict=False):
            if grading.settings.table:
                grading.table += trial.table(blank.name)
            if unjudged:
                yield blank.undecided(Status.NOT_JUDGED, unjudged[0])
                continue
            grading.trials[blank.name] = trial
            yield blank.judged([] if trial.passed else trial.feedback(grading.settings.table))


def _judge_calls(
    grading: Grading, subject: PythonSubject, blanks: Iterator[Check]
) -> Iterator[Check]:
    for name, function in grading.settings.functions.items():
        task_rows = grading.tools.rows[name]
        examples = [case for row in task_rows for case in row.cases[: len(row.row.examples)]]
        for callee, blank in zip(function.calls, blanks, strict=False):
            reached = subject.reaches(name, callee, examples)
            if reached is None:
                reason = f"Not checked, because {name} could not be run."
                yield blank.undecided(Status.SKIPPED, reason)
            else:
                problem = f"{name} ran without calling {callee}. Use its result in {name}."
                yield blank.judged([] if reached else [problem])


KIND = Kind(rows, judge)
