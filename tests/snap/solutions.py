"""Lite, solved in Snap! in many ways, right and wrong. Each is a list of block definitions."""

from tools.build_snap_starter import GAME_OVER, MATCHING_SLOTS, UPDATE_SCORE
from tools.snap_notation import (
    Custom,
    equals,
    if_,
    item,
    join,
    length,
    letters,
    list_of,
    option,
    ring,
    ringed_script,
    script,
    var,
)
from tools.snap_notation import block as b

LABELS = {
    "game_over": "game over? guess: _ secret: _ score: _",
    "matching_slots": 'matching "green" slots between guess: _ and secret: _',
    "update_score": "update score based on matched slots: _ and score: _",
}

guess, secret, score, matched, out, i = map(var, "guess secret score matched out i".split())
report, letter = b.doReport, b.reportLetter
TRUE, FALSE = b.reportBoolean(True), b.reportBoolean(False)
AGREE = equals(letter(i, guess), letter(i, secret))
SPENT = b.reportVariadicLessThanOrEquals([score, 0])
LESS_TEN = b.reportDifference(score, 10)


def plus(*terms):
    return b.reportVariadicSum([*terms])


def count(items):
    return b.reportListAttribute(option("length"), items)


def start(value):
    return b.doDeclareVariables(["out", "i"]), b.doSetVar("out", value)


def extend(piece):
    return b.doSetVar("out", join(out, piece))


def next_slot(test=AGREE):
    return b.doIfElse(test, script(extend(letter(i, secret))), script(extend("-")))


def over(test=SPENT):
    return GAME_OVER.define(report(b.reportVariadicOr([equals(guess, secret), test])))


def slots(first=1, last=length(secret), test=AGREE, initial=None):  # noqa: B008
    loop = b.doFor("i", first, last, script(next_slot(test)))
    return MATCHING_SLOTS.define(*start(initial), loop, report(out))


def update(cost=-10):
    hit = if_(b.reportNot(equals(letter(i, matched), "-")), b.doChangeVar("score", 1))
    loop = b.doFor("i", 1, length(matched), script(hit))
    return UPDATE_SCORE.define(loop, b.doChangeVar("score", cost), report(score))


def while_loops():
    past = lambda word: b.reportVariadicGreaterThan([i, length(word)])  # noqa: E731
    step = b.doChangeVar("i", 1)
    miss = if_(equals(letter(i, matched), "-"), b.doChangeVar("out", -1))
    return [
        GAME_OVER.define(
            b.doIf(
                equals(guess, secret),
                script(report(TRUE)),
                [b.reportVariadicGreaterThan([score, 0]), script(report(FALSE))],
            ),
            report(TRUE),
        ),
        MATCHING_SLOTS.define(
            *start(None),
            b.doSetVar("i", 1),
            b.doWarp(script(b.doUntil(past(secret), script(next_slot(), step)))),
            report(out),
        ),
        UPDATE_SCORE.define(
            *start(length(matched)),
            b.doForever(script(step, if_(past(matched), report(plus(LESS_TEN, out))), miss)),
        ),
    ]


def higher_order():
    spots = b.reportNumbers(1, length(secret))
    slot = ring(b.reportIfElse(AGREE, letter(i, guess), "-"), "i")
    hits = b.reportKeep(
        ring(b.reportVariadicNotEquals([None, "-"]), kind="Predicate"), letters(matched)
    )
    either = ring(b.reportVariadicOr([None, None]))
    return [
        GAME_OVER.define(report(b.reportCombine(list_of(equals(guess, secret), SPENT), either))),
        MATCHING_SLOTS.define(
            report(b.reportCombine(b.reportMap(slot, spots), ring(join(None, None))))
        ),
        UPDATE_SCORE.define(report(plus(score, -10, count(hits)))),
    ]


def recursive():
    rest = Custom("all but first letter of %'word'")
    head = b.reportIfElse(equals(letter(1, guess), letter(1, secret)), letter(1, secret), "-")
    worth = b.reportIfElse(equals(letter(1, matched), "-"), 0, 1)
    return [
        rest.define(report(b.reportJoinWords(b.reportCDR(letters(var("word")))))),
        GAME_OVER.define(report(b.reportIfElse(equals(guess, secret), TRUE, SPENT))),
        MATCHING_SLOTS.define(
            if_(equals(length(secret), 0), report(None)),
            report(join(head, MATCHING_SLOTS(rest(guess), rest(secret)))),
        ),
        UPDATE_SCORE.define(
            if_(equals(matched, None), report(LESS_TEN)),
            report(UPDATE_SCORE(rest(matched), plus(score, worth))),
        ),
    ]


def with_lists():
    spot = b.reportListIndex("-", out)
    blank_out = if_(b.reportNot(equals(item(i, letters(guess)), item(i, out))),
                    b.doReplaceInList(i, out, "-"))  # fmt: skip
    return [
        GAME_OVER.define(
            *start(list_of()),
            b.doAddToList(equals(letters(guess), letters(secret)), out),
            b.doInsertInList(SPENT, 1, out),
            report(b.reportListContainsItem(out, TRUE)),
        ),
        MATCHING_SLOTS.define(
            *start(letters(secret)),
            b.doRepeat(count(out), script(b.doChangeVar("i", 1), blank_out)),
            report(join(out)),
        ),
        UPDATE_SCORE.define(
            *start(letters(matched)),
            b.doUntil(equals(spot, 0), script(b.doDeleteFromList(spot, out))),
            report(plus(LESS_TEN, count(out))),
        ),
    ]


