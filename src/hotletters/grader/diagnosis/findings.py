"""Put a finding on the first failed check of each task, and point the other checks to it."""

import ast
import hashlib
import warnings
from collections.abc import Iterable, Mapping
from contextlib import closing
from difflib import get_close_matches

from msgspec.structs import replace

from hotletters.grader.diagnosis.examiner import Examiner, Recording
from hotletters.grader.diagnosis.failing import Failing, failing_tasks
from hotletters.grader.diagnosis.locating import Location, Locator
from hotletters.grader.diagnosis.slips import only_unwritten, silent_slip
from hotletters.grader.diagnosis.syntax import explain_syntax
from hotletters.grader.diagnosis.tables import run_table
from hotletters.grader.report import Check, Finding, Status
from hotletters.grader.report.wording import clipped
from hotletters.grader.running.grading import Grading
from hotletters.grader.running.source import Source
from hotletters.grader.running.subjects import work_job
from hotletters.grader.running.trials import Trial
from hotletters.grader.running.wording import brief, case_text


def explain_unreadable_files(grading: Grading) -> None:
    for name, source in grading.sources.items():
        told = grading.tree(name) if name.endswith(".py") else None
        checks = [c for c in grading.checks.values() if c.feedback == told and c.tag != "lint"]
        if checks:
            error = _syntax_error(source)
            explanation = explain_syntax(error, source.text) if error else ""
            key = hashlib.sha256(f"{name} {explanation}".encode()).hexdigest()[:16]
            finding = Finding(subject=name, file=name, key=key, explanation=explanation)
            grading.checks[checks[0].name] = replace(checks[0], finding=finding)
            for check in checks[1:]:
                _refer(grading, check.name, checks[0].name)
            place = f"line {error.lineno} of {name}" if error and error.lineno else name
            _start_with(
                grading, f"Start with {place}: Python cannot read it, so nothing in it runs."
            )


def _syntax_error(source: Source) -> SyntaxError | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(
                "" if source.unreadable else source.text, source.name, "exec", dont_inherit=True
            )
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        pass
    return None


def explain_failing_tasks(grading: Grading) -> None:
    readable = () if grading.snap is not None else grading.settings.sources
    trees = {name: tree for name in readable if not isinstance(tree := grading.tree(name), str)}
    tasks = failing_tasks(grading, trees)
    if grading.snap is not None:
        for task in tasks:
            _attach(grading, task, _bare_finding(task, file=""))
    elif len(trees) == len(readable):
        job = {"kind": "diagnose", **work_job(grading.sources, grading.assignment)}
        with closing(Examiner(lambda: grading.tools.sandbox.start(job))) as examiner:
            _Inquiry(grading, trees, examiner).explain(tasks)


class _Inquiry:
    """Works through the failing tasks of one submission, so that each cause is told once."""

    def __init__(
        self, grading: Grading, trees: Mapping[str, ast.Module], examiner: Examiner
    ) -> None:
        self._grading, self._trees, self._examiner = grading, trees, examiner
        self._locator = Locator(grading, trees, examiner) if grading.options.locate else None
        self._told: dict[str, Failing] = {}
        self._unrepaired: set[str] = set()

    def explain(self, tasks: list[Failing]) -> None:
        # The work is followed before any changed copy has run in the same child.
        recordings = [self._record(task) for task in tasks]
        for task, recording in zip(tasks, recordings, strict=True):
            self._explain(task, recording)

    def _record(self, task: Failing) -> Recording | None:
        """The run of the case that is shown, unless it goes right when it is tried alone."""
        recording = self._examiner.record(task.example.case)
        return recording if recording and not task.example.accepts(recording.observation) else None

    def _explain(self, task: Failing, recording: Recording | None) -> None:
        file = task.trial.row.task.file
        used = [earlier for earlier in self._told.values() if earlier.name in task.uses]
        broken = [earlier.name for earlier in used if earlier.name in self._unrepaired]
        is_unwritten = recording is not None and only_unwritten(recording, self._trees)
        location = Location(file)
        if self._locator and not is_unwritten and not broken:
            ran = (moment.file for moment in recording.moments[::-1]) if recording else ()
            files = [name for name in dict.fromkeys([file, *ran]) if name in self._trees]
            location = self._locator.locate(task, files)
        is_located = any(suspect.confirmed for suspect in location.suspects)
        if not is_located and not location.passes_already:
            self._unrepaired.add(task.name)
        twins = [each for each in self._told.values() if _fail_alike(each.trial, task.trial)]
        if not is_located and (causes := twins or (used if location.passes_already else [])):
            for check in task.failed:
                _refer(self._grading, check, causes[0].check)
            return
        finding = replace(_bare_finding(task, location.file), suspects=location.suspects)
        if recording and not is_unwritten:
            finding = self._with_run(finding, task, recording)
        if broken and not is_unwritten:
            advice = f"It uses `{broken[0]}`, which is wrong too. Mend that first."
            finding = replace(finding, explanation=f"{finding.explanation} {advice}".lstrip())
        self._told[task.name] = task
        _attach(self._grading, task, finding)

    def _with_run(self, finding: Finding, task: Failing, recording: Recording) -> Finding:
        tree, moments = self._trees[finding.file], recording.moments
        errors = [part.error for part in recording.observation.parts if part.error]
        explanation = clipped(recording.explanation, 400) if not _is_meant(task) else ""
        explanation = explanation or silent_slip(recording, task.example, tree, finding.file)
        if task.name not in self._trees and task.name not in (names := _top_names(tree)):
            return replace(finding, explanation=_on_missing(task.name, names, self._grading))
        if task.example.case.function:  # what ran on import is no part of the call
            moments = [moment for moment in moments if moment.function != "<module>"]
        lines = finding.lines or [error.line for error in errors[-1:]]
        return replace(
            finding, explanation=explanation, table=run_table(moments, self._trees, lines)
        )


