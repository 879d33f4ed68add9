"""The hidden cases. Each generator is given a seeded `random.Random` and yields arguments."""

from pathlib import Path
from string import ascii_lowercase

PAIRS = Path(__file__).with_name("word-pairs.txt").read_text("utf-8-sig")
REAL = [tuple(line.split()) for line in PAIRS.splitlines() if line.strip() and line[0] != "#"]


def real_without_repeats(random):
    return (pair for pair in REAL if not has_repeats(pair))


def real_with_repeats(random):
    return filter(has_repeats, REAL)


def made_up_without_repeats(random):
    yield from (pair for pair in SHORT if not has_repeats(pair))
    for length in range(4, 14):
        for _ in range(5):
            letters = random.sample(ascii_lowercase, length + 3)
            yield tuple("".join(random.sample(letters, length)) for _ in range(2))


def made_up_with_repeats(random):
    yield from filter(has_repeats, SHORT)
    for length in range(6, 14):
        for _ in range(15):
            letters = random.sample(ascii_lowercase, 4)
            yield tuple("".join(random.choices(letters, k=length)) for _ in range(2))


def has_repeats(pair):
    return any(len(set(word)) < len(word) for word in pair)


def all_pairs(alphabet, length):
    """Every pair of words, but for those that only swap the names of the letters."""
    texts = ["a"]
    for _ in range(2 * length - 1):
        texts = [text + new for text in texts for new in alphabet[: len(set(text)) + 1]]
    return [(text[:length], text[length:]) for text in texts]


SHORT = [
    *all_pairs("abcdef", 1),
    *all_pairs("abcdef", 2),
    *all_pairs("abcdef", 3),
    *all_pairs("abc", 4),
    *all_pairs("ab", 5),
]
