"""Run a student's tests in real pytest, against a stand-in whose answers come from the grader."""

import builtins
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, Literal

import pytest

from . import console
from .link import Link, leave
from .plain import RAISED, RETURNED, Outcome, pack, unpack

_UNUSED_PLUGINS = (
    "cacheprovider doctest faulthandler junitxml pastebin setuponly setupplan stepwise "
    "threadexception unraisableexception"
).split()
_WARM_UP = """
import pytest

@pytest.fixture
def one():
    return 1

@pytest.mark.parametrize("number", range(20))
def test_warm_up(one, number):
    assert number == one
"""


def within_session(work: Callable[["Runner"], None]) -> None:
    """Start pytest in this folder with no settings or third-party plugins, and hand it over."""

    class Handover:
        @pytest.hookimpl(tryfirst=True)
        def pytest_collection(self, session: pytest.Session) -> None:
            runner = Runner(session)
            session.config.pluginmanager.register(runner)
            work(runner)
            leave()

    here = os.getcwd()
    settings = Path(here).with_name("pytest.ini")
    settings.write_text("[pytest]\n")
    options = ["-c", str(settings), f"--rootdir={here}", f"--confcutdir={here}", "--noconftest"]
    options += [f"--basetemp={os.path.join(here, 'tmp')}", "--capture=no", "-qq", "--tb=no"]
    options += [f"-pno:{name}" for name in _UNUSED_PLUGINS]
    pytest.main(options, plugins=[Handover()])


class Runner:
    """A pytest plugin that runs one file once and tells the grader how each test ended."""

    link: Link
    file = ""

    def __init__(self, session: pytest.Session) -> None:
        self.session = session
        self.error: Outcome | None = None
        self.comparison: list[Any] = []
        self.skipped = False

    def warm_up(self) -> None:
        """Fill pytest's and Python's caches once, so that forks need not each fill them."""
        file, search_path = Path("test_warm_up_.py"), list(sys.path)
        file.write_text(_WARM_UP)
        for item in self.session.perform_collect([str(file.resolve())]):
            self.run_one(item, None)
        file.unlink()
        sys.path[:] = search_path
        sys.path_importer_cache.pop(os.getcwd(), None)
        self.error = None

    def run(self, link: Link, job: dict[str, Any]) -> None:
        self.link, self.file = link, job["file"]
        console.prepare()
        # Tutorials end a test file with this call, and its tests are being run already.
        pytest.main = lambda *_, **__: pytest.ExitCode.OK
        if hasattr(signal, "SIGALRM"):
            signal.signal(signal.SIGALRM, self.stop)
        sys.modules[job["module"]] = _stand_in(link, job["module"], job["functions"])
        if not job["explain"]:  # rewriting asserts is slow, and changes no verdict
            sys.meta_path[:] = [f for f in sys.meta_path if not hasattr(f, "mark_rewrite")]
        items = self.session.perform_collect([os.path.abspath(self.file)])
        link.send("collected", [_name(item) for item in items], self.error, self.comparison)
        chosen = [(index, item) for index, item in enumerate(items) if index not in job["omit"]]
        for place, (index, item) in enumerate(chosen):
            following = chosen[place + 1][1] if place + 1 < len(chosen) else None
            self.error, self.comparison, self.skipped = None, [], False
            self.run_one(item, following)
            link.send("tested", index, self.skipped, self.error, self.comparison)

    def run_one(self, item: pytest.Item, following: pytest.Item | None) -> None:
        try:
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        except BaseException as error:  # pytest lets through what should end a whole session
            self.error = console.raised(error, self.file)

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> pytest.CollectReport:
        try:
            return pytest.CollectReport(collector.nodeid, "passed", None, list(collector.collect()))
        except BaseException as error:
            wrapped = isinstance(error, pytest.Collector.CollectError) and error.__cause__
            self.error = console.raised(wrapped or error, self.file)
            return pytest.CollectReport(collector.nodeid, "passed", None, [])

    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> pytest.TestReport:
        """Pytest's own report spends most of a run on formatting a traceback."""
        outcome: Literal["passed", "failed", "skipped"] = "passed"
        if call.excinfo and call.excinfo.errisinstance(pytest.skip.Exception):
            outcome = "skipped"
        elif call.excinfo:
            outcome, self.error = (
                "failed",
                self.error or self.told(call.excinfo.value, item),
            )
        when: Any = call.when
        place = (self.file, None, item.name)
        detail = (self.file, 0, "skipped") if outcome == "skipped" else None
        return pytest.TestReport(item.nodeid, place, {}, outcome, detail, when)

    def told(self, error: BaseException, item: pytest.Item) -> Outcome:
        if isinstance(error, pytest.FixtureLookupError):
            return [RAISED, "FixtureLookupError", str(error.argname), (item.location[1] or 0) + 1]
        return console.raised(error, self.file)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.skipped:
            self.skipped, self.error = True, None
        elif report.failed and not self.error:
            self.error = [RAISED, "Failed", "pytest counts this test as failed", 0]

    @pytest.hookimpl(tryfirst=True)
    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self.comparison = [pack(left), pack(right)] if op == "==" else []

    def stop(self, _: int, frame: FrameType | None) -> None:
        """The grader's signal that time is up."""
        self.link.send("stopped", console.current_line(frame, self.file))
        leave()


def _name(item: pytest.Item) -> str:
    return item.nodeid.partition("::")[2][:200]


def _stand_in(link: Link, name: str, functions: list[str]) -> ModuleType:
    module = ModuleType(name)
    vars(module).update({function: _remote(link, function) for function in functions})
    return module


def _remote(link: Link, name: str) -> Callable[..., object]:
    def function(*arguments: object, **keywords: object) -> object:
        named = {keyword: pack(value) for keyword, value in keywords.items()}
        link.send("call", name, [pack(argument) for argument in arguments], named)
        outcome = link.receive()
        if outcome[0] == RETURNED:
            return unpack(outcome[1])
        raise getattr(builtins, outcome[1], Exception)(outcome[2])

    function.__name__ = function.__qualname__ = name
    return function
