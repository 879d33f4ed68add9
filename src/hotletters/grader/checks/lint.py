"""`ruff check`, run as the student would run it, but with only the assignment's settings."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from hotletters.grader.report.wording import clipped, shortened
from hotletters.grader.sandbox.process import GraderFault

SECONDS = 60
_COMMAND = "check --no-cache --no-fix --no-respect-gitignore --exit-zero --config ruff.toml".split()


def ruff_toml(settings: Mapping[str, Any]) -> str:
    return "".join(f"{key} = {value}\n" for key, value in _flattened(settings, ""))


def _flattened(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        name = prefix + (key if key.replace("-", "").isalnum() else json.dumps(key))
        if isinstance(value, dict):
            yield from _flattened(value, f"{name}.")
        else:
            yield name, json.dumps(value, ensure_ascii=False)


def lint_problems(sources: Mapping[str, str], settings: Mapping[str, Any]) -> dict[str, list[str]]:
    """Each file's findings. The files lie side by side, which decides how imports are sorted."""
    with tempfile.TemporaryDirectory(prefix="hotletters-") as folder:
        for name, text in {**sources, "ruff.toml": ruff_toml(settings)}.items():
            Path(folder, name).write_bytes(text.encode("utf-8", "replace"))
            # An upload loses its permissions, and ruff wants a script to be executable.
            Path(folder, name).chmod(0o700 if text.startswith("#!") else 0o600)
        findings = _run(folder, list(sources))
    problems: dict[str, list[str]] = {name: [] for name in sources}
    for finding in findings:
        name, code = Path(finding["filename"]).name, finding["code"] or "invalid-syntax"
        message = clipped(finding["message"])
        problems[name].append(f"{name}, line {finding['location']['row']}: {code} {message}")
    return {name: shortened(found, 10) for name, found in problems.items()}


def _run(folder: str, names: list[str]) -> Any:
    environment = {key: value for key, value in os.environ.items() if not key.startswith("RUFF_")}
    try:
        result = subprocess.run(
            [_ruff(), *_COMMAND, "--output-format=json", *names],
            cwd=folder,
            env={**environment, "RAYON_NUM_THREADS": "1", "NO_COLOR": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=SECONDS,
            check=True,
        )
        return json.loads(result.stdout)
    except subprocess.CalledProcessError as error:
        said = " ".join(error.stderr.decode("utf-8", "replace").split())
        raise GraderFault(f"ruff failed: {clipped(said, 400)}") from error
    except (OSError, ValueError, ImportError, subprocess.TimeoutExpired) as error:
        raise GraderFault(f"ruff could not be run: {error}") from error


@cache
def _ruff() -> str:
    from ruff.__main__ import find_ruff_bin  # type: ignore[import-untyped]

    return os.fsdecode(find_ruff_bin())
