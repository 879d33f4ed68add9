"""A small change to a listing, and the hint that a student gets in its place."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from hotletters.grader.diagnosis.listing import Line, Listing

COMMON, PLAUSIBLE, RARE = 1, 2, 3
"""An edit's cost: how seldom it is what beginners' code needs."""


class Kind(Enum):
    """What an edit changes. The value is the hint, which never says what to write."""

    COMPARISON = "check the comparison."
    COMPARED = "check what is being compared."
    CONDITION = "check the condition."
    CONDITION_PART = "is this condition enough, or is there more to ask?"
    EMPTY_TEST = "does this test recognise every kind of empty input?"
    ARITHMETIC = "check the calculation."
    NUMBER = "check the number."
    OFF_BY_ONE = "could a value here be off by one?"
    TEXT = "check the text in quotes, character by character."
    BRACES = "check the braces: which stand for a value, and which for a real brace?"
    VALUE = "check the value."
    NAME = "check the names: is each the one that you mean?"
    INDEX = "check the index."
    PART = "do you need the whole value here, a part of it, or its position?"
    TYPE = "check the type of each value here."
    CALL = "check which function or method is called, and how."
    ARGUMENTS = "check the arguments."
    ORDER = "check the order in which things come out."
    COPY = "is the original changed here, or later, when it should be a copy?"
    CAPITALS = "what about capitals, or spaces at the ends?"
    LOOP = "check what the loop goes through."
    RESULT = "check what is returned."
    ASSIGNMENT = "check how the variable gets its new value."
    LOST = "what happens to the value that this line works out?"
    IN_PLACE = "does this method give back a value, or only change something?"
    PRINTED = "should this be printed, or returned?"
    BRANCH = "should this branch be tried even when the one before it ran?"
    REPEAT = "should this happen once, or again and again?"
    JUMP = "what should happen to the loop here?"
    NEEDLESS = "should this line run at all?"
    NEEDLESS_BLOCK = "should this part be here at all?"
    OUT_OF_LOOP = "should this line be inside the loop?"
    INTO_LOOP = "should this line run only once, or on each pass of a loop?"
    INDENTATION = "check the indentation: when should this line run?"
    SEQUENCE = "check the order of this line and the next."
    NO_RETURN = "what is returned when the function gets past this part?"
    EMPTY_INPUT = "what should happen when the input is empty?"
    UNSET = "does each variable here always have the right value to start from?"
    MISSING = "is a step missing in this part?"
    HEADING = "check the function's name and parameters."


@dataclass(frozen=True)
class Edit:
    """Each line in `replacements` gives way to its new lines. `line` is the one to point at."""

    line: Line
    kind: Kind
    cost: float
    replacements: Mapping[Line, tuple[Line, ...]]

    def applied(self, listing: Listing) -> Listing:
        changed = self.replacements
        return tuple(new for line in listing for new in changed.get(line, (line,)))


def rewriting(line: Line, kind: Kind, cost: float, *texts: str) -> Edit:
    """The edit that puts statements with these texts in the line's place."""
    return Edit(line, kind, cost, {line: tuple(map(line.saying, texts))})
