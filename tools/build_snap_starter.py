"""Write Lite's Snap! starter: `python -m tools.build_snap_starter`, from the project's root."""

from collections.abc import Sequence
from pathlib import Path

from tools.snap_notation import (
    Custom,
    Xml,
    block,
    equals,
    if_,
    item,
    join,
    length,
    letters,
    list_of,
    note,
    option,
    ring,
    script,
    tag,
    var,
)

STARTER = Path(__file__).parent.parent / "src/hotletters/assignments/lite/starter/lite.xml"
YOURS, CHECKS, GAME = "Write these", "Check yourself", "The game"

GAME_OVER = Custom(
    "game over? guess: %'guess' secret: %'secret' score: %'score'", "predicate", "%s %s %n", YOURS
)
MATCHING_SLOTS = Custom(
    """matching "green" slots between guess: %'guess' and secret: %'secret'""", category=YOURS
)
UPDATE_SCORE = Custom(
    "update score based on matched slots: %'matched' and score: %'score'",
    types="%s %n",
    category=YOURS,
)
MY_SCORE = Custom("check my blocks: score", category=CHECKS)
MY_TABLE = Custom("check my blocks: detail table", category=CHECKS)
ROWS = Custom(
    "rows for %'name' %'function' worth %'points' each on %'cases'",
    types="%s %repRing %n %l",
    category=GAME,
)
ASK_SECRET = Custom("a secret from player one", category=GAME)

UNFINISHED = (
    GAME_OVER.define(
        comment="Report true when the guess is the secret, or when the score is zero or less. "
        "Otherwise report false. Capitals do not matter."
    ),
    MATCHING_SLOTS.define(
        comment="Report a text as long as the secret. Where the guess and the secret have the "
        "same letter, it has that letter; everywhere else it has a dash.\n\n"
        "Guess like, secret love: l--e\nGuess to, secret joy: -o-\nGuess soylent, secret joy: -oy"
    ),
    UPDATE_SCORE.define(
        comment="Report the score after a wrong guess: ten less, plus one for each matched slot "
        "that is not a dash.\n\nSlots l--e, score 100: 92"
    ),
)

NO, YES = block.reportBoolean(False), block.reportBoolean(True)
# Each case is the inputs, then the expected value.
RUBRIC = (
    (
        "game over",
        GAME_OVER(None, None, None),
        0.4,
        [
            ("cal", "joy", 15, NO),
            ("cal", "cal", 15, YES),
            ("cal", "joy", -2, YES),
            ("cal", "joy", 0, YES),
            ("cal", "cal", 0, YES),
        ],
    ),
    (
        "matching",
        MATCHING_SLOTS(None, None),
        0.8,
        [
            ("", "joy", "---"),
            ("cal", "joy", "---"),
            ("jay", "joy", "j-y"),
            ("to", "joy", "-o-"),
            ("soylent", "joy", "-oy"),
        ],
    ),
    (
        "update",
        UPDATE_SCORE(None, None),
        0.8,
        [("---", 100, 90), ("-oy", 100, 92), ("-o-", 100, 91), ("-oy", 1, -7), ("---", -47, -57)],
    ),
)


def _rows() -> Xml:
    inputs, expected, actual = var("inputs"), var("expected"), var("actual")
    commas = block.reportCombine(inputs, ring(join(None, ", ", None)))
    earned = block.reportIfElse(equals(actual, expected), var("points"), 0)
    row = list_of(var("name"), commas, expected, actual, var("points"), earned)
    return ROWS.define(
        block.doDeclareVariables(["rows", "inputs", "expected", "actual"]),
        block.doSetVar("rows", list_of()),
        block.doForEach(
            "case",
            var("cases"),
            script(
                block.doSetVar("inputs", item(1, var("case"))),
                block.doSetVar("expected", item(2, var("case"))),
                block.doSetVar("actual", block.evaluate(var("function"), inputs)),
                block.doAddToList(row, var("rows")),
            ),
        ),
        block.doReport(var("rows")),
    )


def _table() -> Xml:
    def add_rows(name: str, use: Xml, points: float, cases: Sequence[Sequence[object]]) -> Xml:
        listed = list_of(*(list_of(list_of(*inputs), wanted) for *inputs, wanted in cases))
        rows = ROWS(name, ring(use), points, listed)
        return block.doSetVar("rows", block.reportConcatenatedLists([var("rows"), rows]))

    tenths = block.reportRound(block.reportVariadicProduct([10, item(6, var("row"))]))
    heading = list_of("block", "inputs", "expected", "actual", "possible", "earned")
    total = list_of("total", "", "", "", 10, block.reportQuotient(var("tenths"), 10))
    return MY_TABLE.define(
        block.doDeclareVariables(["rows", "tenths"]),
        block.doSetVar("rows", list_of()),
        block.doWarp(
            script(
                *(add_rows(*part) for part in RUBRIC),
                block.doForEach("row", var("rows"), script(block.doChangeVar("tenths", tenths))),
            )
        ),
        block.doReport(
            block.reportConcatenatedLists([list_of(heading), var("rows"), list_of(total)])
        ),
        comment="Points are added up as whole tenths, because sums of 0.4 and 0.8 are not exact.",
    )


