import subprocess
import sys
import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hotletters import Heat, Row, leftovers, score
from hotletters.rules.explain import reasons, repeat_notes
from hotletters.rules.knowledge import Knowledge
from hotletters.rules.letters import capitals, fold, letters


def pattern(guess, answer):
    return "".join("-YG"[heat] for heat in Row.of(guess, answer).heats)


def words(count, alphabet="abcñßσя"):
    """`count` words of one length, over few letters so that they often repeat."""
    return st.integers(1, 9).flatmap(
        lambda size: st.tuples(*[st.text(alphabet, min_size=size, max_size=size)] * count)
    )


@pytest.mark.parametrize(
    ("guess", "answer", "tiles", "left"),
    [
        ("speed", "abide", "(s)(p)[e](e)[d]", {"a": 1, "b": 1, "i": 1, "d": 1, "e": 1}),
        ("sheep", "geese", "[s](h){e}[e](p)", {"g": 1, "e": 2, "s": 1}),
        ("geese", "geese", "{g}{e}{e}{s}{e}", {}),
        ("eat", "tea", "[e][a][t]", {"t": 1, "e": 1, "a": 1}),
        ("lilac", "llama", "{l}(i)[l][a](c)", {"l": 1, "a": 2, "m": 1}),
        ("allay", "llama", "[a]{l}[l][a](y)", {"l": 1, "a": 2, "m": 1}),
        ("sassy", "stamp", "{s}[a](s)(s)(y)", {"t": 1, "a": 1, "m": 1, "p": 1}),
        ("", "", "", {}),
    ],
)
def test_examples(guess, answer, tiles, left):
    assert score(guess, answer) == tiles
    found = leftovers(guess, answer)
    assert type(found) is dict
    assert list(found.items()) == list(left.items())
    assert found is not leftovers(guess, answer)


@pytest.mark.parametrize(
    ("guess", "answer", "wanted"),
    [
        ("geese", "those", "---GG"),
        ("added", "dread", "YY-YG"),
        ("balsa", "float", "-YY--"),
        ("SHEEP", "Geese", "Y-GY-"),
        ("straße", "STRAẞE", "GGGGGG"),
        ("İki", "iki", "GGG"),
        (unicodedata.normalize("NFD", "cañón"), "cañón", "GGGGG"),
        ("ön", "on", "-G"),
        ("ΟΔΟΣ", "οδος", "GGGG"),
        ("किताब", "किताब", "GGG"),
    ],
)
def test_pitfalls(guess, answer, wanted):
    assert pattern(guess, answer) == wanted


@pytest.mark.parametrize("function", [score, leftovers])
def test_unequal_lengths_are_both_named(function):
    with pytest.raises(ValueError, match=r"3 letters.*has 5"):
        function("cat", "geese")


@given(words(2))
def test_the_rule(pair):
    guess, answer = map(letters, pair)
    row = Row.of(*pair)
    assert [heat is Heat.FIRE for heat in row.heats] == [
        a == b for a, b in zip(guess, answer, strict=True)
    ]
    assert Counter(letter for letter, heat in row if heat) == Counter(guess) & Counter(answer)
    for wanted in set(guess):
        unplaced = [heat for letter, heat in row if letter == wanted and heat is not Heat.FIRE]
        assert unplaced == sorted(unplaced, reverse=True)
    assert sum(leftovers(*pair).values()) == sum(heat is not Heat.FIRE for heat in row.heats)


@given(words(2, "abéñİßσǆ"))
def test_case_and_composition_change_nothing(pair):
    guess, answer = pair
    shouted = unicodedata.normalize("NFD", capitals(guess))
    assert score(shouted, answer) == score(guess, answer)


@given(st.text())
def test_folding_is_stable_and_keeps_each_letter(text):
    assert letters(fold(text)) == letters(text)


def test_reasons_name_the_spot_that_used_a_letter():
    assert reasons(Row.of("speed", "abide"))[3] == (
        "E in spot 4 is cold: the answer has only one E, and spot 3 used it."
    )
    assert repeat_notes(Row.of("balsa", "float")) == [
        "A in spot 5 is cold: the answer has only one A, and spot 2 used it."
    ]
    assert repeat_notes(Row.of("sheep", "geese")) == []


def test_summary():
    rows = [Row.of("eerie", "geese"), Row.of("sheep", "geese")]
    assert Knowledge.of(rows).summary("egs") == [
        "On fire: E in spot 2, E in spot 3 and E in spot 5.",
        "Warm: S, not in spot 1.",
        "Cold: H, I, P and R.",
        "Not tried: G.",
    ]


def test_the_library_loads_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import hotletters; "
        "loaded = {name.split('.')[0] for name in set(sys.modules) - before}; "
        "print(loaded - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "{'hotletters'}\n"
