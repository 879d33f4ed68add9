"""The manual's examples are run, and its links are followed."""

import doctest
import os
import pkgutil
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import hotletters.common
import hotletters.rules
from tests.kernel import needs_kernel

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SHELL_PAGES = [ROOT / "README.md", ROOT / "docs/playing.md", ROOT / "docs/coach.md"]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", SHELL_PAGES, ids=lambda page: page.name)
@needs_kernel
def test_shell_examples(page, tmp_path):
    """`...` in an example stands for any text."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    examples = re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]
    assert examples
    for command, _, wanted in (example.partition("\n") for example in examples):
        done = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env={**os.environ, "PATH": path},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        assert doctest.OutputChecker().check_output(wanted, done.stdout, doctest.ELLIPSIS), (
            f"$ {command}\n{done.stdout}"
        )


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
@needs_kernel
def test_python_examples(page):
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def test_docstring_examples():
    modules = [
        module
        for package in (hotletters.common, hotletters.rules)
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    ]
    results = [doctest.testmod(import_module(module.name)) for module in modules]
    assert sum(result.attempted for result in results) > 10
    assert sum(result.failed for result in results) == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def test_the_command_reference_is_current():
    # In a process of its own: click keeps the help option that a command was first run with.
    code = "from tools.command_reference import *; assert PAGE.read_text('utf-8') == reference()"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT)
    assert done.returncode == 0, "run tools/command_reference.py"
