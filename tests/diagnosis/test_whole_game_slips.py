"""What a beginner is told of the usual slips in a class and a program."""

import pytest

from hotletters.grader import Grader, Options, load_assignment

GAME = load_assignment("whole-game")


@pytest.fixture(scope="module")
def grader():
    with Grader(GAME, Options(visible_only=True)) as made:
        yield made


def first_finding(grader, right, wrong):
    work = GAME.text("solution/game.py").replace(right, wrong, 1)
    return grader.grade({"game.py": work.encode()}).findings[0]


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("def __init__", "def _init_", "has no `__init__`"),
        ("is_won(self)", "is_won()", "needs `self`"),
        ('return "\\n".join(lines)', 'print("\\n".join(lines))', "must hand text back"),
        ("raise ValueError", "return ValueError", "It takes `raise`"),
        ("not game.is_over()", "not game.is_over", "does not run `is_over`"),
        ("strip().lower()", "strip().lower", "does not run `lower`"),
    ],
)
def test_the_slip_is_said_plainly(grader, right, wrong, words):
    assert words in first_finding(grader, right, wrong).explanation


def test_a_file_that_cannot_be_imported_gets_no_guess_and_no_table(grader):
    finding = first_finding(grader, 'if __name__ == "__main__":\n    main()', "main()")
    assert (finding.suspects, finding.table) == ((), None)
