"""The grader: one assignment, any number of submissions."""

import ast
import hashlib
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from hotletters import __version__
from hotletters.common.errors import BadInput, HotLettersError
from hotletters.common.phrases import listed
from hotletters.grader.assignment import Assignment
from hotletters.grader.checks import asserts, bans, header, student_tests
from hotletters.grader.checks.functions import FunctionChecks
from hotletters.grader.checks.lint import lint_problems
from hotletters.grader.checks.pytest_runs import TestFile
from hotletters.grader.checks.rubric import Options, rubric
from hotletters.grader.checks.sheet import Sheet
from hotletters.grader.report import Check, Report, Status, number
from hotletters.grader.report.wording import clipped
from hotletters.grader.running.reference import Reference
from hotletters.grader.running.source import Source, Unreadable, parse
from hotletters.grader.running.subjects import PythonSubject
from hotletters.grader.sandbox import open_sandbox
from hotletters.grader.sandbox.launch import Sandbox
from hotletters.grader.uploads.submission import Submission, Upload, find_submission

FILES, ALLOWED = ("files",), ("allowed",)
_ON_FUNCTIONS = ("behaviour", "calls")
_APOLOGY = "The grader failed here. It is not your fault."


def fingerprint(assignment: Assignment, options: Options | None = None) -> str:
    """Changes whenever the same submission could get another grade."""
    from importlib.metadata import version

    tools = [__version__, sys.version_info[:2], version("pytest"), version("ruff")]
    facts = [assignment.fingerprint, options or Options(), *tools]
    return hashlib.sha256(repr(facts).encode()).hexdigest()


