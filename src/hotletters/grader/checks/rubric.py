"""The kinds of check, and the rubric that they make of an assignment."""

from collections import Counter
from fractions import Fraction

from msgspec.structs import replace

from hotletters.common.errors import BadInput
from hotletters.common.phrases import quoted
from hotletters.grader.assignment.settings import Settings
from hotletters.grader.checks import asserts, bans, behaviour, header, lint, required, student_tests
from hotletters.grader.checks.kinds import Kind
from hotletters.grader.report import Check
from hotletters.grader.running.grading import Options

KINDS: list[Kind] = [
    required.KIND,
    header.KIND,
    lint.KIND,
    bans.KIND,
    behaviour.KIND,
    asserts.KIND,
    student_tests.KIND,
]
"""In the order of a report. A new kind needs only to be added here."""


def rubric(settings: Settings, options: Options) -> dict[str, Check]:
    """Every check by its name, with nothing earned."""
    checks = [check for kind in KINDS for check in kind.rows(settings)]
    total = sum(check.out_of for check in checks)
    if not total:
        raise BadInput("The assignment is worth no points. Give some in its assignment.toml.")
    [(name, count)] = Counter(check.name for check in checks).most_common(1)
    if count > 1:
        raise BadInput(f"Two checks are named {quoted(name, 200)}. Give the row another `kind`.")
    scale = Fraction(options.out_of or total) / total
    return {check.name: replace(check, out_of=check.out_of * scale) for check in checks}
