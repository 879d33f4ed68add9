"""Every built-in block that the interpreter knows, and the names that older exports use."""

from hotletters.grader.snap import control, lists, operators, rings, surroundings, texts
from hotletters.grader.snap.blocks import Form, Function
from hotletters.grader.snap.values import Option, Value

PALETTE: dict[str, Form | Function] = {
    **control.BLOCKS,
    **lists.BLOCKS,
    **operators.BLOCKS,
    **rings.BLOCKS,
    **surroundings.BLOCKS,
    **texts.BLOCKS,
}

# Blocks that had two slots and now have arrows.
NOW_VARIADIC = {
    f"report{name}": f"reportVariadic{name}"
    for name in (
        "Sum Product Min Max And Or Equals NotEquals IsIdentical "
        "LessThan GreaterThan LessThanOrEquals GreaterThanOrEquals"
    ).split()
}

# Blocks that became another block with its first slot filled in.
NOW_AN_OPTION: dict[str, tuple[str, Value]] = {
    "reportTrue": ("reportBoolean", True),
    "reportFalse": ("reportBoolean", False),
    "reportStringSize": ("reportTextAttribute", Option("length")),
    "reportListLength": ("reportListAttribute", Option("length")),
    "doStopAll": ("doStopThis", Option("all")),
    "doStop": ("doStopThis", Option("this script")),
    "doStopBlock": ("doStopThis", Option("this block")),
}
