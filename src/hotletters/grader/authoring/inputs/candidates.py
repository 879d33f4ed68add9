"""Cases that could be tried on one function, class or program."""

import ast
import builtins
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from hotletters.grader.authoring.inputs.clues import Clues, clues_in
from hotletters.grader.authoring.inputs.drawing import CannotMake, Drawing
from hotletters.grader.authoring.inputs.lines import file_like, typed_like
from hotletters.grader.authoring.inputs.outline import Outline, doctests, parameters, script
from hotletters.grader.authoring.inputs.sequences import Sequences
from hotletters.grader.authoring.inputs.signatures import Signature, calls_in
from hotletters.grader.authoring.inputs.values import Call, Code, spell

_HUGE = 1_000_000
_VARIED_FILES = (".txt", ".csv", ".tsv")


class Example(NamedTuple):
    """A case as a teacher writes it. A program has no `steps`."""

    steps: tuple[str, ...] = ()
    typed: tuple[str, ...] = ()
    files: tuple[tuple[str, str], ...] = ()
    random: tuple[Any, ...] = ()
    arguments: tuple[str, ...] = ()
    """The words on a program's command line."""

    @property
    def written(self) -> str | list[str] | dict[str, Any]:
        """As `assignment.toml` and `cases.py` hold it."""
        table = {key: list(value) for key, value in self._asdict().items() if value}
        if table.keys() == {"steps"}:
            return "\n".join(self.steps)
        if table.keys() <= {"typed"}:
            return list(self.typed)
        return table | ({"files": dict(self.files)} if self.files else {})


class Candidate(NamedTuple):
    example: Example
    is_edge: bool
    """Whether some value in it is zero, negative or empty."""


