"""Put a finding on one check, and point the checks with the same cause to it."""

from msgspec.structs import replace

from hotletters.grader.diagnosis.failing import Failing
from hotletters.grader.report import Check, Finding, Status
from hotletters.grader.running.grading import Grading
from hotletters.grader.running.trials import Trial

MOST_OWN_LINES = 6
"""Of a check whose cause is told elsewhere. A longer case is shown without its results."""


def attach(grading: Grading, task: Failing, finding: Finding, explains_all: bool = False) -> None:
    """The task's first failed check gets the finding, and every failed one gets its lines."""
    first = grading.checks[task.check]
    grading.checks[task.check] = replace(first, finding=finding, lines=finding.lines)
    for name, trial in list(task.failed.items())[1:]:
        is_repeat = grading.checks[name].feedback == first.feedback or fail_alike(trial, task.trial)
        if explains_all or is_repeat or len(finding.lines) == 1:
            refer(grading, name, task.check)
        grading.checks[name] = replace(grading.checks[name], lines=finding.lines)
    whole = task.file if task.trial.attempt.obstacle else f"`{task.name}`"
    place = f"line {finding.lines[0]} of {finding.file}" if finding.lines else whole
    start_with(grading, f'Start with {place}: see "{task.check}".')


def refer(grading: Grading, name: str, cause: str, lines: tuple[int, ...] = ()) -> None:
    """Cut a check's feedback down to its own failing case, and the check that tells the cause."""
    check = grading.checks[name]
    own = [] if check.feedback == grading.checks[cause].feedback else _own_case(check, grading)
    feedback = "\n".join([*own, f'The cause is under "{cause}".'])
    grading.checks[name] = replace(check, feedback=feedback, lines=lines)


def _own_case(check: Check, grading: Grading) -> list[str]:
    """The feedback's opening and its indented lines, which leaves out the advice."""
    opening, *rest = check.feedback.split("\n")
    quotes = tuple(f"{name}, line " for name in grading.sources)
    kept = [line for line in rest if line[:1] == " " and not line.lstrip().startswith(quotes)]
    if len(kept) > MOST_OWN_LINES:
        kept = [f"  {line}" for line in check.case_text.split("\n")]
    return [opening, *kept] if opening[:1] != " " or len(rest) < MOST_OWN_LINES else kept


def start_with(grading: Grading, sentence: str) -> None:
    """The first thing to fix is the first that is named, and is worth naming among several."""
    failed = sum(check.status is Status.FAILED for check in grading.checks.values())
    # What makes the whole score 0 comes first, and the report opens with it.
    if failed > 1 and not grading.start_here and not grading.voided:
        grading.start_here = sentence


def fail_alike(one: Trial, other: Trial) -> bool:
    """Whether both met the same obstacle, or the same error or endless loop at the same line."""
    return _cause(one) is not None and _cause(one) == _cause(other)


def _cause(trial: Trial) -> object:
    attempt = trial.attempt
    if failure := trial.smallest:
        error = (failure.actual.steps or [failure.actual])[-1].error
        is_slip = error and error.line and not error.deliberate
        return (error.name, error.file, error.line) if error and is_slip else None
    return (attempt.file, attempt.line) if attempt.line else attempt.obstacle or None
