"""Gradescope: its results.json, the bundle to upload there, and what the bundle runs."""