@dataclass
class Maker:
    """Makes cases for the task `name`, like the `seeds`, the docstrings' and the model `tests`."""

    name: str
    file: str
    outline: Outline
    seeds: Sequence[Example]
    tests: str
    given: Mapping[str, bytes]

    @cached_property
    def code(self) -> ast.AST:
        tree = self.outline.trees[self.file]
        if self.name == self.file:
            return script(tree)
        own = (node for node in reversed(tree.body) if getattr(node, "name", "") == self.name)
        return next(own, self.outline.assigned.get(self.name, ast.Pass()))

    @cached_property
    def clues(self) -> Clues:
        return clues_in(self.code, self.outline)

    @cached_property
    def signature(self) -> Signature | None:
        if not isinstance(self.code, ast.FunctionDef):
            return self.sequences.constructor if self.sequences else None
        calls = [call for call in self._calls if call.name == self.name]
        return Signature(self.name, parameters(self.code), calls, self.outline, self.clues)

    @cached_property
    def sequences(self) -> Sequences | None:
        if not isinstance(self.code, ast.ClassDef):
            return None
        return Sequences(self.name, self._calls, "\n".join(self._usage), self.outline, self.clues)

    def candidates(self, count: int) -> Iterator[Candidate]:
        """At most `count` different ones. Every fourth try may have edge values."""
        random, found = Random(self.name), {repr(seed) for seed in self.seeds}
        data_files = tuple(name for name in self.given if not name.endswith(".py"))
        for attempt in range(count):
            drawing = Drawing(random, self.clues, self.outline, attempt % 4 == 3, data_files)
            with suppress(CannotMake):
                example = self._example(drawing)
                key = repr(example) + str(attempt) * self.draws
                if key not in found:
                    found.add(key)
                    yield Candidate(example, drawing.made_edge)

    def at_limits(self, example: Example) -> Iterator[Example]:
        """A call again, with one number moved onto or beside a limit that the solution has."""
        if self.sequences or not self.signature:
            return
        call = calls_in(ast.parse(example.steps[0]))[0]
        limits = [each for each in self.clues.edges(has_examples=True) if each > 1]
        for place, given in enumerate(call.arguments):
            if type(given) is int or type(given) is float:
                for value in (limit + step for limit in limits for step in (0, -1, 1)):
                    moved = [*call.arguments]
                    moved[place] = type(given)(value)
                    yield example._replace(steps=(spell(Call(call.name, moved, call.keywords)),))

    @cached_property
    def draws(self) -> bool:
        """Whether the code uses `random`."""
        drawing = {"randint", "randrange", "choice", "choices", "sample", "shuffle", "uniform"}
        return bool(self.clues.calls & {*drawing, "random"})

    @property
    def returns_none(self) -> bool:
        """Whether `None` is a result that the code or its words provide for."""
        hint = getattr(self.code, "returns", None)
        returns = [node.value for node in ast.walk(self.code) if isinstance(node, ast.Return)]
        written = " ".join(ast.unparse(each) if each else "None" for each in returns)
        said = f"{written} {ast.unparse(hint) if hint else ''} {self.clues.notes}"
        return not returns or bool(re.search(r"(?i)\b(none|optional|get)\b", said))

    def _example(self, drawing: Drawing) -> Example:
        if self.sequences:
            steps = self.sequences.steps(drawing)
        elif self.signature:
            steps = [spell(self.signature.call(drawing))]
        elif self.name == self.file:
            steps = []
        else:
            raise CannotMake(self.name)
        samples = [seed.typed for seed in self.seeds if seed.typed]
        typed = typed_like(samples, drawing) if samples else []
        words = drawing.random.choice([seed.arguments for seed in self.seeds] or [()])
        files = self._files("\n".join([*steps, *typed, *words]), drawing)
        return Example(tuple(steps), tuple(typed), files, arguments=words)

    def _files(self, text: str, drawing: Drawing) -> tuple[tuple[str, str], ...]:
        """Other contents for the data files that the case or the code names."""
        return tuple(
            (name, file_like(name, contents, drawing))
            for name, contents in self._data.items()
            if name in text or name in self._texts_in_code
        )

    @cached_property
    def _data(self) -> dict[str, str]:
        texts = {name: data.decode("utf-8", "replace") for name, data in self.given.items()}
        texts |= {name: text for seed in self.seeds for name, text in seed.files}
        return {name: text for name, text in texts.items() if name.endswith(_VARIED_FILES)}

    @cached_property
    def _texts_in_code(self) -> list[object]:
        nodes = self.outline.nodes(self.code)
        return [node.value for node in nodes if isinstance(node, ast.Constant)]

    @cached_property
    def _usage(self) -> list[str]:
        """Pieces of Python that put the solution to use."""
        tree = self.outline.trees[self.file]
        documented = ("".join(each.source for each in doctests(node)) for node in ast.walk(tree))
        seeded = ("\n".join(seed.steps) for seed in self.seeds)
        return [*seeded, *documented, self.tests, ast.unparse(script(tree))]

    @cached_property
    def _calls(self) -> list[Call]:
        calls = (call for text in self._usage if text for call in calls_in(ast.parse(text)))
        found = list({spell(call): call for call in calls if self._is_spelled_out(call)}.values())
        # Plain correct work may count up to its argument, where the solution has a short cut.
        has_small = {call.name for call in found if not _has_huge_number(call)}
        return [call for call in found if call.name not in has_small or not _has_huge_number(call)]

    def _is_spelled_out(self, value: object) -> bool:
        """Whether it needs no variable of the code that it was found in."""
        match value:
            case Code(text):
                nodes = list(ast.walk(ast.parse(text)))
                names = (node.id for node in nodes if isinstance(node, ast.Name))
                bound = [node.arg for node in nodes if isinstance(node, ast.arg)]
                known = (*self.outline.definitions, *bound, *dir(builtins), "Fraction")
                return all(name in known or name.isupper() for name in names)
            case Call(_, arguments, keywords):
                return self._is_spelled_out([*arguments, *keywords.values()])
            case list() | tuple():
                return all(map(self._is_spelled_out, value))
        return True


def _has_huge_number(call: Call) -> bool:
    values = (*call.arguments, *call.keywords.values())
    return any(isinstance(value, int) and abs(value) > _HUGE for value in values)
