import subprocess
import sys

import pytest

from hotletters import HotLettersError, Mode
from hotletters.solver import Coach, NoStrategy
from hotletters.words import english
from tests.kernel import needs_kernel
from tests.solver.brute import BruteForce, check_tree, random_lists


@pytest.mark.parametrize("mode", Mode)
@needs_kernel
def test_a_strategy_is_the_best_or_there_is_none(mode):
    refused = 0
    for seed in range(30):
        answers, guesses = random_lists(seed)
        coach, tries = Coach(answers, guesses), 2 + seed % 3
        missed, total = min(BruteForce(answers, guesses, mode).first_words(tries).values())
        if missed:
            refused += 1
            with pytest.raises(NoStrategy, match=f"within {tries} tries"):
                coach.solve(mode=mode, tries=tries)
        else:
            strategy = coach.solve(mode=mode, tries=tries)
            assert (strategy.total, strategy.proven) == (total, True)
            assert sum(strategy.distribution.values()) == len(answers)
            check_tree(strategy.paths, answers, guesses, mode, tries)
    assert 0 < refused < 30


@pytest.mark.parametrize(("mode", "first"), [(Mode.NORMAL, "crane"), (Mode.HARD, "salet")])
@needs_kernel
def test_a_whole_tree_replays_and_does_not_depend_on_resources(mode, first):
    coach = Coach.english()
    strategy = coach.solve(first, mode=mode, threads=1)
    check_tree(strategy.paths, english.answers(5), english.guesses(5), mode)
    assert coach.solve(first, mode=mode, threads=5, megabytes=1) == strategy


@needs_kernel
def test_a_family_with_many_probes_does_not_depend_on_resources():
    answers = [word for word in english.guesses(4) if word.endswith("ill")][:13]
    coach = Coach(answers, english.guesses(4)[::3])
    strategy = coach.solve(threads=1)
    check_tree(strategy.paths, answers, english.guesses(4))
    assert coach.solve(threads=4, megabytes=1) == strategy


@pytest.mark.parametrize("first", [None, "crane"])
@needs_kernel
def test_out_of_time_gives_a_whole_strategy_that_is_not_called_proven(first):
    strategy = Coach.english(easy=True).solve(first, seconds=0)
    assert not strategy.proven
    check_tree(strategy.paths, english.answers(5, easy=True), english.guesses(5))


@needs_kernel
def test_progress_tells_the_best_so_far():
    class Seen(Exception):
        pass

    def watch(progress):
        if progress.best:
            raise Seen(progress)

    with pytest.raises(Seen) as seen:
        Coach.english().solve(on_progress=watch)
    (progress,) = seen.value.args
    assert 0 < progress.done < progress.steps
    assert progress.total == Coach.english().solve(progress.best).total


@pytest.mark.usefixtures("no_kernel")
def test_solving_needs_the_kernel_and_says_how_to_get_it():
    with pytest.raises(HotLettersError, match="install GCC or Clang"):
        Coach(["cat"]).solve()


def test_searches_give_their_memory_back():
    script = """
import resource
from hotletters.solver import Coach, parse_clues
coach, rows, peaks = Coach.english(easy=True), parse_clues("crane:bbybb"), []
for _ in range(2):
    for _ in range(40):
        coach.hint(rows, mode="hard", threads=1)
    peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
print(peaks[1] / peaks[0])
"""
    assert float(subprocess.check_output([sys.executable, "-c", script])) < 1.1
