"""A child's life: either one job, or a server that forks a confined process for each job."""

import os
import sys
from collections.abc import Callable
from typing import Any

from . import calls, reference
from .link import Link, leave

Job = Callable[[Link, dict[str, Any]], None]


def main(setup: dict[str, Any]) -> None:
    incoming, outgoing = _take_standard_streams()
    sys.dont_write_bytecode = True

    def work(jobs: dict[str, Job]) -> None:
        if sys.platform == "linux" and setup["role"] == "server":
            from .server import serve

            link, protections = serve(incoming, setup)
        else:
            link, protections = Link(incoming, outgoing), []
        os.dup2(1, 2)  # until now, an error was the grader's own and worth reading
        link.send("ready", protections)
        job = link.receive()
        jobs[job["kind"]](link, job)
        leave()

    jobs: dict[str, Job] = {"calls": calls.run, "reference": reference.run}
    if setup["pytest"]:
        from .pytests import within_session

        within_session(lambda runner: work(jobs | {"tests": runner.run}))
    else:
        work(jobs)


def _take_standard_streams() -> tuple[int, int]:
    """Keep the line to the grader for messages, out of the way of anything that is printed."""
    line = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    os.close(nowhere)
    return line
