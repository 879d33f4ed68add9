"""The scripts that a `broadcast` starts."""

from dataclasses import dataclass
from functools import cached_property
from xml.etree.ElementTree import Element

from hotletters.grader.snap.scripts import ScriptReader
from hotletters.grader.snap.surroundings import WITHOUT_EFFECT
from hotletters.grader.snap.syntax import Script
from hotletters.grader.snap.values import Value, equal

_HARMLESS = WITHOUT_EFFECT | {"receiveMessage", "doIf", "doIfElse", "doRepeat", "doWarp"}
_STOPS = ("doStopThis", "doStop", "doStopAll", "doStopBlock", "doReport")


@dataclass(eq=False)
class Receiver:
    """A script under `when I receive`, and the sprite or stage that has it."""

    script: Element
    owner: Element
    redefined: frozenset[str]

    def hears(self, message: Value) -> bool:
        hat = self.script[0]
        return hat.findtext("l/option") == "any message" or equal(hat.findtext("l"), message)

    @cached_property
    def only_shows(self) -> bool:
        """Whether no result could depend on when, or whether, the script runs."""
        commands = (block for script in self.script.iter("script") for block in script)
        harmless = all(block.get("s") in _HARMLESS for block in commands)
        return harmless and self.script.find(".//custom-block") is None

    @cached_property
    def body(self) -> Script | None:
        """The blocks under the hat. None if they are given data, or might stop early."""
        stops = any(block.get("s") in _STOPS for block in self.script.iter("block"))
        if stops or self.script[0].find("list/l") is not None:
            return None
        return Script(ScriptReader(self.redefined, True).script(self.script).blocks[1:])


def receivers(owners: list[Element], redefined: frozenset[str]) -> list[Receiver]:
    return [
        Receiver(script, owner, redefined)
        for owner in owners
        for script in owner.findall("scripts/script")
        if len(script) and script[0].get("s") == "receiveMessage"
    ]
