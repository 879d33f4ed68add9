"""Lite, handed in as a Snap! export."""

import pytest

from hotletters.grader import Status, render
from tests.grader.work import LITE, failed, feedback, lite_work, tagged
from tests.snap.solutions import RIGHT, WRONG, over, slots, update
from tools.build_snap_starter import UPDATE_SCORE, project
from tools.snap_notation import block, blocks_export


def export(definitions):
    return {"Our project (1).xml": project(definitions).encode()}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_project_gets_the_same_table_as_python(lite, name):
    report = lite.grade(export(RIGHT[name]))
    assert report.score == 10
    assert report.checks == lite.grade(lite_work()).checks
    assert len(report.table) == 15
    assert render(report).endswith('{"score": 1}\n')


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_project_is_told_why(lite, name):
    report = lite.grade(export(WRONG[name]))
    assert report.complete
    assert report.score < 10
    assert all(check.feedback for check in report.checks if check.status is Status.FAILED)


def test_a_known_mistake_is_named_in_snap_too(lite):
    report = lite.grade(export(WRONG["minds capitals"]))
    assert [mistake.id for mistake in report.mistakes] == ["over_minds_case", "slots_mind_case"]


def test_an_unknown_block_leaves_that_function_not_judged(lite):
    unknown = UPDATE_SCORE.define(block.doReport(block.reportMouseX()))
    report = lite.grade(export([over(), slots(), unknown]))
    statuses = [check.status for check in tagged(report, "behaviour")]
    assert statuses == [Status.PASSED] * 10 + [Status.NOT_JUDGED] * 5
    assert not report.complete
    assert "mouse x" in render(report)
    assert "not final" in render(report)


def test_a_missing_block_is_named_and_the_others_are_graded(lite):
    report = lite.grade({"blocks.xml": str(blocks_export(over(), slots())).encode()})
    assert len(failed(report, "behaviour")) == 5
    assert "no block labelled: update score" in feedback(report, "behaviour")


def test_the_file_that_was_worked_on_is_the_one_graded(lite):
    starter, snap = LITE.within("starter"), export([over(), slots(), update()])
    for work in (snap, lite_work()):
        report = lite.grade(starter | work | {"project/settings.xml": b"<module/>"})
        assert (report.score, report.ambiguous) == (10, False)
    assert lite.grade(snap | lite_work()).ambiguous


def test_a_file_that_is_no_export_is_explained(lite):
    report = lite.grade({"lite.xml": b"<project><scenes>"})
    assert (report.score, report.complete) == (0, True)
    assert "XML" in feedback(report, "behaviour")
