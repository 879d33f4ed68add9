"""Tests for Hot Letters.

Name: YOUR NAME
Date: THE DATE
"""

from hot import leftovers, score


def test_leftovers():
    """Check leftovers with at least three assert statements."""
    pass


def test_score():
    """Check score with at least three assert statements."""
    pass