def older_names():
    agree = b.reportEquals(letter(i, guess), letter(i, secret))
    spent = b.reportOr(b.reportLessThan(score, 0), b.reportEquals(score, 0))
    dashes = b.reportDifference(b.reportListLength(b.reportTextSplit(matched, "-")), 1)
    hits = b.reportDifference(b.reportStringSize(matched), dashes)
    return [
        GAME_OVER.define(
            b.doIf(
                b.reportOr(b.reportEquals(guess, secret), spent), script(report(b.reportTrue()))
            ),
            report(b.reportFalse()),
        ),
        slots(last=b.reportStringSize(secret), test=agree),
        UPDATE_SCORE.define(report(b.reportSum(b.reportSum(score, b.reportProduct(-1, 10)), hits))),
    ]


def own_control_blocks():
    each = Custom("for each letter %'c' of %'word' %'action'", "command", "%upvar %s %cs")
    unless = Custom("unless %'test' %'action'", "command", "%boolUE %cs")
    run = b.doRun(var("action"), [])
    visit = b.doForEach("x", letters(var("word")), script(b.doSetVar("c", var("x")), run))
    return [
        each.define(visit),
        unless.define(if_(b.evaluate(var("test"), []), b.doStopThis(option("this block"))), run),
        GAME_OVER.define(unless(SPENT, script(report(equals(guess, secret)))), report(TRUE)),
        MATCHING_SLOTS.define(
            *start(None), each("c", secret, script(b.doChangeVar("i", 1), next_slot())), report(out)
        ),
        UPDATE_SCORE.define(
            each("c", matched, script(
                unless(equals(var("c"), "-"), script(b.doChangeVar("score", 1)))
            )),
            report(LESS_TEN),
        ),
    ]  # fmt: skip


def hyperblocks():
    lower = lambda word: b.reportTextAttribute(option("lower case"), word)  # noqa: E731
    guessed = letter(b.reportNumbers(1, length(secret)), guess)
    pick = ringed_script(
        [if_(equals(var("c"), letter(i, secret)), report(var("c"))), report("-")], "c", "i"
    )
    codes = b.reportMap(ring(b.reportUnicode(None)), letters(matched))
    hits = b.reportMonadic(option("abs"), b.reportMonadic(option("sign"), plus(codes, -45)))
    stages = [ring(b.reportVariadicSum(var("x")), "x"), ring(plus(None, LESS_TEN))]
    return [
        GAME_OVER.define(
            report(
                b.reportNot(
                    b.reportVariadicAnd(
                        [
                            b.reportNot(b.reportVariadicIsIdentical([lower(guess), lower(secret)])),
                            b.reportVariadicGreaterThanOrEquals([score, 1]),
                        ]
                    )
                )
            )
        ),
        MATCHING_SLOTS.define(report(b.reportJoinWords(b.reportMap(pick, guessed)))),
        UPDATE_SCORE.define(report(b.reportPipe(hits, stages))),
    ]


def hard_coded():
    def answers(name, cases, otherwise):
        tests = (if_(equals(name, key), report(value)) for key, value in cases.items())
        return *tests, report(otherwise)

    scores = {"---100": 90, "-oy100": 92, "-o-100": 91, "-oy1": -7}
    return [
        GAME_OVER.define(*answers(join(guess, secret, score), {"caljoy15": FALSE}, TRUE)),
        MATCHING_SLOTS.define(
            *answers(guess, {"jay": "j-y", "to": "-o-", "soylent": "-oy"}, "---")
        ),
        UPDATE_SCORE.define(*answers(join(matched, score), scores, -57)),
    ]


RIGHT = {
    "for loops": [over(), slots(), update()],
    "repeat until, forever and else-if": while_loops(),
    "map, keep and combine": higher_order(),
    "recursion with a helper": recursive(),
    "lists changed in place": with_lists(),
    "older block names": older_names(),
    "own control blocks": own_control_blocks(),
    "hyperblocks and pipe": hyperblocks(),
}
WRONG = {
    "hard-coded": hard_coded(),
    "at most four letters": [
        over(),
        slots(last=b.reportVariadicMin([4, length(secret)])),
        update(),
    ],
    "boundaries": [over(b.reportVariadicLessThan([score, 0])), slots(first=0), update(cost=-9)],
    "walks the guess": [over(), slots(last=length(guess)), update()],
    "starts from the variable's zero": [over(), slots(initial=out), update()],
    "minds capitals": [
        GAME_OVER.define(
            report(b.reportVariadicOr([b.reportVariadicIsIdentical([guess, secret]), SPENT]))
        ),
        slots(test=equals(b.reportUnicode(letter(i, guess)), b.reportUnicode(letter(i, secret)))),
        update(),
    ],
    "wrong types": [
        GAME_OVER.define(report(b.reportIfElse(equals(guess, secret), "true", "false"))),
        MATCHING_SLOTS.define(report(b.reportMap(ring(letter(None, guess)), list_of(1, 2, 3)))),
        UPDATE_SCORE.define(report(b.reportDifference(score, matched))),
    ],
    "errors": [
        GAME_OVER.define(if_(equals(guess, secret), report(TRUE))),
        MATCHING_SLOTS.define(b.doForEach("c", secret, script(extend(var("c")))), report(out)),
        UPDATE_SCORE.define(if_(SPENT, report(var("total"))), report(LESS_TEN)),
    ],
}
SOLUTIONS = RIGHT | WRONG
