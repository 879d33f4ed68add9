"""Blocks that reach outside the script: the stage, Snap!'s settings and its libraries' helpers."""

from hotletters.common.phrases import quoted
from hotletters.grader.snap.blocks import Function, deep
from hotletters.grader.snap.errors import SnapError, UnknownBlock
from hotletters.grader.snap.limits import Meter
from hotletters.grader.snap.lists import at
from hotletters.grader.snap.values import Value, as_list, mismatch, text

# Every block that could read these back is unknown, so leaving them out changes no result.
WITHOUT_EFFECT = frozenset(
    """
    alert bubble doHideVar doPauseAll doResetTimer doSayFor doShowTable doShowVar doThink
    doThinkFor doWait log

    changeEffect changeScale clearEffects doSwitchToCostume doWearNextCostume goBack goToLayer
    hide setEffect setScale show

    bounceOffEdge changeXPosition changeYPosition doFaceTowards doGlide doGotoObject forward
    gotoXY setHeading setXPosition setYPosition turn turnLeft

    changePan changeVolume doChangeTempo doPlayNote doPlaySoundAtRate doPlaySoundUntilDone doRest
    doSetInstrument doSetTempo doStopAllSounds playFreq playSound setPan setVolume stopFreq

    changeBackgroundColorDimension changePenColorDimension changeSize clear doCutFrom doDrawOn
    doPasteOn doStamp down floodFill setBackgroundColor setBackgroundColorDimension setColor
    setPenColorDimension setSize up write
    """.split()
)
_CASE = "case sensitivity"


def _nothing(*_: object) -> None:
    """Students leave blocks that show or pause in their scripts, to debug them."""


def _setting(_: Meter, name: Value) -> bool:
    if text(name) != _CASE:
        raise UnknownBlock(f"is {text(name)} on?")
    return False


def _change_setting(_: Meter, name: Value, switch: Value) -> None:
    if not isinstance(switch, bool):
        raise mismatch("Boolean", switch)
    if text(name) == _CASE and switch:
        raise UnknownBlock(f"set {_CASE} to true")


def _extension(name: Value, inputs: Value) -> Value:
    """The JavaScript behind the Strings library, and behind raising an error."""
    first, second = at(as_list(inputs), 1), at(as_list(inputs), 2)
    match name:
        case "err_error(msg)":
            raise SnapError(f"A block raised the error {quoted(text(first), 200)}.")
        case "txt_lowercase(txt)":
            return _only_text(first).lower()
        case "txt_indexof(sub, txt)" if not isinstance(second, list):
            return _position(text(first), _only_text(second))
    raise UnknownBlock(f"extension {text(name)}")


def _position(part: str, whole: str) -> float:
    """From 1, or 0 if it is not there. JavaScript counts a letter such as an emoji as two."""
    index = whole.find(part)
    return 0.0 if index < 0 else 1 + len(whole[:index].encode("utf-16-be", "surrogatepass")) / 2


def _only_text(value: Value) -> str:
    if not isinstance(value, str):
        raise mismatch("text", value)
    return value


BLOCKS = {
    **dict.fromkeys(WITHOUT_EFFECT, Function("s s s", _nothing)),
    **dict.fromkeys(
        ("doApplyExtension", "reportApplyExtension"), Function("s +s", deep(_extension))
    ),
    "reportGlobalFlag": Function("s", _setting),
    "doSetGlobalFlag": Function("s b", _change_setting),
}
