"""Reports for many pieces of work. Identical work is graded once, and never again."""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import closing

from hotletters.grader import Report, fingerprint
from hotletters.grader.classroom import workers
from hotletters.grader.classroom.ledger import Ledger

Progress = Callable[[int, int], None]


def reports_for(
    counts: Mapping[str, int], setup: workers.Setup, ledger: Ledger, jobs: int, progress: Progress
) -> tuple[dict[str, Report], set[str]]:
    """The report of each piece of work, and the pieces that an earlier run had graded.

    `counts` has the digest of each piece in the ledger, and how many submissions it stands for.
    """
    settings = fingerprint(setup.assignment, setup.options)
    keys = {work: hashlib.sha256(f"{settings} {work}".encode()).hexdigest() for work in counts}
    reports = {work: report for work, key in keys.items() if (report := ledger.recall(key))}
    reused, total = set(reports), sum(counts.values())
    progress(done := sum(counts[work] for work in reused), total)
    waiting = [work for work in counts if work not in reused]
    queue = ((work, ledger.work(work)) for work in waiting)
    if waiting:
        with closing(workers.graded(queue, setup, min(jobs, len(waiting)))) as finished:
            for work, report in finished:
                if not report.faulty:
                    ledger.remember(keys[work], report)
                reports[work] = report
                progress(done := done + counts[work], total)
    return reports, reused
