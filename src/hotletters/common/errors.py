"""Errors meant for people. Each message says what was wrong and what to do."""


class HotLettersError(Exception):
    """A job could not be done. The base class of every error that Hot Letters raises."""


class BadInput(HotLettersError, ValueError):
    """A word, option or file cannot be used as it was given."""
