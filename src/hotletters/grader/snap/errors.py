from hotletters.common.errors import HotLettersError
from hotletters.common.phrases import quoted


class SnapError(HotLettersError):
    """An export cannot be read, or one of its blocks failed or ran past a limit."""


class UnknownBlock(SnapError):
    """A block was reached that only Snap! itself can run. That is not the student's mistake."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name

    def __str__(self) -> str:
        return f"The grader does not know the Snap! block {quoted(self.name, 80)}."
