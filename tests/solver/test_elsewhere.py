"""Games whose answers we do not know, and the words that a player knows."""

import json
import random

import pytest

from hotletters import BadInput, Game, Mode, Row
from hotletters.play.giveaways import Giveaway
from hotletters.solver import Coach, parse_clues, sentences
from hotletters.solver.judge import Judge, Verdict
from hotletters.solver.position import Outcome
from hotletters.words import english
from tests.kernel import needs_kernel
from tests.solver.test_commands import run

AMPLE = 600
OURS, ELSEWHERE = Coach.english(), Coach.elsewhere(5)
DINGO = "crate:bbbbb filos:bgbyb"


@pytest.fixture(params=["kernel", "no kernel"])
def either_way(request):
    if request.param == "no kernel":
        request.getfixturevalue("no_kernel")


@needs_kernel
def test_one_listed_word_is_not_called_certain_while_others_fit():
    told = run("hint", *DINGO.split()).stdout
    assert "BINGO, 1.000 tries expected (proven if the answer is a listed one)" in told
    assert "not listed answers: DINGO" in told
    assert "add --elsewhere" in told
    result = json.loads(run("hint", *DINGO.split(), "--json").stdout)
    assert (result["remaining"], result["candidates"]) == (1, ["bingo"])
    fitting = {w for w in english.guesses(5) if all(r.allows(w) for r in parse_clues(DINGO))}
    assert set(result["also_fit"]) == fitting - {"bingo"} - english.withheld()
    assert result["withheld"] == len(fitting & english.withheld())


@pytest.mark.usefixtures("either_way")
def test_elsewhere_every_accepted_word_has_its_chance():
    hint = ELSEWHERE.hint(parse_clues(DINGO))
    assert [each.word for each in hint.likeliest][:2] == ["bingo", "dingo"]
    assert sum(each.chance for each in hint.likeliest) + hint.withheld_chance == pytest.approx(1)
    assert hint.familiar.expected_guesses > 1.3
    assert (hint.elsewhere, hint.widened, hint.also_fit) == (True, False, ())
    lines = "\n".join(sentences.hint_lines(hint))
    assert f"Likeliest: BINGO {hint.likeliest[0].chance:.0%}, DINGO" in lines
    assert "The figures assume" in lines


def test_a_word_that_is_never_dealt_still_counts_and_is_shown():
    assert OURS.hint(parse_clues("crate:bbbyb moist:ygybg")).suggestions[0].word == "vomit"
    told = run("review", "vomit", "crate", "moist", "vomit", "--seconds", 0.3).stdout
    assert "It left 1 word: VOMIT." in told
    assert "*" not in told


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("coach", [OURS, ELSEWHERE])
@pytest.mark.parametrize("clues", ["tipsy:bgggg", "crate:ggbbb", "winch:gggbb", "shift:gggby"])
def test_a_withheld_word_counts_and_is_never_named(coach, clues):
    rows = parse_clues(clues)
    hint = coach.hint(rows, count=10, seconds=0.3)
    withheld = [word for word in english.withheld() if len(word) == 5]
    assert hint.withheld == sum(map(rows[0].allows, withheld))
    said = f"{hint} {sentences.hint_lines(hint, shown=999)}".lower()
    assert not [word for word in withheld if f"'{word}'" in said or f" {word}," in said]
    if hint.widened or hint.elsewhere:
        assert hint.remaining == len(hint.candidates) + hint.withheld


def test_the_coach_says_when_the_answer_is_probably_one_that_it_does_not_show():
    hint = ELSEWHERE.hint(
        [Row.of(word, "mammy") for word in "trace solid bingo happy jazzy".split()]
    )
    assert hint.withheld_chance > 0.9 > hint.likeliest[0].chance
    assert "The chance that the answer is not shown is 9" in sentences.withheld_sentence(hint)


