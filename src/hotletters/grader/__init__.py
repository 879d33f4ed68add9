"""Grading of assignments."""
