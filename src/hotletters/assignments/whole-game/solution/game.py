"""The whole game of Hot Letters.

Name: Model Solution
Date: 1 September
"""

import random

from tiles import score


def read_words(path: str) -> list[str]:
    """Return the words of a file that has one on each line, in lower case and in order.

    Spaces around a word are dropped, and blank lines are skipped.

    >>> read_words("words.txt")[:4]
    ['abide', 'apple', 'beach', 'bread']
    """
    words = []
    with open(path) as file:
        for line in file:
            word = line.strip().lower()
            if word != "":
                words.append(word)
    return words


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
        self.answer = answer
        self.tries_left = tries
        self.rows: list[str] = []

    def guess(self, word: str) -> str:
        """Play a word, in any capitals: use up a try, add its tiles to rows, and return them.

        Raise ValueError, and change nothing, if the game is over or the word is not as long as
        the answer.
        """
        if self.is_over():
            raise ValueError("the game is over")
        if len(word) != len(self.answer):
            raise ValueError("the word has the wrong length")
        tiles = score(word.lower(), self.answer)
        self.rows.append(tiles)
        self.tries_left -= 1
        return tiles

    def is_won(self) -> bool:
        """Return whether the answer has been guessed."""
        return score(self.answer, self.answer) in self.rows

    def is_over(self) -> bool:
        """Return whether the game is won, or has no try left."""
        return self.is_won() or self.tries_left == 0

    def __str__(self) -> str:
        """Return the board: a line such as `Guess 1: [e][a][t]` for each row.

        No line end follows the last row, and a board with no rows is empty text.
        """
        lines = []
        for number, tiles in enumerate(self.rows, start=1):
            lines.append(f"Guess {number}: {tiles}")
        return "\n".join(lines)


def main() -> None:
    """Play one game of six tries, with a word that random.choice picks from words.txt."""
    game = Game(random.choice(read_words("words.txt")))
    letters = len(game.answer)
    print(f"Guess my word of {letters} letters in 6 tries.")
    while not game.is_over():
        word = input("Your guess: ").strip()
        try:
            game.guess(word)
        except ValueError:
            print(f"Your guess must have {letters} letters.")
        else:
            print(game)
    if game.is_won():
        print(f"You won in {len(game.rows)} of 6 tries!")
    else:
        print(f"The word was {game.answer}.")


if __name__ == "__main__":
    main()
