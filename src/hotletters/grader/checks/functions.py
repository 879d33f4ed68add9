"""Grade the student's functions: each row of cases, then who calls whom."""

from dataclasses import dataclass
from functools import cached_property

from hotletters.grader.assignment import Assignment
from hotletters.grader.checks.behaviour import Trial
from hotletters.grader.checks.diagnosis import diagnose
from hotletters.grader.checks.sheet import Sheet
from hotletters.grader.report import Check, Mistake, Status
from hotletters.grader.running.reference import Reference
from hotletters.grader.running.rows import RowCases
from hotletters.grader.running.subjects import PythonSubject, Subject


@dataclass
class FunctionChecks:
    assignment: Assignment
    reference: Reference
    visible_only: bool

    @cached_property
    def rows(self) -> dict[str, list[RowCases]]:
        return {
            name: [
                RowCases.build(self.assignment, name, row, self.reference, not self.visible_only)
                for row in function.rows
            ]
            for name, function in self.assignment.settings.functions.items()
        }

    def grade_rows(self, subject: Subject, sheet: Sheet) -> None:
        for name, rows in self.rows.items():
            trials = [Trial(row, subject, subject.attempt(name, row.cases)) for row in rows]
            unjudged = [trial.attempt.obstacle for trial in trials if not trial.attempt.judged]
            for trial in trials:
                key = ("behaviour", name, trial.row.row.kind)
                sheet.checks[key] = self._judged(sheet.blank[key], trial, unjudged)
                if self.assignment.settings.table:
                    sheet.table += trial.table(sheet.blank[key].name)
            if not unjudged:
                self._name_mistake(name, trials, sheet)

    def _judged(self, check: Check, trial: Trial, unjudged: list[str]) -> Check:
        if unjudged:
            return check.undecided(Status.NOT_JUDGED, unjudged[0])
        if trial.passed:
            return check.passed()
        return check.failed("\n".join(trial.feedback(self.assignment.settings.table)))

    def _name_mistake(self, name: str, trials: list[Trial], sheet: Sheet) -> None:
        # A function may be wrong only because it calls one whose mistake is already named.
        named, bugs = {mistake.id for mistake in sheet.mistakes}, self.assignment.bugs
        suspects = sorted(bugs, key=lambda bug: (bug.id not in named, name not in bug.functions))
        diagnosis = diagnose(trials, suspects)
        if diagnosis:
            sheet.mistakes.append(Mistake(diagnosis.bug.id, name, diagnosis.bug.description))
            key = ("behaviour", name, next(t for t in trials if t.wrong).row.row.kind)
            check = sheet.checks[key]
            sheet.checks[key] = check.failed(f"{check.feedback}\n{diagnosis}")

    def grade_calls(self, subject: PythonSubject, sheet: Sheet) -> None:
        for name, function in self.assignment.settings.functions.items():
            rows = self.rows[name]
            examples = [case for row in rows for case in row.cases[: len(row.row.examples)]]
            for callee in function.calls:
                key, reached = ("calls", name, callee), subject.reaches(name, callee, examples)
                if reached is None:
                    reason = f"Not checked, because {name} could not be run."
                    sheet.checks[key] = sheet.blank[key].undecided(Status.SKIPPED, reason)
                else:
                    problem = f"{name} ran without calling {callee}. Use its result in {name}."
                    sheet.judge(key, [] if reached else [problem])
