"""Variables, and the chain in which a script looks for them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from hotletters.common.phrases import quoted
from hotletters.grader.snap.errors import SnapError
from hotletters.grader.snap.limits import Meter
from hotletters.grader.snap.values import Value


@dataclass
class Cell:
    """A variable. An upvar is one cell under two names."""

    value: Value


class Scope:
    """Names are text; the numbers of a ring's blanks are looked up in the same way."""

    def __init__(self, meter: Meter, parent: "Scope | None" = None) -> None:
        self.meter = meter
        self.parent = parent
        self.cells: dict[str | int, Cell] = {}
        # The call of the custom block that this scope is written in, which `stop` leaves.
        self.call: Scope = parent.call if parent else self

    def inner(self) -> "Scope":
        return Scope(self.meter, self)

    def declare(self, name: str | int, value: Value = None) -> None:
        self.cells[name] = Cell(_stored(value))

    def own(self, name: str | int) -> Cell | None:
        return self.cells.get(name)

    def find(self, name: str | int) -> Cell | None:
        scope: Scope | None = self
        while scope:
            if cell := scope.own(name):
                return cell
            scope = scope.parent
        return None

    def cell(self, name: str) -> Cell:
        if cell := self.find(name):
            return cell
        raise SnapError(f"There is no variable named {quoted(name)} where a block uses it.")

    def read(self, name: str) -> Value:
        return _stored(self.cell(name).value)


def _stored(value: Value) -> Value:
    """A variable gives back nothing, and a number that is not one, as 0."""
    return 0.0 if value is None or (isinstance(value, float) and value != value) else value


class SavedScope(Scope):
    """A project's variables. Each is loaded when first used, since most hold the game's data."""

    def __init__(self, meter: Meter, saved: Mapping[str, Callable[[], Value]]) -> None:
        super().__init__(meter)
        self._saved = saved

    def own(self, name: str | int) -> Cell | None:
        if name not in self.cells and isinstance(name, str) and name in self._saved:
            self.declare(name, self._saved[name]())
        return self.cells.get(name)
