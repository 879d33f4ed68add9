"""Making up typed lines and data files that are like a teacher's samples."""

import re
from collections.abc import Sequence

from hotletters.grader.authoring.inputs.drawing import FILE_NAME, Drawing
from hotletters.grader.authoring.inputs.numbers import TYPED
from hotletters.grader.authoring.inputs.shapes import Shape
from hotletters.grader.authoring.inputs.texts import Texts

_MOST_ROWS = 6


def typed_like(samples: Sequence[Sequence[str]], drawing: Drawing) -> list[str]:
    """Lines to type. There are more than a program may read, so cut them to what it does."""
    random = drawing.random
    sample = list(random.choice(samples))
    lines = []
    for place, line in enumerate(sample):
        alike = [line, *(each[place] for each in samples if place < len(each))]
        ends_a_loop = len(sample) > 2 and place == len(sample) - 1
        kept = random.random() < (0.8 if ends_a_loop else 0.25 if len(sample) > 1 else 0)
        lines.append(line if kept else _line(alike, drawing))
    if len(lines) > 1 and drawing.clues.reads_in_a_loop:
        for _ in range(random.randint(0, 2)):
            spot = random.randrange(len(lines))
            if random.random() < 0.6:
                lines.insert(spot, _line([random.choice(sample[:-1])], drawing))
            elif len(lines) > 1 and spot < len(lines) - 1:
                del lines[spot]
    spare = [_line([line], drawing) for line in random.choices(sample, k=6)] if sample else []
    return [*lines, *spare, *sample]


def _line(examples: list[str], drawing: Drawing) -> str:
    clues, first = drawing.clues, examples[0]
    if not first.strip() or FILE_NAME.fullmatch(first):
        return first
    if clues.reads_in_a_loop and first in clues.wholes:  # what else a menu does is often chance
        return drawing.random.choice([first, *clues.wholes])
    converts = bool(clues.calls & {"int", "float"}) and first not in clues.wholes
    if converts and all(re.fullmatch(r"-?\d{1,12}", each) for each in examples):
        return str(drawing.value(Shape("int", seen=tuple(map(int, examples))), TYPED))
    if converts and all(re.fullmatch(r"-?\d{1,12}(\.\d+)?", each) for each in examples):
        return str(drawing.value(Shape("float", seen=tuple(map(float, examples))), TYPED))
    return str(drawing.value(Shape("str", seen=tuple(examples)), TYPED))


def file_like(name: str, text: str, drawing: Drawing) -> str:
    """A short file with some of this one's lines, changed. A table keeps its heading."""
    random, lines = drawing.random, text.splitlines()
    has_heading = name.endswith((".csv", ".tsv")) and not re.search(r"\d", "".join(lines[:1]))
    heading, rows = (lines[:1], lines[1:]) if has_heading else ([], lines)
    if not rows:
        return text
    texts = Texts(random, drawing.clues, [])
    chosen = random.choices(rows, k=random.randint(1, _MOST_ROWS))
    varied = [
        texts.varied(row, keep_length=True) if random.random() < 0.6 else row for row in chosen
    ]
    return "".join(f"{line}\n" for line in (*heading, *varied))