class Grader:
    """Grades one submission at a time, and keeps its child processes warm until it is closed.

    `hidden` names further folders that students' code must not read. Raises `BadInput` for an
    assignment that lacks a part.
    """

    def __init__(
        self, assignment: Assignment, options: Options | None = None, hidden: Iterable[Path] = ()
    ) -> None:
        self.assignment, self.options = assignment, options or Options()
        self._settings = assignment.settings
        self._hidden = [assignment.folder, *hidden]
        self._blank = rubric(self._settings, self.options)
        self._children = ExitStack()
        self._sandbox: Sandbox
        self._functions: FunctionChecks
        self._running = False
        self._start()

    @property
    def rubric(self) -> tuple[Check, ...]:
        """The checks that every report will have, in order, with nothing earned."""
        return tuple(self._blank.values())

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.assignment, self.options)

    def grade(self, upload: Upload) -> Report:
        """Grade a folder, zip or file, or files given as names and bytes.

        Whatever the upload holds, there is a report. See `Report.refusal` and `Report.faulty`.
        """
        try:
            submission = find_submission(upload, self.assignment)
        except BadInput as error:
            return self.refuse(str(error))
        if submission.missing:
            names = listed(submission.missing)
            problem = f"The upload lacks {names}. Without every required file the score is 0."
            return self._unopened("\n".join([problem, *submission.notes]))
        return self._grade(submission)

    def refuse(self, reason: str) -> Report:
        """The report for an upload that could not be opened: 0, and why."""
        return replace(self._unopened(reason), refusal=reason)

    def close(self) -> None:
        self._running = False
        with suppress(HotLettersError):
            self._children.close()

    def __enter__(self) -> "Grader":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self) -> None:
        """Start the child processes, unless they are running. Does not wait for them."""
        if self._running:
            return
        settings, keep = self._settings, self._children.enter_context
        try:
            memory, pytest = settings.limits.memory_mb, settings.tests is not None
            sandbox = open_sandbox(pytest=pytest, memory_mb=memory, hidden=self._hidden)
            self._sandbox = keep(closing(sandbox))
            reference = keep(closing(Reference(self.assignment, self._hidden)))
            self._functions = FunctionChecks(self.assignment, reference, self.options.visible_only)
        except BaseException:
            self.close()
            raise
        self._running = True

    def _unopened(self, problem: str) -> Report:
        checks = self._blank | {FILES: self._blank[FILES].failed(problem)}
        settings = self._settings
        return Report(title=settings.title, checks=tuple(checks.values()), tabular=settings.table)

    def _grade(self, submission: Submission) -> Report:
        sheet = Sheet(self._blank)
        sheet.judge(FILES, [])
        self._sandbox.protections = ()
        if submission.snap is None:
            self._grade_python(submission, sheet)
        else:
            from hotletters.grader.running.snap_subject import SnapSubject

            with self._owning_faults(sheet, _ON_FUNCTIONS):
                self._start()
                self._functions.grade_rows(SnapSubject(submission.snap, self._settings), sheet)
        report = Report(
            title=self._settings.title,
            checks=tuple((self._blank | sheet.checks).values()),
            notes=tuple(submission.notes),
            ambiguous=submission.ambiguous,
            mistakes=tuple(sheet.mistakes),
            uncaught=tuple(sheet.uncaught),
            tabular=self._settings.table,
            table=tuple(sheet.table),
            protections=self._sandbox.protections,
        )
        rejected = ALLOWED in sheet.checks and sheet.checks[ALLOWED].status is Status.FAILED
        return _rejected(report, self._settings.file) if rejected else report

    def _grade_python(self, submission: Submission, sheet: Sheet) -> None:
        settings, texts, sources = self._settings, submission.sources, submission.files
        if settings.header:
            for name, source in sources.items():
                problems = header.header_problems(source, settings.header.placeholders)
                sheet.judge(("header", name), problems)
        trees = {name: _tree(source) for name, source in sources.items()}
        if settings.lint:
            with self._owning_faults(sheet, ("lint",)):
                self._grade_lint(texts, trees, sheet)
        with self._owning_faults(sheet, ("allowed", *_ON_FUNCTIONS)):
            self._grade_module(sources[settings.file], trees[settings.file], sheet)
        if settings.tests:
            with self._owning_faults(sheet, ("asserts", *student_tests.TAGS)):
                self._grade_tests(sources[settings.tests.file], trees[settings.tests.file], sheet)

    def _grade_lint(
        self, texts: dict[str, str], trees: dict[str, ast.Module | str], sheet: Sheet
    ) -> None:
        """What Python cannot read is kept from ruff, which deep nesting can crash."""
        assert self._settings.lint
        readable = {name: "" if isinstance(trees[name], str) else texts[name] for name in texts}
        for name, problems in lint_problems(readable, self._settings.lint.ruff).items():
            tree = trees[name]
            if problems and self._settings.banned and name == self._settings.file:
                problems.append(
                    "If ruff suggests something that the handout bans, find another way."
                )
            sheet.judge(("lint", name), [tree] if isinstance(tree, str) else problems)

    def _grade_module(self, source: Source, tree: ast.Module | str, sheet: Sheet) -> None:
        self._start()
        with closing(PythonSubject(source, self._settings, self._sandbox)) as subject:
            if isinstance(tree, str):
                subject.load_failure = tree
                sheet.leave(ALLOWED, Status.SKIPPED, f"{source.name} cannot be read: see below.")
            elif self._settings.banned:
                sheet.judge(ALLOWED, bans.banned_uses(source, tree, self._settings.banned))
            self._functions.grade_rows(subject, sheet)
            self._functions.grade_calls(subject, sheet)

    def _grade_tests(self, source: Source, tree: ast.Module | str, sheet: Sheet) -> None:
        assert self._settings.tests
        if isinstance(tree, str):
            sheet.leave(("asserts", *student_tests.TAGS), Status.FAILED, tree)
            return
        for name, least in self._settings.tests.asserts.items():
            sheet.judge(("asserts", name), asserts.assert_problems(source, tree, name, least))
        self._start()
        tests = TestFile(source, self._settings, self._sandbox, self._functions.reference)
        student_tests.grade_tests(tests, self.assignment.planted, sheet)

    @contextmanager
    def _owning_faults(self, sheet: Sheet, tags: tuple[str, ...]) -> Iterator[None]:
        """Students' errors arrive as data. So an exception here is always the grader's own."""
        try:
            yield
        except Exception as error:
            kind = "" if isinstance(error, HotLettersError) else f"{type(error).__name__}: "
            sheet.leave(tags, Status.FAULT, f"{_APOLOGY}\n{clipped(kind + str(error), 500)}")
            self.close()  # whatever state the children are in, the next check gets new ones


def _tree(source: Source) -> ast.Module | str:
    """The syntax tree, or the feedback that says why there is none."""
    try:
        return parse(source)
    except Unreadable as error:
        return str(error)


def _rejected(report: Report, file: str) -> Report:
    note = (
        f"The score is 0, because {file} uses something that the assignment does not allow. "
        f"Apart from that, the work would earn {number(report.score)}."
    )
    checks = tuple(replace(check, points=check.points * 0) for check in report.checks)
    return replace(report, checks=checks, notes=(note, *report.notes))
