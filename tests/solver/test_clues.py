import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hotletters import BadInput, Heat, Row
from hotletters.solver import parse_clues
from hotletters.solver.conflicts import check_rows

SHEEP, THESE, GEESE = (Row.of(guess, "geese") for guess in ("sheep", "these", "geese"))
GRID = ["🟨⬛🟩🟨⬛", "⬛⬛🟩🟩🟩", "🟩🟩🟩🟩🟩"]


@pytest.mark.parametrize(
    "clue",
    [
        "[s](h){e}[e](p)",
        "[S] (H) {E} [E] (P)",
        "Guess 1: [s](h){e}[e](p)",
        "sheep:ybgyb",
        "sheep,yxgyw",
        "sheep yrgy.",
        "sheep: y_gy_",
        "SHEEP=Y-GY-",
        "sheep=y–gy–",
        "sheep=10210",
        "1. sheep 10210",
        "sheep 🟨⬛🟩🟨⬛",
        "sheep🟦⬜🟧🟦⬜",
        "sheep 🟨 ⬛ 🟩 🟨 ⬛",
        "sheep 🟨⬛\ufe0f🟩🟨⬜\ufe0f",
        "sheep :large_yellow_square::black_large_square::large_green_square:"
        ":yellow_square::white_large_square:",
        "sheep 🔶🧊🔥🔶🧊",
        "sheep :large_orange_diamond::ice_cube::fire::large_orange_diamond::ice:",
        "sheep [+](-){*}[+](-)",
        "sheep - 🟨⬛🟩🟨⬛",
        "sheep -> ybgyb",
        "sheep 💛🖤💚💛🤍",
        "sheep 🟡⚫🟢🟡⚪",
        "sheep 🟨◻\ufe0f🟩🟨◼",
        "sheep 🟧⬛🟩🟧⬛",
        "\ufeffsheep:ybgyb\r\n",
    ],
)
def test_every_form_of_one_clue(clue):
    assert parse_clues(clue) == (SHEEP,)
    assert parse_clues(clue.split()) == (SHEEP,)


@pytest.mark.parametrize(
    "header",
    ["Wordle 1,234 3/6*", "Wordle 1.234 3/6", "Wordle 1 234 x/6", "Wordle 🎉 3/6", "Wordle", ""],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_share_with_its_guesses(header, end):
    beside = [f"{row} {word}" for row, word in zip(GRID, ["sheep", "these", "geese"], strict=True)]
    for body in (beside, [*GRID, "sheep these geese"], ["SHEEP", "THESE", "GEESE", *GRID]):
        text = end.join(["Look at this one! 🔥🔥", header, "", *body, "", "so close, wasn't it 🔥"])
        assert parse_clues(text) == (SHEEP, THESE, GEESE)


@pytest.mark.parametrize(
    "words",
    [
        "sheep > these > geese",
        "sheep → these → geese",
        "sheep - these - geese",
        "Words:\u00a0sheep\u00a0these\u00a0geese",
        "My guesses: sheep, these, geese.",
        "[25/12, 08:15] Mum: sheep these geese!",
        ">!SHEEP!< >!THESE!< ||GEESE||",
    ],
)
def test_the_guesses_under_a_share_as_a_chat_has_them(words):
    text = "\n".join(["Wordle 1,234 3/6", *GRID, "Skill 93/99", words])
    assert parse_clues(text) == (SHEEP, THESE, GEESE)


@pytest.mark.parametrize("tiles", [("🧊", "🔶", "🔥"), ("(-)", "[+]", "{*}")])
def test_our_own_share(tiles):
    grid = ["".join(tiles[heat] for heat in row.heats) for row in (SHEEP, THESE, GEESE)]
    share = "\n".join(["Hot Letters 2026-12-25 3/6, hard mode, 2 hints", *grid])
    assert parse_clues([share, "sheep", "these", "geese"]) == (SHEEP, THESE, GEESE)


def test_a_guess_that_looks_like_heats():
    assert parse_clues("wry wry") == (Row("wry", (Heat.COLD, Heat.COLD, Heat.WARM)),)


def test_accents_may_be_typed_either_way():
    assert parse_clues("can\u0303o\u0301n:bbggb") == parse_clues("CAÑÓN=00220")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sheep", "'sheep' has no heats"),
        ("sheep:ybgy", "5 letters but 4 tiles"),
        ("sheep:ybgyq", "'ybgyq' does not spell any"),
        ("sheep:10230", "'10230' is neither"),
        ("10210", "has no guess before it"),
        ("\n".join(GRID), "3 rows of squares.* Give 3 guesses"),
        ("\n".join([*GRID, "sheep these"]), "that it has are 'sheep' and 'these'"),
        ("sheep 🟨🟥🟩🟨🟥", "differ on what 🟥 means"),
        ("\x1b[2J", r"\\x1b"),
        ("a" * 20_001, "limit is 20,000"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(BadInput, match=message):
        parse_clues(text)


@given(st.lists(st.sampled_from([*"gyb-012:= \n(){}[]*+🟩🟨⬛🔥🧊é", "sheep", "3/6", "ab"])))
def test_any_text_is_read_or_refused(pieces):
    try:
        rows = parse_clues("".join(pieces))
    except BadInput:
        return
    assert (
        parse_clues([f"{row.guess}:{''.join(str(int(h)) for h in row.heats)}" for row in rows])
        == rows
    )


@pytest.mark.parametrize(
    ("clues", "message"),
    [
        ("crane:gbbbb moist:bbbbb slump:gbbbb", r"Rows 1 .* and 3 .* conflict: spot 1 cannot"),
        ("crane:ybbbb moist:bbbbb lucky:bbbbb", r"Rows 1 .* and 3 .* conflict: .* no C"),
        ("geese:bbybb", "Row 1 .* is impossible: a warm E cannot come after a cold one"),
        ("crane:ggggy", "Row 1 .* is impossible: no spot is left for the warm E"),
    ],
)
def test_conflicting_rows_are_named(clues, message):
    with pytest.raises(BadInput, match=message):
        check_rows(parse_clues(clues))


_WORD = st.text("abc", min_size=3, max_size=3)


@given(st.lists(st.tuples(_WORD, _WORD), min_size=1, max_size=3))
def test_rows_conflict_just_when_no_letters_could_earn_them(pairs):
    rows = [Row.of(guess, answer) for guess, answer in pairs]
    words = map("".join, itertools.product("abcz", repeat=3))
    if any(all(row.allows(word) for row in rows) for word in words):
        check_rows(rows)
    else:
        with pytest.raises(BadInput):
            check_rows(rows)
