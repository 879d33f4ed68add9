"""A guess of the wrong length uses up a try before it is refused."""


class Game(Game):
    def guess(self, word):
        if not self.is_over() and len(word) != len(self.answer):
            self.tries_left -= 1
        return super().guess(word)
