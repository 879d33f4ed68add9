"""Word lists: the shipped English ones, users' own, and the daily word."""
