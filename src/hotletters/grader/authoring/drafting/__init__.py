"""Drafting a whole assignment from a model solution."""
