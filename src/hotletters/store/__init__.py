"""Saved games, in SQLite. A saved game is its settings and its moves."""
