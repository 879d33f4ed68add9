"""Name the known mistake that a wrong function behaves like."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hotletters.grader.assignment import Bug
from hotletters.grader.checks.behaviour import Trial
from hotletters.grader.running.reference import bug_version
from hotletters.grader.sandbox.child.plain import RAISED, Outcome

PROBES = 8
ALIKE = 0.7
"""Of the cases that either gets wrong, the share on which both must be wrong in the same way."""
ENOUGH_CASES = 30
"""Fewer would fit too many mistakes."""


@dataclass(frozen=True)
class Diagnosis:
    bug: Bug
    likeness: float

    def __str__(self) -> str:
        how = "exactly" if self.likeness == 1 else "much"
        return f"Your function behaves {how} like a known mistake: {self.bug.description}"


def diagnose(trials: Sequence[Trial], suspects: Iterable[Bug]) -> Diagnosis | None:
    """`trials` are all the rows of one function. Of suspects that fit as well, the first wins."""
    if not any(trial.wrong for trial in trials):
        return None
    if sum(len(trial.attempt.outcomes) for trial in trials) < ENOUGH_CASES:
        return None
    best = None
    for bug in suspects:
        likeness = _likeness(trials, bug) if _is_plausible(trials, bug) else 0
        if likeness == 1:
            return Diagnosis(bug, likeness)
        if likeness >= ALIKE and (best is None or likeness > best.likeness):
            best = Diagnosis(bug, likeness)
    return best


def _is_plausible(trials: Sequence[Trial], bug: Bug) -> bool:
    """Try a few of the wrong cases first: running every bug on every case is slow."""
    trial = max(trials, key=lambda each: len(each.wrong))
    probes = trial.wrong[:: -(-len(trial.wrong) // PROBES)]
    outcomes = trial.row.sample(bug_version(bug.id), probes)
    alike = sum(_alike(trial, *pair) for pair in zip(probes, outcomes, strict=True))
    return 2 * alike >= len(probes)


def _likeness(trials: Sequence[Trial], bug: Bug) -> float:
    alike = unlike = 0
    for trial in trials:
        wrong, outcomes = set(trial.wrong), trial.row.outcomes(bug_version(bug.id))
        for index, outcome in enumerate(outcomes[: len(trial.attempt.outcomes)]):
            if not _alike(trial, index, outcome):
                unlike += 1
            elif index in wrong:
                alike += 1
    return alike / (alike + unlike)


def _alike(trial: Trial, index: int, outcome: Outcome) -> bool:
    actual = trial.attempt.outcomes[index]
    if actual[0] == RAISED:
        return actual[:2] == outcome[:2]
    return actual == outcome or trial.subject.agrees(trial.row.function, actual, outcome)
