"""Child processes for code that may loop, crash or pry. `docs/sandbox.md` has the guarantees."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from hotletters.grader.sandbox.launch import Sandbox
from hotletters.grader.sandbox.portable import PortableSandbox

PORTABLE = "HOTLETTERS_PORTABLE"


def uses_kernel() -> bool:
    return sys.platform == "linux" and os.environ.get(PORTABLE, "0") in ("", "0")


def open_sandbox(*, pytest: bool, memory_mb: int, hidden: Iterable[Path]) -> Sandbox:
    """The strongest sandbox that this system has."""
    if uses_kernel():
        from hotletters.grader.sandbox.forking import ForkingSandbox

        return ForkingSandbox(pytest=pytest, memory_mb=memory_mb, hidden=hidden)
    return PortableSandbox()
