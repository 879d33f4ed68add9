from datetime import date, timedelta
from hashlib import sha256

import pytest

from hotletters.words import daily, english


def days(count, first=date(2026, 12, 25)):
    return [first + timedelta(offset) for offset in range(count)]


@pytest.mark.parametrize("length", english.LENGTHS)
def test_tiers_nest_and_deal_nothing_offensive(length):
    easy, answers = set(english.answers(length, easy=True)), set(english.answers(length))
    assert easy < answers < english.accepted(length)
    assert answers.isdisjoint(english.offensive())
    assert {len(word) for word in english.guesses(length)} == {length}


def test_answers_are_many_and_plain():
    answers = set(english.answers(5))
    assert len(answers) >= 1700
    assert {"queen", "black"} <= answers
    assert answers.isdisjoint({"books", "baked", "doing", "older"})
    assert {"midget", "erotic", "harlot"} <= english.offensive()


@pytest.mark.parametrize("easy", [False, True])
@pytest.mark.parametrize("length", english.LENGTHS)
def test_no_daily_word_repeats_until_the_list_is_used_up(length, easy):
    answers = english.answers(length, easy)
    dealt = [daily.english_word(day, length, easy) for day in days(len(answers))]
    assert sorted(dealt) == list(answers)


def test_the_schedules_are_frozen():
    schedules = sorted(english.DATA.glob("daily-*.txt"))
    words = " ".join(word for path in schedules for word in path.read_text("utf-8").split())
    assert sha256(words.encode()).hexdigest()[:16] == "5bdd626eda8aea00"


def test_dropping_an_answer_moves_no_daily_word(tmp_path, monkeypatch):
    before = [daily.english_word(day) for day in days(50)]
    schedule = "daily-answers-5.txt"
    (tmp_path / schedule).write_bytes((english.DATA / schedule).read_bytes())
    (tmp_path / "answers-5.txt").write_text("\n".join(set(english.answers(5)) - {before[3]}))
    monkeypatch.setattr(english, "DATA", tmp_path)
    monkeypatch.setattr(english, "_read", english._read.__wrapped__)
    monkeypatch.setattr(daily, "_schedule", daily._schedule.__wrapped__)
    assert before[3] not in english.answers(5)
    assert [daily.english_word(day) for day in days(50)] == before


def test_a_short_list_never_runs_out_and_its_order_does_not_matter():
    words = english.answers(5)[:10]
    dealt = [daily.own_word(day, words) for day in days(25)]
    assert set(dealt[:10]) == set(words)
    assert dealt[24] == dealt[4] == daily.own_word(days(25)[24], words[::-1])
