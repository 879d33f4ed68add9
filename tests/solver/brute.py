"""Search with no cleverness, built only on the rules, and random lists to try it on."""

import itertools
import math
import random
from collections import Counter, defaultdict
from functools import cache

from hotletters import Game, Heat, Mode, Row
from hotletters.solver.exact import Search
from hotletters.solver.position import Position

row_of = cache(Row.of)


class BruteForce:
    """Outcomes are (words missed, guesses in all). A missed word counts one guess more."""

    def __init__(self, answers, guesses, mode=Mode.NORMAL):
        self.mode = mode
        self.answers = tuple(sorted(answers))
        self.words = tuple(sorted({*answers, *guesses}))
        self.best = cache(self._best)
        self.legal = cache(self._legal)

    def first_words(self, tries):
        return {word: self.outcome(word, self.answers, self.words, tries) for word in self.words}

    def outcome(self, guess, candidates, legal, tries):
        missed, guesses = 0, len(candidates)
        for row, group in groups(guess, candidates).items():
            if not row.won:
                more = self.after(row, tuple(group), legal, tries - 1)
                missed, guesses = missed + more[0], guesses + more[1]
        return missed, guesses

    def after(self, row, candidates, legal, tries):
        size = len(candidates)
        if tries == 0:
            return size, size
        if tries == 1 or size == 1:
            return size - 1, 2 * size - 1
        return self.best(candidates, self.legal(legal, row), tries)

    def _legal(self, words, row):
        if self.mode is Mode.NORMAL:
            return words
        if self.mode is Mode.STRICT:
            return tuple(word for word in words if row.allows(word))
        placed = [(spot, letter) for spot, (letter, heat) in enumerate(row) if heat is Heat.FIRE]
        found = Counter(letter for letter, heat in row if heat is not Heat.COLD).items()
        return tuple(
            word
            for word in words
            if all(word[spot] == letter for spot, letter in placed)
            and all(word.count(letter) >= count for letter, count in found)
        )

    def _best(self, candidates, legal, tries):
        useful = [word for word in legal if len(groups(word, candidates)) > 1]
        return min(self.outcome(word, candidates, legal, tries) for word in useful)


def groups(guess, candidates):
    found = defaultdict(list)
    for answer in candidates:
        found[row_of(guess, answer)].append(answer)
    return found


def random_words(chance, count, length, alphabet):
    if len(alphabet) ** length <= 4 * count:
        every = ["".join(word) for word in itertools.product(alphabet, repeat=length)]
        return chance.sample(every, min(count, len(every)))
    words = {}
    while len(words) < count:
        words["".join(chance.choices(alphabet, k=length))] = None
    return list(words)


def random_lists(seed, answers=(2, 10), probes=(0, 8)):
    """Words that differ in few letters, since those are the ones that are hard to tell apart."""
    chance = random.Random(seed)
    length, alphabet = chance.randint(2, 8), "abcdefghijkl"[: chance.randint(3, 12)]
    words = random_words(chance, chance.randint(1, 2), length, alphabet)
    for _ in range(chance.randint(*answers) - 1):
        word, spot = chance.choice(words), chance.choice([0, 0, chance.randrange(length)])
        words.append(word[:spot] + chance.choice(alphabet) + word[spot + 1 :])
    return sorted(set(words)), random_words(chance, chance.randint(*probes), length, alphabet)


def check_tree(paths, answers, guesses, mode=Mode.NORMAL, tries=6):
    """Play every path as a real game, and see that the same tiles always get the same reply."""
    assert sorted(path[-1] for path in paths) == sorted(answers)
    accepted, replies = {*answers, *guesses}, {}
    for path in paths:
        game = Game(path[-1], tries, mode)
        for guess in path:
            assert replies.setdefault(game.rows, guess) == guess
            game = game.play(guess, accepted)
        assert game.won


class WeightedBruteForce(BruteForce):
    """The same by weight, where a miss costs 30 tries more and is not beyond price."""

    def __init__(self, weights, guesses, mode=Mode.NORMAL):
        super().__init__(weights, guesses, mode)
        self.weights = weights

    @staticmethod
    def cost(outcome):
        missed, guesses = outcome
        return guesses + 30 * missed, missed

    def weight(self, words):
        return sum(self.weights[word] for word in words)

    def outcome(self, guess, candidates, legal, tries):
        missed, guesses = super().outcome(guess, candidates, legal, tries)
        return missed, guesses - len(candidates) + self.weight(candidates)

    def after(self, row, candidates, legal, tries):
        if tries == 0:
            return self.weight(candidates), self.weight(candidates)
        return self.best(candidates, self.legal(legal, row), tries)

    def _best(self, candidates, legal, tries):
        useful = [w for w in legal if w in candidates or len(groups(w, candidates)) > 1]
        return min((self.outcome(word, candidates, legal, tries) for word in useful), key=self.cost)


def weighted_search_errors(seed, mode, tries, resources, **sizes):
    """How the kernel's ranking and figures differ from the brute force's, on one random list."""
    answers, guesses = random_lists(seed, **sizes)
    chance = random.Random(seed)
    scale = chance.choice([[1, 3, 25, 80, 150, 450, 1000], [1, 1000], [1, 2, 3], [7]])
    weights = {word: chance.choice(scale) for word in answers}
    brute = WeightedBruteForce(weights, guesses, mode)
    wanted = brute.first_words(tries)
    heaviest_first = sorted(answers, key=weights.get, reverse=True)
    probes = [word for word in brute.words if word not in weights]
    position = Position(heaviest_first, probes, tries, mode, weights)
    for among in (None, {answers[-1], *probes[::2]}):
        useful = [w for w in among or wanted if w in weights or len(groups(w, answers)) > 1]
        best = sorted((wanted[word] for word in useful), key=brute.cost)[:3]
        found, done = Search(position, resources).rank(3, math.inf, may_miss=True, among=among)
        if not done or list(found.values()) != best or [wanted[word] for word in found] != best:
            yield f"Seed {seed} ranks {found}, not {best}."
    search = Search(position, resources)
    for word in list(wanted)[:6]:
        if (outcome := search.outcome(word, math.inf)) != wanted[word]:
            yield f"Seed {seed} gives {word} {outcome}, not {wanted[word]}."