def test_clues_that_fit_only_a_slur_get_no_guess():
    hint = OURS.hint([Row.of(word, "gypsy") for word in ("tipsy", "gyres")])
    assert (hint.remaining, hint.withheld, hint.candidates, hint.suggestions) == (1, 1, (), ())
    assert "does not show it" in sentences.hint_lines(hint)[1]


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("coach", [OURS, ELSEWHERE])
def test_a_familiar_word_is_always_offered(coach):
    for clues in ("", "crate:bybbb", "crate:bbbbb", "salet:bbbbb"):
        hint = coach.hint(parse_clues(clues), seconds=0.2)
        best, familiar = hint.suggestions[0], hint.familiar
        assert familiar.word in english.familiar(5)
        if best.proven and familiar.proven:
            assert abs(familiar.expected_guesses - best.expected_guesses) < 0.1
        assert bool(sentences.familiar_sentence(hint)) == (best.word != familiar.word)


@needs_kernel
def test_the_familiar_word_is_the_best_of_them_and_its_cost_is_said():
    hint = OURS.hint(parse_clues("crate:bybbb"), seconds=AMPLE, count=40)
    wanted = next(each for each in hint.suggestions if each.word in english.familiar(5))
    assert hint.familiar == wanted != hint.suggestions[0]
    more = wanted.expected_guesses - hint.suggestions[0].expected_guesses
    assert (
        f"{wanted.word.upper()}, which costs {more:.3f} tries more"
        in sentences.familiar_sentence(hint)
    )


@needs_kernel
def test_a_hopeful_estimate_of_the_familiar_word_displaces_no_proof(monkeypatch):
    rows, search = parse_clues("crate:bybbb"), Judge.best
    wanted = OURS.hint(rows, seconds=AMPLE, count=1).suggestions

    def best(judge, count, budget, among=None):
        if among is None:
            return search(judge, count, budget)
        return [Verdict("lorry", Outcome(0, 1), False)]

    monkeypatch.setattr(Judge, "best", best)
    hint = OURS.hint(rows, seconds=AMPLE, count=1)
    assert hint.suggestions == wanted
    assert (hint.familiar.expected_guesses, hint.familiar.proven) == (
        wanted[0].expected_guesses,
        False,
    )


def test_easy_games_and_a_teachers_list_get_only_familiar_words(tmp_path):
    own = english.answers(5)[::20]
    (tmp_path / "list").write_text("\n".join(own))
    for lists in (["--easy"], ["--answers", tmp_path / "list"]):
        for clues in ([], ["crate:bbbbb"]):
            result = json.loads(run("hint", *clues, *lists, "--json", "--count", 9).stdout)
            assert {each["word"] for each in result["suggestions"]} <= english.familiar(5)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("answer", ["dingo", "vomit", "filos"])
def test_following_the_familiar_word_plays_a_legal_game(mode, answer):
    game = Game(answer, 9, mode)
    while not game.over:
        hint = ELSEWHERE.hint(game.rows, mode=mode, tries=9, seconds=0.1)
        assert answer in hint.candidates
        game = game.play(hint.familiar.word, english.accepted(5))
    assert game.won


@pytest.mark.parametrize("seconds", [0, 0.002, 0.01])
def test_on_the_last_try_even_an_estimate_honours_a_given_letter(seconds):
    for answer in random.Random(0).sample(english.answers(5), 8):
        fact = Giveaway(answer[2])
        hint = OURS.hint([Row.of("fuzzy", answer)], tries=2, seconds=seconds, facts=[fact])
        assert all(map(fact.allows, hint.candidates))
        assert {each.word for each in (*hint.suggestions, hint.familiar)} <= set(hint.candidates)


def test_elsewhere_has_no_lists_to_choose_or_to_solve():
    result = run("hint", "--elsewhere", "--easy")
    assert (result.exit_code, "does not go with --easy" in result.stderr) == (2, True)
    with pytest.raises(BadInput, match="needs a list of the answers"):
        ELSEWHERE.solve()
