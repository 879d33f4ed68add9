"""Seeded inputs and expressions, for which `recorded.json` holds what Snap! itself reported."""

import hashlib
import json
import random
from pathlib import Path

from tools.snap_notation import Custom, blocks_export, list_of, option, ring, script, var
from tools.snap_notation import block as b

RECORDED = Path(__file__).with_name("recorded.json")
FAILED = {"failed": True}


def fingerprint(*parts):
    """Recorded results belong to exactly the blocks and inputs that Snap! was given."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def lite_inputs(count=60):
    rng = random.Random(4)

    def word(least):
        alphabet = rng.choice(["ab", "abAB", "joyJOY", "éÉßñ", "e10", "a b", "я😀Я"])
        return "".join(rng.choices(alphabet, k=rng.randint(least, rng.choice([3, 6, 14]))))

    inputs = {"game_over": [], "matching_slots": [], "update_score": []}
    for _ in range(count):
        secret, score = word(1), rng.choice([0, 1, -1, 100, rng.randint(-60, 160)])
        near = "".join(rng.choice([c, c, c.swapcase(), "x"]) for c in secret)
        guess = rng.choice([secret, secret.swapcase(), near, near[1:], near + "s", word(0), ""])
        inputs["game_over"].append([guess, secret, score])
        inputs["matching_slots"].append([guess, secret])
        inputs["update_score"].append(["".join(rng.choice([c, "-"]) for c in secret), score])
    return inputs


TYPED = [None, 0, 1, 2, 3, -1, 2.5, -0.5, 10, "007", "1e2", "0x1f", " 3", " ", "12th", "a", "A",
         "Joy", "joy", "a-b--c", "two words", "É", "😀b", "true", "last", "Infinity"]  # fmt: skip
# A word for each slot: v a value, l a list, b a Boolean, r a ring, + two or three values, else
# the options of its menu.
SHAPES = {
    "reportDifference reportQuotient reportModulus reportLetter reportTextSplit reportSum "
    "reportProduct reportEquals reportLessThan reportGreaterThan": "v v",
    "reportVariadicSum reportVariadicProduct reportVariadicMin reportVariadicMax "
    "reportVariadicEquals reportVariadicNotEquals reportVariadicLessThan "
    "reportVariadicGreaterThan reportVariadicLessThanOrEquals "
    "reportVariadicGreaterThanOrEquals reportVariadicIsIdentical reportJoinWords "
    "reportNewList": "+",
    "reportRound reportUnicode reportStringSize": "v",
    "reportAnd reportOr": "b b",
    "reportNot": "b",
    "reportIfElse": "b v v",
    "reportMonadic": "abs,neg,sign,floor,ceiling,sqrt,id v",
    "reportTextAttribute": "length,lower_case,upper_case v",
    "reportTextSplit": "v letter,word,line,tab",
    "reportLetter": "last,last v",
    "reportIsA": "v number,text,Boolean,list",
    "reportListItem reportListIndex reportCONS": "v l",
    "reportListContainsItem": "l v",
    "reportCDR reportListIsEmpty reportListLength": "l",
    "reportListAttribute": "length,size,flatten,reverse,text,columns,Σ l",
    "reportMap reportKeep reportFindFirst": "r l",
    "reportCombine": "l r",
}
CHOICES = [(name, shape) for names, shape in SHAPES.items() for name in names.split()]


def _expression(rng, depth):
    selector, shape = rng.choice(CHOICES)
    return getattr(b, selector)(*(_input(rng, slot, depth - 1) for slot in shape.split()))


def _input(rng, slot, depth):
    nested = depth > 0 and rng.random() < 0.5
    match slot:
        case "r":
            return ring(_blanked(rng))
        case "+":
            return [_input(rng, "v", depth) for _ in range(rng.choice([2, 2, 3]))]
        case "b":
            return _expression(rng, depth) if nested else rng.choice([True, False, None])
        case "l":
            return list_of(*(_input(rng, "v", depth) for _ in range(rng.randint(0, 4))))
        case "v" if nested:
            return _expression(rng, depth)
        case "v" if rng.random() < 0.12:
            return rng.choice([b.reportBoolean(rng.random() < 0.5), _input(rng, "l", depth - 1)])
        case "v":
            return rng.choice(TYPED)
    return option(rng.choice(slot.split(",")).replace("_", " "))


def _blanked(rng):
    """A block with some of its slots left empty, for a ring's inputs to fill."""
    selector, shape = rng.choice(CHOICES)

    def fill(slot):
        if slot == "+":
            return [None, rng.choice([None, *TYPED[:6], "a"])]
        return None if slot in "vlb" and rng.random() < 0.7 else _input(rng, slot, 0)

    return getattr(b, selector)(*map(fill, shape.split()))


def _commands(rng):
    """A short script that changes a list and a counter, and reports both."""
    items, n = var("items"), var("n")

    def index():
        return rng.choice([None, 0, 1, 2, 5, -1, -9, 1.5, option("last")])

    def command():
        value, body = _input(rng, "v", 0), script(b.doAddToList(n, items), b.doChangeVar("n", 1))
        bounds = rng.choices([0, 1, 3, -1, 2.5, None, "a"], k=2)
        return rng.choice([
            b.doAddToList(value, items),
            b.doInsertInList(value, index(), items),
            b.doReplaceInList(index(), items, value),
            b.doDeleteFromList(rng.choice([index(), option("all")]), items),
            b.doSetVar("n", rng.choice(TYPED)),
            b.doChangeVar("n", rng.choice(TYPED[:12])),
            b.doRepeat(bounds[0], body),
            b.doFor("i", *bounds, script(b.doAddToList(var("i"), items))),
            b.doForEach("x", items,
                        script(b.doDeleteFromList(1, items), b.doSetVar("n", var("x")))),
            b.doIf(_input(rng, "b", 1), body, []),
            b.doSetVar("items", b.reportConcatenatedLists([items, b.reportNumbers(*bounds)])),
            b.doSetVar("n", b.reportPower(*rng.choices([0, 2, -2, 3, None, "a"], k=2))),
            b.doSetVar("n", b.reportUnicodeAsLetter(rng.choice([97, 233, -1, 1.5]))),
        ])  # fmt: skip

    opening = b.doDeclareVariables(["items", "n"]), b.doSetVar("items", list_of("b", 2, "A"))
    last = rng.choice([items, items, b.reportListAttribute(option("reverse"), items)])
    return *opening, command(), command(), command(), b.doReport(list_of(n, last))


def expressions(count=1500, seed=7):
    """An export of blocks labelled `case 0`, `case 1` and so on, full of awkward values."""
    rng = random.Random(seed)
    bodies = (
        _commands(rng) if number % 4 == 3 else [b.doReport(_expression(rng, rng.randint(1, 3)))]
        for number in range(count)
    )
    return blocks_export(*(Custom(f"case {n}").define(*body) for n, body in enumerate(bodies)))


def plain(value):
    """A reported value as JSON can hold it."""
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, float) and (value != value or abs(value) == float("inf")):
        return {"number": repr(value)}
    return value
