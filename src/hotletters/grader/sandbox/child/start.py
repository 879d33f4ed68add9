"""A child's life: either one job, or a server that forks a confined process for each job."""

import faulthandler
import os
import sys
from typing import TYPE_CHECKING, Any

from .jobs import JOBS
from .link import Link

if TYPE_CHECKING:
    from .pytests import Runner

ORPHAN_SECONDS = 600


def main(setup: dict[str, Any]) -> None:
    line = _take_standard_streams()
    sys.dont_write_bytecode = True
    if setup["pytest"]:
        from .pytests import within_session

        within_session(lambda runner: _work(setup, line, runner))
    else:
        _work(setup, line, None)


def _work(setup: dict[str, Any], line: tuple[int, int], runner: "Runner | None") -> None:
    jobs = JOBS | ({"tests": runner.run} if runner else {})
    if sys.platform == "linux" and setup["server"]:
        from .server import serve

        if runner:
            runner.warm_up()
        link, protections = serve(line[0], setup)
    else:
        link, protections = Link(*line), []
    os.dup2(1, 2)  # until now, an error was the grader's own and worth reading
    link.send("ready", protections)
    job = link.receive()
    if not setup["server"] and job["kind"] != "reference":
        # If the grader is killed, nothing else will ever end a loop.
        faulthandler.dump_traceback_later(ORPHAN_SECONDS, exit=True, file=2)
    for message in jobs[job["kind"]](link, job):
        link.send(*message)
    link.leave()


def _take_standard_streams() -> tuple[int, int]:
    """Keep the line to the grader for messages, out of the way of anything that is printed."""
    line = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    os.close(nowhere)
    return line
