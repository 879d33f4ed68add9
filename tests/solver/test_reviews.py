import random

import pytest

from hotletters import Game, GuessRefused, Mode
from hotletters.solver import Coach, review_sentences
from hotletters.words import english
from tests.kernel import needs_kernel
from tests.solver.brute import BruteForce, random_lists

AMPLE = 600
IGHT = "fight light might night".split()


def random_game(brute, chance, tries):
    game = Game(chance.choice(brute.answers), tries, brute.mode)
    while not game.over:
        try:
            game = game.play(chance.choice(brute.words))
        except GuessRefused:
            continue
    return game


@pytest.mark.parametrize("mode", Mode)
@needs_kernel
def test_every_figure_equals_brute_force(mode):
    for seed in range(30):
        answers, guesses = random_lists(seed)
        brute = BruteForce(answers, guesses, mode)
        game = random_game(brute, random.Random(seed), 2 + seed % 4)
        review = Coach(answers, guesses).review(game, seconds=AMPLE, threads=1)
        left, legal = brute.answers, brute.words
        for tries, move in zip(range(game.tries, 0, -1), review.moves, strict=False):
            outcomes = {word: brute.outcome(word, left, legal, tries) for word in legal}
            best, played, size = min(outcomes.values()), outcomes[move.row.guess], len(left)
            left = tuple(filter(move.row.allows, left))
            ahead = 0 if move.row.won else brute.after(move.row, left, legal, tries - 1)[1]
            legal = brute.legal(legal, move.row)
            assert (move.before, move.after, move.proven) == (size, len(left), True)
            assert outcomes[move.best] == best
            assert move.lost == pytest.approx(max(0, played[1] - best[1]) / size)
            assert move.luck == pytest.approx(played[1] / size - 1 - ahead / len(left))
            assert move.risky == (played[0] > 0 == best[0])
            assert move.chance_lost == pytest.approx((played[0] - best[0]) / size)
        assert len(review.moves) == len(game.guesses)


@needs_kernel
def test_skill_and_luck_account_for_the_whole_score():
    coach, game = Coach.english(), Game("those", guesses=("crane", "slope", "those"))
    review = coach.review(game, seconds=AMPLE)
    expected = coach.hint().suggestions[0].expected_guesses
    assert review.proven
    assert expected + review.lost - review.luck == pytest.approx(3)


@needs_kernel
def test_a_lucky_gamble_is_told_apart_from_skill():
    review = Coach(IGHT, ["flame"]).review(Game("might", 2, guesses=("might",)))
    (move,) = review.moves
    assert (move.best, move.risky, move.luck) == ("flame", True, 1.25)
    assert review_sentences.move_figures(move) == (
        "4 words before, solved. It gave up a certain win and lost 0.25 tries; FLAME was best. "
        "Good luck saved 1.25."
    )
    assert review_sentences.summary_lines(review) == [
        "Skill: 0.25 tries lost against the best moves. Luck: 1.25 tries saved."
    ]


@pytest.mark.parametrize("kernel", [True, False])
@needs_kernel
def test_an_unlisted_guess_is_judged_but_never_named_best(kernel, request):
    if not kernel:
        request.getfixturevalue("no_kernel")
    first, second = Coach(IGHT).review(Game("night", guesses=("flmzz", "night"))).moves
    assert (first.best in IGHT, first.lost, first.after, first.proven) == (True, 0, 1, kernel)
    assert (second.best, second.lost, second.luck) == ("night", 0, 0)


@pytest.mark.parametrize("kernel", [True, False])
def test_an_offensive_answer_is_not_named_as_the_move_that_was_missed(kernel, request):
    if not kernel:
        request.getfixturevalue("no_kernel")
    for answer in sorted(word for word in english.withheld() if len(word) == 4)[::40]:
        near = answer[:3] + "q", "q" + answer[1:], "mope"
        review = Coach.english(4).review(Game(answer, 3, guesses=near), seconds=0.1)
        assert review.widened
        assert english.withheld().isdisjoint(move.best for move in review.moves)


@pytest.mark.usefixtures("no_kernel")
def test_an_estimate_sees_a_gamble_that_costs_no_tries():
    (move,) = Coach(IGHT[:3], ["flame"]).review(Game("might", 2, guesses=("might",))).moves
    assert (move.lost, move.risky, move.chance_lost) == (0, False, pytest.approx(1 / 3))
    assert "by 33.3 percentage points; FLAME was best" in review_sentences.move_figures(move)


def test_an_unlisted_answer_widens_the_review():
    review = Coach(IGHT, ["bight"]).review(Game("wight", guesses=("light", "wight")))
    assert (review.widened, review.moves[0].before) == (True, 6)


def test_a_game_may_be_unfinished_or_unstarted():
    assert Coach(IGHT).review(Game("night")).moves == ()
    (move,) = Coach(IGHT).review(Game("night", guesses=("light",))).moves
    assert (move.after, move.lost, move.luck) == (3, 0, -0.5)


def test_with_no_time_a_review_is_marked_as_an_estimate():
    review = Coach.english().review(Game("those", guesses=("xylyl", "those")), seconds=0)
    assert not review.proven
    assert 0.3 < review.moves[0].lost < 1
    assert "(An estimate.)" in review_sentences.move_figures(review.moves[0])


@needs_kernel
def test_a_shipped_second_move_is_what_a_search_finds():
    coach, game = Coach.english(5), Game("might", guesses=("queue", "crane", "might"))
    move = coach.review(game, seconds=0).moves[1]
    found = coach.hint(game.rows[:1], seconds=600, count=1)
    assert (move.before > 400, found.suggestions[0].proven) == (True, True)
    assert (move.best, move.familiar) == (found.suggestions[0].word, found.familiar.word)
