"""The interpreter against results recorded from Snap! itself. docs/snap.md says how."""

import json

import pytest

import hotletters
from hotletters.grader.snap import SnapError, UnknownBlock, load, same
from tests.snap.regrouping import regrouping
from tests.snap.samples import FAILED, RECORDED, expressions, fingerprint, lite_inputs, plain
from tests.snap.solutions import LABELS, RIGHT, SOLUTIONS
from tools.snap_notation import blocks_export

SNAP = json.loads(RECORDED.read_text(encoding="utf-8"))
INPUTS = lite_inputs()
CALLS = [(function, args) for function in INPUTS for args in INPUTS[function]]
STALE = "These blocks or inputs are not the ones that Snap! ran. Record them again."


def outcome(project, label, args):
    """As JSON text, in which true is not 1 and 7 is not "7"."""
    try:
        return json.dumps(plain(project.call(project.find(label), args)))
    except UnknownBlock:
        raise
    except SnapError:
        return json.dumps(FAILED)


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_solution_reports_what_it_reports_in_snap(name):
    export, recorded = blocks_export(*SOLUTIONS[name]), SNAP["solutions"][name]
    assert recorded["fingerprint"] == fingerprint(export, INPUTS), STALE
    project = load(export.encode())
    for (function, args), theirs in zip(CALLS, recorded["results"], strict=True):
        assert outcome(project, LABELS[function], args) == json.dumps(theirs), (function, args)


@pytest.mark.parametrize("name", SOLUTIONS)
def test_snap_itself_finds_the_right_ones_right_and_the_wrong_ones_wrong(name):
    results = zip(CALLS, SNAP["solutions"][name]["results"], strict=True)
    # Snap!'s = reads 1e1 as a number and does not know that ß is SS, so those words prove nothing.
    verdicts = [
        not isinstance(theirs, dict) and same(theirs, getattr(hotletters, function)(*args))
        for (function, args), theirs in results
        if not set("ß01") & set(args[0] + str(args[1]) * (function != "update_score"))
    ]
    assert len(verdicts) > 100
    assert all(verdicts) == (name in RIGHT)


def test_random_expressions_and_scripts_report_what_they_report_in_snap():
    export, recorded = expressions(), SNAP["expressions"]
    assert recorded["fingerprint"] == fingerprint(export), STALE
    project = load(export.encode())
    assert len(recorded["results"]) == 1500
    for number, theirs in enumerate(recorded["results"]):
        assert outcome(project, f"case {number}", []) == json.dumps(theirs), number


def test_blocks_that_regroup_lists_report_what_they_report_in_snap():
    export, recorded = regrouping(), SNAP["regrouping"]
    assert recorded["fingerprint"] == fingerprint(export), STALE
    project, not_judged = load(export.encode()), 0
    for number, theirs in enumerate(recorded["results"]):
        try:
            assert outcome(project, f"case {number}", []) == json.dumps(theirs), number
        except UnknownBlock:
            not_judged += 1
    assert (len(recorded["results"]), not_judged) == (400, 23)
