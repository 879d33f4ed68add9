"""Seeded uses of the blocks that regroup lists, pause and broadcast, for `recorded.json`."""

import random

from tools.snap_notation import Custom, blocks_export, list_of, option, var
from tools.snap_notation import block as b

ITEMS = [None, 0, 1, 2, "02", 2.5, "a", "A", "b", "-", "É", "😀"]
TEXTS = ["", "a", "A", "-", "joy", "enJOY", "😀joy", "1", "j-y"]


def _list(rng, depth=1):
    def item():
        if depth and rng.random() < 0.15:
            return _list(rng, depth - 1)
        return b.reportVariadicSum([1, 1]) if rng.random() < 0.1 else rng.choice(ITEMS)

    return list_of(*(item() for _ in range(rng.randint(0, 5))))


def _body(rng):
    attribute = option(rng.choice(["uniques", "distribution", "rank", "dimensions", "lines"]))
    sizes = rng.choices([None, 0, 1, 2, 3, 5], k=rng.randint(0, 3))
    value = rng.choice([
        b.reportListAttribute(attribute, _list(rng)),
        b.reportListAttribute(attribute, _list(rng)),
        b.reportReshape(rng.choice([_list(rng), rng.choice(ITEMS)]), sizes),
        b.reportCrossproduct([_list(rng) for _ in range(rng.randint(0, 3))]),
        b.reportApplyExtension("txt_indexof(sub, txt)", rng.choices(TEXTS, k=2)),
        b.reportApplyExtension("txt_lowercase(txt)", [rng.choice(TEXTS)]),
        b.reportGlobalFlag(option("case sensitivity")),
    ])  # fmt: skip
    aside = rng.choice([
        b.doWaitUntil(b.reportBoolean(True)),
        b.doBroadcast("unheard", []),
        b.doBroadcastAndWait("unheard", []),
        b.doSetGlobalFlag(option("case sensitivity"), False),
        b.doResetTimer(),
        b.forward(1),
    ])  # fmt: skip
    return b.doDeclareVariables(["x"]), b.doSetVar("x", value), aside, b.doReport(var("x"))


def regrouping(count=400, seed=11):
    """An export of blocks labelled `case 0`, `case 1` and so on."""
    rng = random.Random(seed)
    return blocks_export(*(Custom(f"case {n}").define(*_body(rng)) for n in range(count)))
