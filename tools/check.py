"""Run lint, types, layers and the quick tests side by side. It needs only the dev extra.

python tools/check.py [--no-tests]
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parent.parent
STATIC = (["mypy"], ["ruff", "check"], ["ruff", "format", "--check"], ["lint-imports"])
QUICK_TESTS = (
    "tests/common",
    "tests/rules",
    "tests/words",
    "tests/play",
    "tests/terminal/test_plain.py",
    "tests/web/test_routes.py",
    "tests/solver/test_clues.py",
    "tests/solver/test_hints.py",
    "tests/grader/test_lite.py",
    "tests/classroom/test_layouts.py",
    "tests/test_public_interface.py",
)


def passes(command: list[str]) -> bool:
    """Run a tool of this environment, and show its output if it fails."""
    tool, *arguments = command
    done = subprocess.run(
        [Path(sys.executable).with_name(tool), *arguments], cwd=ROOT, capture_output=True, text=True
    )
    name = " ".join(command[:2])
    print(f"FAILED {name}\n{done.stdout}{done.stderr}" if done.returncode else f"passed {name}")
    return not done.returncode


if __name__ == "__main__":
    tests = [] if "--no-tests" in sys.argv else [["pytest", "-q", "-n", "auto", *QUICK_TESTS]]
    with ThreadPoolExecutor(2) as pool:
        sys.exit(not all(list(pool.map(passes, [*tests, *STATIC]))))
