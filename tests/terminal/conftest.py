import os
import sys

import pexpect
import pytest


@pytest.fixture
def terminal():
    """Start the real command on a real terminal of 80 by 24."""
    children = []

    def start(*arguments, **env):
        environment = {**os.environ, "TERM": "xterm-256color", "PYTHONUTF8": "1", **env}
        child = pexpect.spawn(
            sys.executable,
            ["-m", "hotletters", *arguments],
            env=environment,
            encoding="utf-8",
            dimensions=(24, 80),
            timeout=60,
        )
        children.append(child)
        return child

    yield start
    for child in children:
        child.close(force=True)
