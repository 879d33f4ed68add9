"""Hot Letters: turn a guess into tiles.

Name: YOUR NAME
Date: THE DATE
"""


def leftovers(guess: str, answer: str) -> dict[str, int]:
    """Count the answer's letters at the spots that are not on fire.

    Return a new dictionary that holds no count of zero.

    >>> leftovers("eat", "tea")
    {'t': 1, 'e': 1, 'a': 1}
    >>> leftovers("sheep", "geese")
    {'g': 1, 'e': 2, 's': 1}
    >>> leftovers("geese", "geese")
    {}
    """
    pass


def score(guess: str, answer: str) -> str:
    """Return a tile for each letter of the guess, as one string.

    {x} is on fire, [x] is warm and (x) is cold. Use leftovers to learn
    which letters the answer has to spare.

    >>> score("eat", "tea")
    '[e][a][t]'
    >>> score("speed", "abide")
    '(s)(p)[e](e)[d]'
    >>> score("sheep", "geese")
    '[s](h){e}[e](p)'
    """
    pass


if __name__ == "__main__":
    for number, word in enumerate(["eerie", "sheep", "these", "geese"], start=1):
        print(f"Guess {number}: {score(word, 'geese')}")
