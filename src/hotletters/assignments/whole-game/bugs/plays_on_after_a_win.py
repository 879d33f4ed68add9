"""A game that is won is not over until its tries are used up."""


class Game(Game):
    def is_over(self):
        return self.tries_left == 0
