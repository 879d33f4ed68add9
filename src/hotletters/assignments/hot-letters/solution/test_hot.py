"""Tests for Hot Letters.

Name: Model Solution
Date: 1 January 2026
"""

from hot import leftovers, score


def test_leftovers():
    """Check leftovers with at least three assert statements."""
    assert leftovers("eat", "tea") == {"t": 1, "e": 1, "a": 1}
    assert leftovers("sheep", "geese") == {"g": 1, "e": 2, "s": 1}
    assert leftovers("geese", "geese") == {}


def test_score():
    """Check score with at least three assert statements."""
    assert score("eat", "tea") == "[e][a][t]"
    assert score("speed", "abide") == "(s)(p)[e](e)[d]"
    assert score("sassy", "stamp") == "{s}[a](s)(s)(y)"
    assert score("there", "those") == "{t}{h}(e)(r){e}"
    assert score("the", "see") == "(t)(h){e}"
    assert score("three", "every") == "(t)(h)[r][e][e]"
    assert score("error", "river") == "[e][r](r)(o){r}"
