"""The C kernel against the rules and a brute force. CI also runs this under sanitizers."""

import math
import random
import time
from array import array

import pytest

from hotletters import Mode, Row
from hotletters.rules.letters import spell
from hotletters.solver.exact import Resources, Search
from hotletters.solver.lists import Lists
from hotletters.solver.position import word_of
from hotletters.words import english
from tests.kernel import LEFT_OUT
from tests.solver.brute import (
    BruteForce,
    check_tree,
    groups,
    random_lists,
    random_words,
    weighted_search_errors,
)

_kernel = pytest.importorskip("hotletters.solver._kernel", reason=LEFT_OUT)

NEVER = math.inf
PATHS = _kernel.vector_paths()
LATIN = "abcdefghijklmnopqrstuvwxyz"
HANGUL = [chr(0xAC00 + index) for index in range(700)]
WITH_MARKS = ["क", "कि", "की", "कु", "म", "मा"]


def search_of(answers, guesses, mode=Mode.NORMAL, tries=6, **resources):
    position = Lists(answers, guesses).position((), mode, tries)
    return Search(position, Resources(**{"threads": 1, **resources}))


def sample(length, answers, guesses, seed=0):
    chance = random.Random(seed)
    return (
        sorted(chance.sample(english.answers(length), answers)),
        chance.sample(english.guesses(length), guesses),
    )


def test_the_portable_path_is_always_there():
    assert PATHS[-1] == "portable"


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("length", range(1, 9))
@pytest.mark.parametrize("alphabet", ["ab", "abcd", LATIN, HANGUL, WITH_MARKS], ids=len)
def test_patterns_are_those_of_the_rules(path, length, alphabet):
    words = random_words(random.Random(length), 70, length, alphabet)
    position = Lists(words, ()).position((), Mode.NORMAL, 6)
    search = Search(position, Resources(vector_path=path))
    for guess in words[:12]:
        rows = [Row.of(guess, spell(answer)) for answer in position.candidates]
        wanted = [sum(heat * 3**spot for spot, heat in enumerate(row.heats)) for row in rows]
        assert search.patterns(word_of(guess)) == wanted


def check_against_brute_force(answers, guesses, mode, tries, **resources):
    wanted = BruteForce(answers, guesses, mode).first_words(tries)
    useful = {w: wanted[w] for w in wanted if w in answers or len(groups(w, answers)) > 1}
    winning = sorted(outcome for outcome in useful.values() if not outcome[0])
    search = search_of(answers, guesses, mode, tries, **resources)
    for may_miss, outcomes in ((False, winning), (True, sorted(useful.values()))):
        found, finished = search.rank(3, NEVER, may_miss=may_miss)
        assert finished
        assert list(found.values()) == outcomes[:3]
        assert all(wanted[word] == outcome for word, outcome in found.items())
    for word in list(wanted)[:8]:
        search = search_of(answers, guesses, mode, tries, **resources)
        assert search.outcome(word, NEVER) == wanted[word]
        paths = search.paths(word, NEVER)
        if wanted[word][0]:
            assert paths == []
        else:
            assert sum(map(len, paths)) == wanted[word][1]
            check_tree(paths, answers, guesses, mode, tries)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("tries", [1, 2, 3, 4, 6, 20])
def test_search_equals_brute_force_on_small_lists(mode, tries):
    for seed in range(100 * tries, 100 * tries + 25):
        answers, guesses = random_lists(seed)
        check_against_brute_force(
            answers, guesses, mode, tries, vector_path=PATHS[seed % len(PATHS)]
        )


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("seed", [0, 2])
def test_search_equals_brute_force_among_many_guesses(mode, seed):
    """Only with hundreds of guesses does the kernel bound them before it counts them."""
    answers, guesses = random_lists(seed, answers=(7, 8), probes=(330, 340))
    tries = 3
    check_against_brute_force(answers, guesses, mode, tries, vector_path=PATHS[seed % len(PATHS)])


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize(
    ("length", "alphabet"),
    [(3, LATIN), (4, LATIN), (5, "abcdef"), (5, LATIN), (6, LATIN), (8, "abcd"), (4, HANGUL[:300])],
    ids=lambda value: value if isinstance(value, int) else len(value),
)
def test_bounds_never_hide_the_guess_that_makes_most_groups(path, length, alphabet):
    """With two tries left, the words found are just the groups that the next guess makes."""
    chance = random.Random(length)
    words = random_words(chance, 420, length, alphabet)
    answers, first = words[:90], words[-1]
    most = [
        max(len(groups(word, group)) for word in words) if len(group) > 1 else 1
        for group in groups(first, answers).values()
    ]
    search = search_of(answers, words, tries=3, vector_path=path)
    assert search.outcome(first, NEVER).missed == len(answers) - sum(most)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("length", [5, 7])
def test_a_first_word_costs_what_its_groups_cost_one_by_one(mode, length):
    """A poor first word leaves groups large enough for the rough counts and the shared search."""
    answers, guesses = sample(length, 400, 500)
    first = "qjxzvwf"[:length]
    lists, total = Lists(answers, [*guesses, first]), len(answers)
    for row in groups(first, answers):
        found, _ = Search(lists.position([row], mode, 20), Resources(1)).rank(
            1, NEVER, may_miss=False
        )
        total += next(iter(found.values())).guesses
    paths = Search(lists.position((), mode, 20), Resources(2)).paths(first, NEVER)
    assert sum(map(len, paths)) == total
    check_tree(paths, answers, [*guesses, first], mode, 20)


