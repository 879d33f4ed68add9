"""The fork server. It starts Python and pytest once, and never sees a job or its outcome.

The grader sends a socket for each job. The server forks, answers with the process id, and reaps
that process only when told to, so that the id cannot pass to a stranger in the meantime.
"""

import gc
import os
import shutil
import signal
import socket
from typing import Any

from .confinement import Confinement
from .link import Link, leave


def serve(line: int, setup: dict[str, Any]) -> tuple[Link, list[str]]:
    """Returns only in a forked process, which is then confined, with its protections."""
    control = socket.socket(fileno=line)
    confinement = Confinement(setup["hidden"], setup["memory"])
    gc.freeze()  # or each child's collector would touch, and so copy, every page
    while True:
        _, sockets, _, _ = socket.recv_fds(control, 1, 1)
        if not sockets:
            _retire()
        process = os.fork()
        if process == 0:
            control.detach()
            protections = confinement.enter()
            os.closerange(3, sockets[0])
            os.closerange(sockets[0] + 1, 256)
            return Link(sockets[0], sockets[0]), protections
        os.close(sockets[0])
        _supervise(control, process)


def _supervise(control: socket.socket, process: int) -> None:
    try:
        control.sendall(b"%d" % process)
        control.recv(1)
        os.kill(process, signal.SIGKILL)
        control.sendall(b"%d" % os.waitstatus_to_exitcode(os.waitpid(process, 0)[1]))
    except OSError:
        _retire()


def _retire() -> None:
    """The grader has gone, perhaps killed, so its scratch folder is left to us."""
    shutil.rmtree(os.path.dirname(os.getcwd()), ignore_errors=True)
    leave()
