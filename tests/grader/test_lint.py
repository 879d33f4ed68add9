"""Ruff's rules beside an assignment's bans, and syntax that is newer than the grader's Python."""

import re
import subprocess
import sys

import pytest

from hotletters.grader import Grader, Status, load_assignment
from hotletters.grader.authoring.handouts import starter_files
from hotletters.grader.checks import newer_syntax
from hotletters.grader.checks.lint import run_ruff
from hotletters.grader.checks.lint_rules import ASKS_FOR
from hotletters.grader.running.source import Source
from tests.grader.work import HOT, MODEL_TESTS, failed, feedback, hot_work, save, tagged

TEMPTING = """\
def tempting(letter):
    spare = {}
    if letter in spare and spare[letter]:
        exit()
    for key in spare:
        print(key, spare[key])
    return spare[letter] if letter in spare else 0
"""


@pytest.fixture(params=["named rules", "a copy with ruff's defaults", "chosen rules"])
def assignment(request, tmp_path):
    ruff = {
        "a copy with ruff's defaults": "ruff = {}\n",
        "chosen rules": 'ruff.lint.select = ["F", "RUF019", "PLC0206", "SIM", "PLR17"]\n',
    }.get(request.param)
    settings = HOT.text("assignment.toml")
    if ruff:
        settings = re.sub(r"(?s)ruff\.lint\.select = .*?\]\n", ruff, settings)
    files = {**HOT.files, "assignment.toml": settings.encode()}
    return load_assignment(save(files, tmp_path / "assignment"))


def ruff_check(folder, *options):
    command = [sys.executable, "-m", "ruff", "check", "--no-cache", "--output-format=concise"]
    return subprocess.run([*command, *options], cwd=folder, capture_output=True, text=True).stdout


def test_ruff_never_asks_for_what_is_banned(assignment, tmp_path):
    work = hot_work(TEMPTING, tests=MODEL_TESTS)
    folder = save(starter_files(assignment) | work, tmp_path / "work")
    unguarded = ruff_check(folder, "--isolated", "--select=RUF019,PLC0206,SIM401,PLR1722")
    assert "Found 4 errors" in unguarded
    assert ruff_check(folder, "--fix", "--unsafe-fixes") == "All checks passed!\n"
    assert (folder / "hot.py").read_bytes() == work["hot.py"]
    with Grader(assignment) as grader:
        assert grader.grade(folder).score == 100


def test_fixing_the_starter_keeps_its_import(assignment, tmp_path):
    folder = save(starter_files(assignment), tmp_path / "work")
    ruff_check(folder, "--fix")
    assert "from hot import leftovers, score" in (folder / "test_hot.py").read_text()


def test_the_starter_is_clean_but_for_its_unwritten_tests(tmp_path):
    folder = save(starter_files(HOT), tmp_path)
    found = re.findall(r"(\S+):\d+:\d+: (\w+)", ruff_check(folder, "--fix"))
    assert found == [("test_hot.py", "F401")] * 2
    assert all((folder / name).read_bytes() == data for name, data in HOT.within("starter").items())


def test_ruff_knows_every_rule_that_may_be_left_out():
    rules = " ".join(ASKS_FOR.values()).split()
    assert run_ruff({"a.py": "x = 1\n"}, {"lint": {"extend-ignore": rules}}) == []


NESTED_QUOTES = 'shown = f"{score("eerie", "geese")}"\n'


def test_newer_syntax_is_explained(hot):
    report = hot.grade(hot_work(NESTED_QUOTES, tests=MODEL_TESTS))
    if sys.version_info >= (3, 12):
        told = report.notes[0]
    else:
        told = feedback(report, "behaviour")
        assert {check.status for check in tagged(report, "behaviour")} == {Status.NOT_JUDGED}
        assert not report.complete
        assert not failed(report, "header")
    assert "hot.py needs Python 3.12" in told
    assert "the other kind of quotation mark" in told
    assert "unmatched" not in told


def test_a_real_syntax_error_beside_newer_syntax_is_the_students(hot):
    report = hot.grade(hot_work(NESTED_QUOTES + "def broken(:\n"))
    assert report.complete
    assert "needs Python" not in feedback(report, "behaviour")


@pytest.mark.parametrize(
    ("code", "needed"),
    [
        ("x = 1", "3.10"),
        ("try:\n    pass\nexcept* OSError:\n    pass", "3.11"),
        ("x = f'{\"\\n\".join([])}'", "3.12"),
        ("type Word = str", "3.12"),
        ("try:\n    pass\nexcept OSError, KeyError:\n    pass", "3.14"),
    ],
)
def test_the_version_that_code_needs(code, needed):
    assert newer_syntax.python_needed(Source("a.py", code), "3.10", run_ruff) == needed
