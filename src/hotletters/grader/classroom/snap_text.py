"""A Snap! export's custom blocks, written out like Python, to be shown and compared."""

import keyword
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from hotletters.grader.snap import SnapError
from hotletters.grader.snap.exports import parse

FILE = "Snap! blocks, as text"
_SLOT = re.compile(r"%'([^']*)'")
_HEADS = {"doIf": "if {0}", "doIfElse": "if {0}", "doUntil": "while not {0}"}
_NAMING = {
    "doSetVar": "{0} = {1}",
    "doChangeVar": "{0} += {1}",
    "doFor": "for {0} in numbers({1}, {2})",
    "doForEach": "for {0} in {1}",
}


def snap_text(data: bytes) -> str:
    """Empty for a file that is no export."""
    try:
        definitions = parse(data).iter("block-definition")
        return "\n".join(line for each in definitions for line in _definition(each))
    except (SnapError, RecursionError):
        return ""


def _definition(element: Element) -> Iterator[str]:
    label = element.get("s", "")
    yield f"def {_name(_SLOT.sub('', label))}({', '.join(map(_name, _SLOT.findall(label)))}):"
    yield from _script(element.find("script"), "    ")
    yield ""


def _script(script: Element | None, indent: str) -> Iterator[str]:
    blocks = [] if script is None else [*script]
    if not blocks:
        yield f"{indent}pass"
    for block in blocks:
        if comment := " ".join(block.findtext("comment", "").split()):
            yield f"{indent}# {comment}"
        if block.get("s") == "doDeclareVariables":
            continue
        bodies = block.findall("script")
        yield indent + _line(block, bool(bodies)) + ":" * bool(bodies)
        for place, body in enumerate(bodies):
            if place:
                yield f"{indent}else:"
            yield from _script(body, indent + "    ")


def _line(block: Element, has_body: bool) -> str:
    selector = block.get("s", "")
    inputs = [*_inputs(block, "script"), "None", "None", "None"]
    if selector in _NAMING:
        return _NAMING[selector].format(_name(block.findtext("l", "")), *inputs[1:])
    if selector == "doReport":
        return f"return {inputs[0]}"
    call = f"{_called(block)}({', '.join(inputs[:-3])})"
    return _HEADS.get(selector, "with {call}" if has_body else "{call}").format(*inputs, call=call)


def _inputs(element: Element, *skipped: str) -> list[str]:
    return [_value(child) for child in element if child.tag not in ("comment", *skipped)]


def _value(element: Element) -> str:
    if "var" in element.attrib:
        return _name(element.attrib["var"])
    if element.tag == "l":
        text = "".join(element.itertext())
        return text if re.fullmatch(r"-?(0|[1-9][0-9]{0,15})", text) else repr(text[:200])
    inputs = ", ".join(_inputs(element))
    return f"{_called(element)}({inputs})" if "s" in element.attrib else inputs or "None"


def _called(block: Element) -> str:
    label = re.sub(r"%\S+", "", block.get("s", ""))
    return _name(re.sub(r"^(report|do)(Variadic)?(?=[A-Z])", "", label))


def _name(text: str) -> str:
    name = "_".join(re.findall(r"[^\W_]+", text[:200]))
    return name if name.isidentifier() and not keyword.iskeyword(name) else f"_{name}"
