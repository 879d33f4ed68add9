"""Hidden cases: files to read, steps on a Game, and games to play."""

WORDS = {
    3: "cat dog eat egg owl see sun tea".split(),
    4: "book fish jump noon rain tree wind wolf".split(),
    5: "apple bread crane geese level llama sheep speed".split(),
    6: "banana garden letter orange pencil yellow".split(),
}
EVERY_WORD = [word for words in WORDS.values() for word in words]
STATE = ["game.tries_left", "game.rows"]
ENDING = ["game.is_won()", "game.is_over()"]


def tidy_files(random):
    for count in (1, 2, 2, 3, 4, 5, 8):
        yield _file("".join(f"{word}\n" for word in random.choices(EVERY_WORD, k=count)))


def untidy_files(random):
    yield _file("")
    for count in (1, 2, 3, 4, 6) * 4:
        lines = [_untidy(random, word) for word in random.choices(EVERY_WORD, k=count)]
        lines.insert(random.randint(0, count), random.choice(["", "  "]))
        yield _file("\n".join(lines) + random.choice(["", "\n"]))


def new_games(random):
    for tries in (1, 2, 6, 10):
        answer = random.choice(EVERY_WORD)
        yield [f"game = Game({answer!r}, {tries})", "game.answer", *STATE, *ENDING]
        yield [f"game = Game({answer!r})", "game.answer", *STATE, *ENDING]


def guesses(random):
    for count in (1, 2, 3, 4, 5) * 4:
        answer = random.choice(EVERY_WORD)
        words = [_in_any_case(random, word) for word in _misses(random, answer, count)]
        yield [f"game = Game({answer!r})", *_played(words), *STATE, "game.answer"]


def two_games(random):
    """Each game has rows of its own."""
    for length in WORDS:
        first, second, word = random.sample(WORDS[length], 3)
        start = [f"game = Game({first!r})", *_played([word]), f"other = Game({second!r})"]
        yield [*start, "other.rows", "other.tries_left", *STATE]


def endings(random):
    for tries in (1, 2, 3, 6):
        for missed in range(tries + 1):
            answer = random.choice(EVERY_WORD)
            start = [f"game = Game({answer!r}, {tries})", *_played(_misses(random, answer, missed))]
            yield [*start, *ENDING]
            if missed < tries:
                yield [*start, *_played([_in_any_case(random, answer)]), *ENDING, *STATE]


def wrong_lengths(random):
    for answer in random.sample(EVERY_WORD, 6):
        for word in (answer[:-1], answer + "s", ""):
            words = [word, *_misses(random, answer, 1), word]
            yield [f"game = Game({answer!r}, 2)", *_played(words), *STATE, *ENDING]


def guesses_too_late(random):
    for tries in (1, 2, 3):
        answer = random.choice(EVERY_WORD)
        for words in (_misses(random, answer, tries), [answer]):
            start = [f"game = Game({answer!r}, {tries})", *_played(words)]
            yield [*start, *_played([answer]), *STATE, *ENDING]


def boards(random):
    for count in (0, 1, 2, 3, 5, 10):
        answer = random.choice(EVERY_WORD)
        words = _misses(random, answer, count)
        yield [f"game = Game({answer!r}, {count + 2})", *_played(words), "str(game)", "str(game)"]


def won_games(random):
    for missed in (0, 1, 2, 3, 4, 5) * 2:
        answer = random.choice(EVERY_WORD)
        yield _game(answer, [*_misses(random, answer, missed), answer])


def lost_games(random):
    for answer in random.sample(EVERY_WORD, 6):
        yield _game(answer, _misses(random, answer, 6))


def games_with_slips(random):
    for missed in (0, 1, 2, 5, 6) * 2:
        answer = random.choice(EVERY_WORD)
        words = [*_misses(random, answer, missed), answer][:6]
        typed = [_untidy(random, word) for word in words]
        for slip in random.sample(["", answer[1:], answer + "s"], 2):
            typed.insert(random.randrange(len(typed)), slip)
        yield _game(answer, typed)


def _file(text):
    return {"arguments": ["list.txt"], "files": {"list.txt": text}}


def _game(answer, typed):
    listed = "".join(f"{word}\n" for word in sorted({answer, "tea", "water"}))
    return {"random": [answer], "typed": typed, "files": {"words.txt": listed}}


def _misses(random, answer, count):
    return random.choices([word for word in WORDS[len(answer)] if word != answer], k=count)


def _played(words):
    return [f"game.guess({word!r})" for word in words]


def _in_any_case(random, word):
    return random.choice([word, word, word.upper(), word.title()])


def _untidy(random, word):
    return random.choice(["{}", "{}", " {}", "{} "]).format(_in_any_case(random, word))
