"""The right guess on the last try does not count as a win."""


class Game(Game):
    def is_won(self):
        return self.tries_left > 0 and super().is_won()
