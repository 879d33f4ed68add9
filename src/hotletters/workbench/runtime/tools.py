"""Running npm, Node.js and pip, with failures that say what to do."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from hotletters.common.errors import HotLettersError

SECONDS = 1200
LINES_SHOWN = 6


def npm() -> list[str]:
    return [_from_node_js("npm")]


def node() -> list[str]:
    return [_from_node_js("node")]


def pip() -> list[str]:
    """This Python's pip or, since uv and pipx make environments without one, any other."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if program := shutil.which("pip3") or shutil.which("pip"):
        return [program]
    raise HotLettersError(
        f"The workbench needs pip, which is missing. Run `{sys.executable} -m ensurepip`."
    )


def _from_node_js(name: str) -> str:
    if program := shutil.which(name):
        return program
    raise HotLettersError(
        f"The workbench needs {name}, which is missing. Install Node.js 20 or later, which "
        "includes npm, from https://nodejs.org, and run this again."
    )


def run(command: list[str], folder: Path, failure: str) -> None:
    """Raises `HotLettersError` with the sentence `failure` and the program's last words."""
    try:
        result = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise HotLettersError(f"{failure} It had not ended after {SECONDS} seconds.") from None
    if result.returncode:
        said = [line[:200] for line in result.stderr.splitlines() if line.strip()]
        raise HotLettersError("\n  ".join([f"{failure} It ended with:", *said[-LINES_SHOWN:]]))
