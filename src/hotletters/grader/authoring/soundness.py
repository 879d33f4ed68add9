"""Prove that an assignment is fit to set, by grading its own files."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from textwrap import indent

from hotletters.common.errors import BadInput, HotLettersError
from hotletters.common.phrases import counted, printable
from hotletters.grader.assignment import NONSENSE, Assignment
from hotletters.grader.authoring.handouts import starter_files
from hotletters.grader.engine import Grader
from hotletters.grader.lessons import lesson_of
from hotletters.grader.report import Report, Status
from hotletters.grader.running.cases import Observation
from hotletters.grader.running.comparing import agree
from hotletters.grader.running.reference import SOLUTION, bug_version
from hotletters.grader.running.wording import case_text, kind_of


@dataclass(frozen=True)
class Claim:
    """Something that a sound assignment does. It holds if there are no problems."""

    text: str
    problems: tuple[str, ...]


def examine(assignment: Assignment) -> list[Claim]:
    """Raises `HotLettersError` for an assignment that cannot be run at all."""
    with Grader(assignment) as grader:
        on_bugs = list(_on_bugs(assignment, _Answers(grader)))
        return [*_on_solution(grader), _on_starter(grader), *on_bugs, _on_handout(assignment)]


def _on_solution(grader: Grader) -> Iterator[Claim]:
    assignment = grader.assignment
    report = grader.grade(assignment.within("solution"))
    problems = [
        f"{check.name}: {check.feedback}"
        for check in report.checks
        if check.status is not Status.PASSED and check.feedback
    ]
    model = " and the model tests earn" if assignment.settings.tests else " earns"
    yield Claim(f"The solution{model} full marks", tuple(problems))
    if assignment.settings.tests:
        missed = [f"No model test catches bugs/{bug.id}.py." for bug in report.uncaught]
        none = [] if assignment.planted else ["No file in bugs/ has a `Hint:`, so none is planted."]
        planted = counted(len(assignment.planted), "planted bug")
        yield Claim(f"The model tests catch each of the {planted}", (*missed, *none))


def _on_handout(assignment: Assignment) -> Claim:
    text = "The handout's tables, answers and asserts can be run on the solution"
    try:
        lesson_of(assignment)
    except BadInput as error:
        return Claim(text, (str(error),))
    return Claim(text, ())


def _on_starter(grader: Grader) -> Claim:
    files = starter_files(grader.assignment)
    exports = [name for name in files if name.endswith(".xml")]
    uploads = [{name: files[name] for name in grader.assignment.settings.required}]
    if grader.assignment.settings.takes_snap:
        uploads += [{name: files[name]} for name in exports]
    problems = [problem for upload in uploads for problem in _gifts(grader.grade(upload))]
    return Claim("The starter earns nothing for behaviour, and breaks no rule", tuple(problems))


def _gifts(report: Report) -> Iterator[str]:
    for check in report.checks:
        if check.tag == "behaviour" and check.status is Status.PASSED:
            yield f"The starter passes {check.name}."
        elif check.tag in ("files", "allowed") and check.status is not Status.PASSED:
            yield f"The starter fails {check.name}: {check.feedback}"
        elif check.status in (Status.FAULT, Status.NOT_JUDGED):
            yield f"{check.name}: {check.feedback}"


class _Answers:
    """What each version of the solution answers, over all of the assignment's cases."""

    def __init__(self, grader: Grader) -> None:
        self._rows = [row for rows in grader.tools.rows.values() for row in rows]
        self.calls = [(case, row.rules) for row in self._rows for case in row.cases]

    def of(self, version: str) -> list[Observation]:
        return [each for row in self._rows for each in row.observations(version)]

    def alike(self, one: str, other: str) -> bool:
        triples = zip(self.calls, self.of(one), self.of(other), strict=True)
        return all(agree(case, a, b, rules) for (case, rules), a, b in triples)


def _on_bugs(assignment: Assignment, answers: _Answers) -> Iterator[Claim]:
    versions = [bug_version(bug.id) for bug in assignment.bugs]
    same = [
        f"{v} agrees with the solution on every case."
        for v in versions
        if answers.alike(v, SOLUTION)
    ]
    pairs = combinations(versions, 2)
    twins = [f"{a} and {b} agree on every case." for a, b in pairs if answers.alike(a, b)]
    cases = counted(len(answers.calls), "case")
    yield Claim(
        f"On the {cases}, each of the {counted(len(versions), 'bug')} differs from the solution "
        "and from the others",
        (*same, *twins),
    )
    if assignment.settings.tests:
        text = "The nonsense has the right type, never raises and is never right"
        yield Claim(text, tuple(_nonsense_problems(answers))[:5])


def _nonsense_problems(answers: _Answers) -> Iterator[str]:
    triples = zip(answers.calls, answers.of(NONSENSE), answers.of(SOLUTION), strict=True)
    for (case, rules), nonsense, right in triples:
        if nonsense.error:
            yield f"In {NONSENSE}, {case_text(case)} raises {nonsense.error.name}."
        elif agree(case, nonsense, right, rules):
            yield f"In {NONSENSE}, {case_text(case)} is right."
        elif not right.error and kind_of(nonsense.value) != kind_of(right.value):
            yield f"In {NONSENSE}, {case_text(case)} has another type than the solution's."


def render(claims: list[Claim]) -> str:
    lines = []
    for claim in claims:
        lines.append(f"{'FAIL' if claim.problems else 'PASS'}  {claim.text}")
        lines += [indent(printable(each, keep="\n"), " " * 6) for each in claim.problems]
    return "\n".join(lines)


def require_sound(assignment: Assignment) -> None:
    broken = [claim for claim in examine(assignment) if claim.problems]
    if broken:
        raise HotLettersError(f"The assignment is not sound.\n{render(broken)}")
