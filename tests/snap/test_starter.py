import pytest

from hotletters.grader.snap import SnapError, load
from tests.snap.solutions import LABELS, RIGHT, WRONG
from tools.build_snap_starter import MY_SCORE, MY_TABLE, STARTER, UNFINISHED, project


def check(solution, block):
    loaded = load(project(solution).encode())
    return loaded.call(loaded.find(block.label), [])


def test_the_shipped_starter_is_what_the_tool_writes():
    assert STARTER.read_text(encoding="utf-8") == project()


@pytest.mark.parametrize("label", LABELS.values())
def test_the_three_blocks_are_there_and_empty(label):
    starter = load(STARTER.read_bytes())
    with pytest.raises(SnapError, match="is empty"):
        starter.call(starter.find(label), ["a"] * label.count("_"))


# Snap! itself reported these scores when the block was clicked.
@pytest.mark.parametrize(
    ("solution", "score"),
    [
        (UNFINISHED, '{"score": 0}'),
        (WRONG["boundaries"], '{"score": 0.56}'),
        (WRONG["at most four letters"], '{"score": 1}'),
        (RIGHT["for loops"], '{"score": 1}'),
    ],
)
def test_students_can_check_their_score(solution, score):
    assert check(solution, MY_SCORE) == score


def test_the_detail_table_has_fifteen_rows_and_the_sum_at_the_bottom_right():
    heading, *rows, total = check(WRONG["boundaries"], MY_TABLE)
    assert heading == ["block", "inputs", "expected", "actual", "possible", "earned"]
    assert len(rows) == 15
    assert rows[3] == ["game over", "cal, joy, 0", True, False, 0.4, "0"]
    assert total[-1] == 5.6