def _score() -> Xml:
    total = item(option("last"), item(option("last"), MY_TABLE()))
    fraction = block.reportQuotient(
        block.reportRound(block.reportVariadicProduct([10, total])), 100
    )
    return MY_SCORE.define(block.doReport(join('{"score": ', fraction, "}")))


def _ask_secret() -> Xml:
    answer = block.getLastAnswer()
    usable = block.reportVariadicAnd(
        [
            block.reportVariadicGreaterThan([length(answer), 0]),
            block.reportNot(block.reportListContainsItem(letters(answer), "-")),
        ]
    )
    again = "A secret needs a letter, and cannot hold a dash: that marks a miss. Type another."
    return ASK_SECRET.define(
        block.doAsk("Player one: type a secret while player two looks away."),
        block.doUntil(usable, script(block.doAsk(again))),
        block.doReport(answer),
    )


def _game() -> list[Xml]:
    guess, secret, score, matched = map(var, ("guess", "secret", "score", "matched"))
    history = var("history")
    only_heading = block.reportVariadicLessThan(
        [block.reportListAttribute(option("length"), history), 2]
    )
    turn = script(
        block.doAsk(join("Player two: the secret has ", length(secret), " letters. Your guess?")),
        block.doSetVar("guess", block.getLastAnswer()),
        block.doSetVar("matched", MATCHING_SLOTS(guess, secret)),
        if_(
            block.reportNot(equals(guess, secret)),
            block.doSetVar("score", UPDATE_SCORE(matched, score)),
        ),
        block.doInsertInList(list_of(guess, matched, score), 2, history),
    )
    return [
        block.receiveGo(),
        block.doDeclareVariables(["secret", "guess", "matched", "score"]),
        # Emptied in place: given a new list, the watcher would shrink to one row.
        block.doUntil(only_heading, script(block.doDeleteFromList(option("last"), history))),
        block.doSetVar("score", 100),
        block.doSetVar("guess", None),
        block.doSetVar("secret", ASK_SECRET()),
        block.doUntil(GAME_OVER(guess, secret, score), turn),
        block.doIfElse(
            equals(guess, secret),
            script(block.bubble(join("Final score: ", score, "/100"))),
            script(block.bubble(join("Out of points. The secret was ", secret, "."))),
        ),
    ]


def _scripts() -> Xml:
    return tag(
        "scripts",
        note(
            "1. Write these three blocks. Right-click one and choose 'edit...'. Keep their "
            "labels as they are: the grader finds them by label. Click one here to try it.",
            520,
            x=20,
            y=10,
        ),
        tag("script", GAME_OVER("love", "love", 85), x=20, y=75),
        tag("script", MATCHING_SLOTS("like", "love"), x=20, y=105),
        tag("script", UPDATE_SCORE("l--e", 100), x=20, y=135),
        note(
            '2. Click these to check yourself on 15 cases. {"score": 1} is full marks. The grader '
            "also tries other words, longer ones and capitals among them.",
            520,
            x=20,
            y=175,
        ),
        tag("script", MY_SCORE(), x=20, y=240),
        tag("script", MY_TABLE(), x=200, y=240),
        note(
            "3. Click the green flag to play. The game below is finished. To hand in, choose "
            "'Export project...' in the file menu.",
            520,
            x=20,
            y=280,
        ),
        tag("script", *_game(), x=20, y=345),
    )


def project(solution: Sequence[Xml] = UNFINISHED) -> str:
    """The whole project, around the three blocks and any helpers that they use."""
    parts = (tag("costumes", tag("list")), tag("sounds", tag("list")), tag("blocks"))
    parts += (tag("variables"),)
    sprite = tag(
        "sprite", *parts, _scripts(), name="Host", idx=1, x=70, y=-40, heading=90, scale=1,
        rotation=1, draggable="true", costume=0, color="200,70,20,1", pen="tip",
    )  # fmt: skip
    watcher = tag(
        "watcher", var="history", style="normal", x=10, y=10, color="243,118,29", extX=240, extY=250
    )
    stage = tag(
        "stage", *parts, tag("scripts"), tag("sprites", sprite, watcher, select=1), name="Stage",
        width=480, height=360, costume=0, color="255,255,255,1", tempo=60, hyperops="true",
    )  # fmt: skip
    colours = {YOURS: "200,70,20,1", CHECKS: "30,130,80,1", GAME: "90,100,120,1"}
    heading = tag("list", *(tag("item", tag("l", word)) for word in ("guess", "slots", "score")))
    notes = tag("notes", "Lite, a word game for two. Write three blocks to finish it.")
    scene = tag(
        "scene",
        notes,
        tag("palette", *(tag("category", name=k, color=v) for k, v in colours.items())),
        tag("blocks", *solution, _score(), _table(), _rows(), _ask_secret()),
        stage,
        tag("variables", tag("variable", tag("list", tag("item", heading)), name="history")),
        name="lite",
    )
    app = "Snap! 10, https://snap.berkeley.edu"
    whole = tag("project", notes, tag("scenes", scene, select=1), name="lite", app=app, version=2)
    return whole + "\n"


if __name__ == "__main__":
    STARTER.write_text(project(), encoding="utf-8", newline="\n")
