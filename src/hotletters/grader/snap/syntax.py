"""The tree that a script is read into."""

from dataclasses import dataclass
from typing import TypeAlias

from hotletters.grader.snap.values import Value


@dataclass(frozen=True)
class Literal:
    value: Value


@dataclass(frozen=True)
class Variable:
    name: str


@dataclass(frozen=True)
class Blank:
    """An empty slot inside a ring, which the ring's inputs fill. Numbered from one."""

    number: int


ALL_INPUTS = Blank(0)


@dataclass(frozen=True)
class Group:
    """The slots between a block's arrows. Its value is a new list."""

    items: tuple["Node", ...] = ()


@dataclass(frozen=True)
class Script:
    blocks: tuple["Node", ...] = ()


@dataclass(frozen=True)
class Lambda:
    """A ring as it is written. `kind` is `reporter`, `predicate` or `command`."""

    kind: str
    body: "Node | None"
    parameters: tuple[str, ...]
    blanks: int


@dataclass(frozen=True)
class Builtin:
    selector: str
    inputs: tuple["Node", ...]


@dataclass(frozen=True, eq=False)
class Custom:
    """A use of a custom block. Each use has block variables of its own, so it has an identity."""

    spec: str
    local: bool
    inputs: tuple["Node", ...]


@dataclass(frozen=True)
class Broadcast:
    """`options` are the slots behind its arrow: who receives the message, and with what data."""

    message: "Node"
    options: "Node"
    waits: bool


@dataclass(frozen=True)
class Unknown:
    name: str


Node: TypeAlias = (
    Literal | Variable | Blank | Group | Script | Lambda | Builtin | Custom | Broadcast | Unknown
)
