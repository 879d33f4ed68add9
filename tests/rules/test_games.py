from dataclasses import FrozenInstanceError

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hotletters import (
    BadInput,
    Game,
    GuessRefused,
    Heat,
    LiteGame,
    Mode,
    Row,
    game_over,
    matching_slots,
    update_score,
)
from hotletters.rules.modes import broken_rule

word = st.text("abc", min_size=4, max_size=4)


def test_a_move_makes_a_new_game():
    first = Game("geese")
    assert first.play(" SHEEP ").guesses == ("sheep",)
    assert first.guesses == ()
    with pytest.raises(FrozenInstanceError):
        first.answer = "other"


def test_results():
    assert Game("geese").play("sheep").result is None
    assert Game("geese", guesses=["sheep", "these", "geese"]).result == "3/6"
    lost = Game("geese", guesses=["sheep"] * 6)
    assert lost.result == "X/6"
    with pytest.raises(GuessRefused, match="over"):
        lost.play("geese")


def test_a_key_shows_its_hottest_tile():
    assert Game("apple").play("panda").keyboard["a"] is Heat.WARM
    assert Game("abbey").play("about").play("crane").keyboard["a"] is Heat.FIRE


@pytest.mark.parametrize(
    ("mode", "answer", "first", "second", "reason"),
    [
        ("hard", "cynic", "cecum", "candy", "Hard mode: the guess needs two Cs."),
        ("hard", "cynic", "cecum", "acock", "Hard mode: spot 1 must be C."),
        ("hard", "geese", "stamp", "eerie", "Hard mode: the guess needs the letter S."),
        ("strict", "geese", "stamp", "sense", "Strict mode: S cannot be in spot 1."),
        ("strict", "geese", "stamp", "these", "Strict mode: the answer has no T."),
        ("normal", "geese", "stamp", "goose!", "'goose!' is not a word. Use letters only."),
        ("normal", "geese", "stamp", "egg", "'egg' has 3 letters. The answer has 5."),
    ],
)
def test_a_refusal_names_the_rule(mode, answer, first, second, reason):
    with pytest.raises(GuessRefused) as refusal:
        Game(answer, mode=mode).play(first).play(second)
    assert str(refusal.value) == reason


def test_hard_mode_allows_cold_letters_and_a_warm_one_where_it_was():
    assert Game("geese", mode=Mode.HARD).play("stamp").play("stamp").tries_left == 4


def test_a_cold_duplicate_does_not_rule_its_letter_out():
    row = Row("limit", (0, 1, 0, 0, 2))
    assert row.allows("input")
    assert not row.allows("unfit")


@given(word, st.lists(word, max_size=3), word)
def test_strict_mode_allows_exactly_the_possible_answers(answer, earlier, guess):
    rows = [Row.of(word, answer) for word in earlier]
    possible = all(row.allows(guess) for row in rows)
    assert (broken_rule(guess, rows, Mode.STRICT) is None) == possible
    if possible:
        assert broken_rule(guess, rows, Mode.HARD) is None


def test_lite_example():
    game = LiteGame("love").play("like").play("LOSE").play("Love")
    assert [(turn.slots, turn.score) for turn in game.history] == [
        ("l--e", 92),
        ("lo-e", 85),
        ("love", 85),
    ]
    assert game.won


def test_lite_functions():
    assert [game_over("cal", "joy", score) for score in (1, 0, -2)] == [False, True, True]
    assert game_over("CAL", "cal", 15)
    guesses = ("", "jay", "to", "soylent")
    assert [matching_slots(guess, "joy") for guess in guesses] == ["---", "j-y", "-o-", "-oy"]
    assert update_score("-oy", 1) == -7


def test_a_longer_guess_that_fills_every_slot_is_still_wrong():
    game = LiteGame("love").play("lovely")
    assert (game.history[0].slots, game.score, game.over) == ("love", 94, False)


def test_a_long_secret_lets_the_score_pass_100():
    assert LiteGame("abcdefghijklm").play("abcdefghijkl").score == 102


def test_a_dash_follows_the_table_but_is_no_secret():
    assert update_score(matching_slots("a-b", "a-b"), 100) == 92
    with pytest.raises(BadInput, match="marks a missed slot"):
        LiteGame("a-b")


def test_lite_is_lost_at_zero():
    game = LiteGame("love", ["x"] * 9)
    assert not game.over
    assert (game.play("x").over, game.play("x").won) == (True, False)


@given(st.text("abAB "), st.text("abAB "), st.integers(-50, 150))
def test_lite_pays_one_point_for_each_agreeing_slot(guess, secret, score):
    slots = matching_slots(guess, secret)
    agreeing = sum(a == b for a, b in zip(guess.lower(), secret.lower(), strict=False))
    assert len(slots) == len(secret)
    assert update_score(slots, score) == score - 10 + agreeing