def _is_meant(task: Failing) -> bool:
    """Whether the last thing that the case does is wanted to raise what it raises."""
    expected, actual = task.example.expected, task.actual
    return (
        actual is not None
        and brief(expected).startswith("raises")
        and brief(actual) == brief(expected)
    )


def _top_names(tree: ast.Module) -> list[str]:
    names = (getattr(node, "name", getattr(node, "id", None)) for node in ast.walk(tree))
    return [name for name in names if isinstance(name, str)]


def _on_missing(name: str, names: Iterable[str], grading: Grading) -> str:
    spare = {each.lower(): each for each in names if each not in grading.settings.tasks}
    close = get_close_matches(name.lower(), spare, 1, 0.8)
    return (
        f"It has `{clipped(spare[close[0]])}`, but the name must be exactly `{name}`."
        if close
        else ""
    )


def _bare_finding(task: Failing, file: str) -> Finding:
    attempt = task.trial.attempt
    got = brief(task.actual) if task.actual else attempt.stop or attempt.obstacle.partition("\n")[0]
    case, wanted = case_text(task.example.case), brief(task.example.expected)
    return Finding(subject=task.name, file=file, key=task.key, case=case, wanted=wanted, got=got)


def _fail_alike(one: Trial, other: Trial) -> bool:
    """Whether both met the same obstacle, or the same error at the same line."""
    return _cause(one) is not None and _cause(one) == _cause(other)


def _cause(trial: Trial) -> object:
    if failure := trial.smallest:
        error = (failure.actual.steps or [failure.actual])[-1].error
        return (error.name, error.file, error.line) if error and not error.deliberate else None
    return (
        trial.attempt.obstacle
        or (trial.attempt.line and (trial.attempt.file, trial.attempt.line))
        or None
    )


def _attach(grading: Grading, task: Failing, finding: Finding) -> None:
    first = grading.checks[task.check]
    grading.checks[task.check] = replace(first, finding=finding, lines=finding.lines)
    for name, trial in list(task.failed.items())[1:]:
        check = grading.checks[name]
        if (
            check.feedback == first.feedback
            or _fail_alike(trial, task.trial)
            or len(finding.lines) == 1
        ):
            _refer(grading, name, task.check)
        grading.checks[name] = replace(grading.checks[name], lines=finding.lines)
    place = f"line {finding.lines[0]} of {finding.file}" if finding.lines else task.name
    _start_with(grading, f'Start with {place}: see "{task.check}".')


def _refer(grading: Grading, name: str, cause: str) -> None:
    """Cut a check's feedback down to its own failing case, and the check that tells the cause."""
    check, told = grading.checks[name], grading.checks[cause]
    lines = [*_own_case(check, told, grading.trials.get(name)), f'The cause is under "{cause}".']
    grading.checks[name] = replace(check, feedback="\n".join(lines), lines=told.lines)


def _own_case(check: Check, told: Check, trial: Trial | None) -> list[str]:
    if check.feedback == told.feedback or trial is None:
        return []
    opening, *rest = check.feedback.split("\n")
    quotes = tuple(f"{name}, line " for name in trial.subject.sources)
    return [opening, *(x for x in rest if x[:1] == " " and not x.lstrip().startswith(quotes))]


def _start_with(grading: Grading, sentence: str) -> None:
    """The first thing to fix is the first that is named, and is worth naming among several."""
    failed = sum(check.status is Status.FAILED for check in grading.checks.values())
    if failed > 1 and not grading.start_here:
        grading.start_here = sentence