@pytest.mark.parametrize("mode", Mode)
def test_threads_memory_and_vectors_change_nothing(mode):
    answers, guesses = sample(5, 260, 400)

    def result(**resources):
        search = search_of(answers, guesses, mode, **resources)
        found, _ = search.rank(4, NEVER, may_miss=False)
        return list(found.items()), search.paths(next(iter(found)), NEVER)

    plain = result()
    for resources in [{"threads": 2}, {"threads": 7, "memory": 5000}, {"memory": 0}]:
        assert result(**resources) == plain
    for path in PATHS[1:]:
        assert result(vector_path=path) == plain


def test_a_search_that_was_cut_short_leaves_nothing_wrong_behind():
    answers, guesses = sample(4, 200, 300)
    stops = 0
    for word in answers[::20]:
        wanted, search = (
            search_of(answers, guesses).outcome(word, NEVER),
            search_of(answers, guesses),
        )
        seconds = 0.0
        while not (found := search.outcome(word, time.monotonic() + seconds)):
            seconds, stops = 1.1 * seconds + 0.00005, stops + 1
        assert found == wanted
    assert stops


@pytest.mark.parametrize(
    ("seed", "mode", "tries"),
    [
        pytest.param(896, Mode.HARD, 4, id="probes split alike but leave other guesses legal"),
        pytest.param(156, Mode.HARD, 4, id="the same, among more words"),
        pytest.param(1320, Mode.NORMAL, 4, id="one set is met with different tries left"),
        pytest.param(239, Mode.HARD, 5, id="the same in hard mode"),
    ],
)
def test_search_equals_brute_force_where_a_shortcut_would_go_wrong(seed, mode, tries):
    check_against_brute_force(*random_lists(seed, answers=(12, 26), probes=(3, 16)), mode, tries)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("tries", [1, 2, 3, 4, 6])
def test_the_weighted_search_equals_brute_force(mode, tries):
    for seed in range(100 * tries, 100 * tries + 25):
        resources = Resources(1 + seed % 2, vector_path=PATHS[seed % len(PATHS)])
        assert not list(weighted_search_errors(seed, mode, tries, resources))


@pytest.mark.parametrize("mode", Mode)
def test_equal_weights_give_the_unweighted_result_where_no_word_is_missed(mode):
    """Here sets are large enough for the lightest words to be left out of the bounds."""
    answers, guesses = sample(6, 130, 400)
    position = Lists(answers, guesses).position((), mode, 20)
    plain = Search(position, Resources(1)).rank(3, NEVER, may_miss=False).outcomes
    weighted = position._replace(weights=dict.fromkeys(answers, 9))
    found = Search(weighted, Resources(1)).rank(3, NEVER, may_miss=False).outcomes
    assert [each.guesses for each in found.values()] == [
        9 * each.guesses for each in plain.values()
    ]


@pytest.mark.parametrize("mode", Mode)
def test_a_ranking_among_some_words_lets_later_guesses_be_any(mode):
    for seed in range(40):
        answers, guesses = random_lists(seed, answers=(6, 12), probes=(4, 12))
        wanted, among = BruteForce(answers, guesses, mode).first_words(4), set(answers[::3])
        found, _ = search_of(answers, guesses, mode, 4).rank(2, NEVER, may_miss=True, among=among)
        assert list(found.values()) == sorted(wanted[word] for word in among)[:2]
        assert among >= found.keys()


@pytest.mark.parametrize("weights", [[1], [1, 2], [1, 0], [2**23, 2**23], [1, 1, 1]], ids=str)
def test_the_kernel_refuses_unsound_weights(weights):
    with pytest.raises(ValueError, match="weights"):
        _kernel.new_problem("abcd", 2, 2, 2, 0, 6, 1000, "portable", array("I", weights).tobytes())


def test_a_narrow_search_is_playable_and_does_not_spoil_the_exact_one():
    answers, guesses = sample(4, 250, 500)
    wanted = search_of(answers, guesses).rank(1, NEVER, may_miss=False)
    ((word, exact),) = wanted.outcomes.items()
    search = search_of(answers, guesses)
    narrow = search.paths(word, NEVER, breadth=1)
    check_tree(narrow, answers, guesses)
    assert sum(map(len, narrow)) > exact.guesses
    assert search.rank(1, NEVER, may_miss=False) == wanted


def test_an_error_in_the_progress_function_stops_the_search():
    def fail(progress):
        raise KeyError(progress.steps)

    search = search_of(english.answers(4), english.guesses(4), on_progress=fail)
    with pytest.raises(KeyError):
        search.rank(1, NEVER, may_miss=False)


@pytest.mark.parametrize(
    "change",
    [
        {0: "abc"},
        {0: ""},
        {1: 0},
        {1: 9},
        {2: 0},
        {2: 3},
        {3: 3},
        {4: 3},
        {4: -1},
        {5: 0},
        {5: 21},
        {7: "none"},
    ],
    ids=str,
)
def test_the_kernel_refuses_what_it_cannot_hold(change):
    arguments = dict(enumerate(["abcd", 2, 1, 2, 0, 6, 1000, "portable"]))
    assert _kernel.new_problem(*arguments.values())
    with pytest.raises(ValueError, match=r"too long|out of range"):
        _kernel.new_problem(*(arguments | change).values())
