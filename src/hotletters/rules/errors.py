"""The error of the rules, beside the two that it comes from."""

from hotletters.common.errors import BadInput, HotLettersError

__all__ = ["BadInput", "GuessRefused", "HotLettersError"]


class GuessRefused(BadInput):
    """A guess was not played. It costs no try and no points."""
