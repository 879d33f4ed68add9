"""The whole game of Hot Letters.

Name: YOUR NAME
Date: THE DATE
"""

import random

from tiles import score


def read_words(path: str) -> list[str]:
    """Return the words of a file that has one on each line, in lower case and in order.

    Spaces around a word are dropped, and blank lines are skipped.

    >>> read_words("words.txt")[:4]
    ['abide', 'apple', 'beach', 'bread']
    """
    pass


class Game:
    """One game: its answer, the tries that are left, and a row of tiles for each guess.

    >>> game = Game("tea", tries=3)
    >>> game.guess("eat")
    '[e][a][t]'
    >>> game.tries_left
    2
    >>> game.rows
    ['[e][a][t]']
    """

    def __init__(self, answer: str, tries: int = 6) -> None:
        """Set the attributes answer, tries_left and rows. The answer is in lower case."""
        pass

    def guess(self, word: str) -> str:
        """Play a word, in any capitals: use up a try, add its tiles to rows, and return them.

        Raise ValueError, and change nothing, if the game is over or the word is not as long as
        the answer.
        """
        pass

    def is_won(self) -> bool:
        """Return whether the answer has been guessed."""
        pass

    def is_over(self) -> bool:
        """Return whether the game is won, or has no try left."""
        pass

    def __str__(self) -> str:
        """Return the board: a line such as `Guess 1: [e][a][t]` for each row.

        No line end follows the last row, and a board with no rows is empty text.
        """
        pass


def main() -> None:
    """Play one game of six tries, with a word that random.choice picks from words.txt."""
    pass


if __name__ == "__main__":
    main()
