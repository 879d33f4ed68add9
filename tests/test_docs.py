"""The manual's examples are run, and its links are followed."""

import doctest
import os
import pkgutil
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import click
import pytest

import hotletters.common
import hotletters.rules
from hotletters.cli import hotletters as command_line
from tests.examples import PAGES, ROOT, blocks, named_commands, prose
from tests.kernel import needs_kernel

RUN = ("console", "pycon")
WITH_EXAMPLES = [page for page in PAGES if any(each.language in RUN for each in blocks(page))]


def run_commands(text):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    examples = re.split(r"^\$ ", text, flags=re.M)[1:]
    assert examples
    for example in examples:
        command, wanted = re.split(r"(?<!\\)\n", example, maxsplit=1)
        done = subprocess.run(
            command,
            shell=True,
            env={**os.environ, "PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, f"$ {command}\n{done.stdout}{done.stderr}"
        assert doctest.OutputChecker().check_output(wanted, done.stdout, doctest.ELLIPSIS), (
            f"$ {command}\n{done.stdout}"
        )


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
@needs_kernel
def test_examples(page, tmp_path, monkeypatch):
    """A page runs from top to bottom in one folder. `...` in an example stands for any text."""
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, file, text in blocks(page):
        if file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(text, "utf-8")
        elif language == "console":
            run_commands(text)
        elif language == "pycon":
            examples = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(examples, clear_globs=False).failed == 0
            names = examples.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_python_that_is_not_run_is_sound_and_not_about_the_library(page):
    for language, file, text in blocks(page):
        if language == "python" and not file:
            compile(text, page.name, "exec")
            assert not re.search(r"^(from|import) hotletters", text, re.M), "make it a pycon block"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_named_commands_and_options_exist(page):
    for arguments in named_commands(page):
        command, rest = command_line, arguments
        while isinstance(command, click.Group) and rest and rest[0][0].islower():
            command, rest = command.get_command(None, rest[0]), rest[1:]
            assert command is not None, arguments
        known = {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
        options = {word.partition("=")[0] for word in rest if word.startswith("--")}
        assert options <= known | {"--help"}, arguments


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
    text = re.sub(r"`.*?`", "", prose(page), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_command_reference_is_current():
    # In a process of its own: click keeps the help option that a command was first run with.
    code = "from tools.command_reference import *; assert PAGE.read_text('utf-8') == reference()"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT)
    assert done.returncode == 0, "run tools/command_reference.py"
