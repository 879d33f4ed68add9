"""The hidden cases. Each generator is given a seeded `random.Random` and yields arguments.

Secrets are one to twelve letters in either case, and never empty.
"""

WORDS = (
    "a I go up we cat sun see too love book tree moon apple hello geese river banana letter "
    "orange balloon kitchen elephant umbrella chocolate bookkeeper strawberry mathematics "
    "hippopotamus"
).split()


def secrets(random):
    """Real words, then a made-up one of each length. Some have capitals."""
    for word in WORDS:
        yield word.lower() if random.random() < 0.7 else word.title()
    for length in range(1, 13):
        yield recased(random, made_up(random, length))


def made_up(random, length):
    return "".join(random.choices("bdgkmqrsuwz", k=length))


def recased(random, word):
    return random.choice([word.lower(), word.upper(), word.title(), word])


def missing(random, secret, slots):
    """The secret, with a wrong letter in these slots. Where it can be, one from another slot."""
    letters = list(secret.lower())
    for slot in slots:
        letters[slot] = random.choice(sorted(set(secret.lower() + "xy") - {letters[slot]}))
    return "".join(letters)


def partly_right(random, secret):
    slots = random.sample(range(len(secret)), random.randint(0, len(secret) - 1))
    return recased(random, missing(random, secret, slots))


def wrong_guesses(random):
    """Near misses: one letter off, too short, too long, or empty."""
    for number, secret in enumerate(secrets(random)):
        first, last = missing(random, secret, [0]), missing(random, secret, [len(secret) - 1])
        yield [first, secret[:-1], secret + "s", last, ""][number % 5], secret


def wrong_with_points(random):
    for guess, secret in wrong_guesses(random):
        yield guess, secret, random.choice([1, 9, 10, 100, random.randint(2, 130)])


def right_with_points(random):
    for secret in secrets(random):
        yield recased(random, secret), secret, random.randint(1, 130)


def wrong_below_zero(random):
    for guess, secret in wrong_guesses(random):
        yield guess, secret, random.choice([-1, random.randint(-60, -2)])


def wrong_at_zero(random):
    return ((guess, secret, 0) for guess, secret in wrong_guesses(random))


def right_at_zero(random):
    return ((recased(random, secret), secret, 0) for secret in secrets(random))


def empty_guess(random):
    return (("", secret) for secret in secrets(random))


def no_match(random):
    return ((missing(random, secret, range(len(secret))), secret) for secret in secrets(random))


def some_match(random):
    return ((partly_right(random, secret), secret) for secret in secrets(random))


def shorter_guess(random):
    for secret in secrets(random):
        if len(secret) > 1:
            yield partly_right(random, secret)[: random.randint(1, len(secret) - 1)], secret


def longer_guess(random):
    for secret in secrets(random):
        yield partly_right(random, secret) + made_up(random, random.randint(1, 4)), secret


def slots(random, fewest, most):
    """What matching_slots could have made, with this many slots matched."""
    for secret in secrets(random):
        if len(secret) >= fewest:
            count = random.randint(fewest, min(most, len(secret)))
            matched = random.sample(range(len(secret)), count)
            yield "".join(each if slot in matched else "-" for slot, each in enumerate(secret))


def none_matched(random):
    return ((matched, random.randint(10, 130)) for matched in slots(random, 0, 0))


def several_matched(random):
    yield from ((matched, random.randint(10, 130)) for matched in slots(random, 2, 12))
    yield "hippopotamus", 100  # a wrong guess can gain points, and pass 100


def one_matched(random):
    return ((matched, random.randint(10, 130)) for matched in slots(random, 1, 1))


def falls_below_zero(random):
    return ((matched, random.randint(1, 4)) for matched in slots(random, 0, 5))


def already_below_zero(random):
    return ((matched, random.randint(-90, -1)) for matched in slots(random, 0, 12))
