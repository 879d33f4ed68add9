"""Mistakes that real people made in a scorer, and what they are told."""

import pytest

from bench.scorers import SCORERS
from hotletters.grader import Grader, Options, load_assignment
from hotletters.grader.gradescope.results import results
from tests.diagnosis.helped import graded, hints, said

HOT = load_assignment("hot-letters")
PLAIN, F_STRINGS = SCORERS["joined text"], SCORERS["f-strings"]
LEFTOVERS = PLAIN.partition("def score")[0]


@pytest.fixture(scope="module")
def hot():
    with Grader(HOT) as grader:
        yield lambda source: graded(grader, {"hot.py": source, "test_hot.py": ""})


def test_a_call_inside_the_loop_is_pointed_at_and_given_no_false_cause(hot):
    call = "left = leftovers(guess, answer)\n"
    loop = "    for i in range(len(guess)):\n"
    report = hot(PLAIN.replace(f"    {call}", "").replace(loop, f"{loop}        {call}"))
    assert hints(report) == {15: "Should this line be inside the loop?"}
    assert [mistake.description for mistake in report.mistakes] == [
        "One spare letter makes every misplaced copy of it warm."
    ]
    tests = {test["name"]: test for test in results(report)["tests"]}
    assert tests["score: words with repeated letters"]["extra_data"]["lines"] == [15]
    assert "lines" not in tests["score: words with no repeated letter"]["extra_data"]


@pytest.mark.parametrize(
    ("source", "old", "new", "line", "words"),
    [
        (PLAIN, "guess[i] in left and ", "", 18, "`left` has no key 'm'. It holds 'n'."),
        (F_STRINGS, "{{{mine}}}", "{{mine}}", 17, "makes the text `{mine}` just as it is written"),
        (
            F_STRINGS,
            "mine == theirs:\n            tile",
            "mine == answer[mine]:\n            tile",
            16,
            "`mine` is text ('a'), but an index of `answer` must be a whole number.",
        ),
        (PLAIN, "elif guess", "if guess", 18, "even when the one before it ran"),
        (PLAIN, 'result += "("', 'result = "("', 22, "how the variable gets its new value"),
        (PLAIN, '"[" + guess[i]', '"[" + answer[i]', 19, "is each the one that you mean"),
    ],
    ids=["key", "braces", "letter as index", "if if else", "= for +=", "answer's letter"],
)
def test_a_common_slip_gets_its_line_and_plain_words(hot, source, old, new, line, words):
    report = hot(source.replace(old, new))
    assert list(hints(report)) == [line]
    assert words in said(report)
    assert report.start_here.startswith(f"Start with line {line} of hot.py")


SURPLUS = """
def score(guess, answer):
    out = ""
    for g, a in zip(guess, answer):
        too_many = len([x for x in guess if x == g]) > len([x for x in answer if x == g])
        out += f"{{{g}}}" if g == a else f"({g})" if too_many else f"[{g}]"
    return out
"""
ADJACENT = """
def score(guess, answer):
    out, last = "", ""
    for g, a in zip(guess, answer):
        out += f"{{{g}}}" if g == a else f"[{g}]" if g in answer and g != last else f"({g})"
        last = g
    return out
"""
FIRST_SPOT = """
def score(guess, answer):
    left, out = leftovers(guess, answer), []
    for g, a in zip(guess, answer):
        out.append(f"{{{g}}}" if g == a else f"({g})")
        if g != a and left.get(g, 0) > 0:
            left[g] -= 1
            out[guess.find(g)] = f"[{g}]"
    return "".join(out)
"""


def test_three_more_real_mistakes_are_named():
    with Grader(HOT, Options(locate=False)) as grader:
        works = (
            {"hot.py": LEFTOVERS + s, "test_hot.py": ""} for s in (SURPLUS, ADJACENT, FIRST_SPOT)
        )
        named = [[mistake.id for mistake in graded(grader, work).mistakes] for work in works]
    assert named == [["surplus_all_cold"], ["only_adjacent_repeats"], ["warms_first_spot"]]
