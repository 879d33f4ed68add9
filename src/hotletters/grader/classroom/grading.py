"""The whole job: read the download, grade what is new, and write the results."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from hotletters.common.cores import usable_cores
from hotletters.common.errors import BadInput
from hotletters.grader import Assignment, Options, Report, fingerprint
from hotletters.grader.classroom import downloads, workers
from hotletters.grader.classroom.gradebook import gradebook
from hotletters.grader.classroom.layouts import read_roster
from hotletters.grader.classroom.ledger import (
    FEEDBACK,
    GRADEBOOK,
    PROGRESS,
    REPORT,
    Ledger,
    open_ledger,
)
from hotletters.grader.classroom.page import page
from hotletters.grader.classroom.results import Results, grades_of
from hotletters.grader.classroom.roster import HandIn

Progress = Callable[[int, int], None]


def grade_class(
    assignment: Assignment,
    download: Path,
    out: Path,
    options: Options | None = None,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Results:
    """Grade every submission in `download`, a folder or a zip, and write the results into `out`.

    Each grade is saved as it is made, so after any interruption the same call goes on from there.
    `jobs` defaults to the number of cores. `progress` is told how many submissions are done, and
    of how many. Raises `BadInput` for a download, an assignment or a folder that cannot be used.
    """
    if jobs is not None and jobs < 1:
        raise BadInput(f"Grading needs at least one job, not {jobs}.")
    if out.resolve() == download.resolve():
        raise BadInput("The results need a folder of their own. Give --out a new one.")
    hidden = [download, *(out / name for name in (FEEDBACK, GRADEBOOK, PROGRESS, REPORT))]
    setup = workers.Setup(assignment, options or Options(), hidden)
    with downloads.opened(download, leave_out=out) as top:
        roster = read_roster(top, assignment.settings)
        with open_ledger(out) as ledger:
            run = _Run(roster.hand_ins, setup, ledger, progress or (lambda *_: None))
            reports = run.reports(min(jobs or usable_cores(), len(roster.hand_ins)))
            grades = tuple(grades_of(zip(roster.hand_ins, reports, strict=True)))
            unused, replaced = (
                tuple(sorted(files, key=lambda file: file.path))
                for files in (roster.unused, roster.replaced)
            )
            results = Results(roster.layout, grades, unused, replaced, run.reused)
            return replace(results, kept=tuple(ledger.publish(_files(results, assignment))))


def _files(results: Results, assignment: Assignment) -> dict[str, bytes]:
    feedback = {grade.feedback_file: grade.feedback.encode() for grade in results.grades}
    return feedback | {REPORT: page(results, assignment), GRADEBOOK: gradebook(results.grades)}


class _Run:
    """Work is known by a key made of its content, so identical work is graded once."""

    def __init__(
        self, hand_ins: list[HandIn], setup: workers.Setup, ledger: Ledger, progress: Progress
    ) -> None:
        self._hand_ins, self._setup, self._ledger = hand_ins, setup, ledger
        self._progress = progress
        self._fingerprint = fingerprint(setup.assignment, setup.options)
        self._keys: list[str] = []
        self._reports: dict[str, Report] = {}
        self._waiting: dict[str, int] = {}
        self._fresh: set[str] = set()
        self._done = self.reused = 0

    def reports(self, jobs: int) -> list[Report]:
        self._advance(0)
        with closing(workers.graded(self._new_work(), self._setup, jobs)) as finished:
            for key, report in finished:
                if not report.faulty:
                    self._ledger.remember(key, report)
                self._reports[key] = report
                self._fresh.add(key)
                self._advance(self._waiting.pop(key))
        return [self._reports[key] for key in self._keys]

    def _new_work(self) -> Iterator[tuple[str, workers.Job]]:
        for hand_in in self._hand_ins:
            job = _job(hand_in)
            self._keys.append(key := _key(self._fingerprint, job))
            if key in self._waiting:
                self._waiting[key] += 1
            elif report := self._reports.get(key) or self._ledger.recall(key):
                self._reports[key] = report
                self.reused += key not in self._fresh
                self._advance(1)
            else:
                self._waiting[key] = 1
                yield key, job

    def _advance(self, count: int) -> None:
        self._done += count
        self._progress(self._done, len(self._hand_ins))


def _job(hand_in: HandIn) -> workers.Job:
    try:
        return hand_in.read()
    except BadInput as error:
        return str(error)


def _key(fingerprint: str, job: workers.Job) -> str:
    digest = hashlib.sha256(fingerprint.encode())
    if isinstance(job, str):
        digest.update(f"refused {job!a}".encode())
    else:
        for name, data in sorted(job.items()):
            digest.update(f"{name!a} {len(data)}\n".encode())
            digest.update(data)
    return digest.hexdigest()
