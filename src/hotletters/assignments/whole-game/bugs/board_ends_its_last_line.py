"""The board has a line end after its last row."""


class Game(Game):
    def __str__(self):
        return super().__str__() + "\n" * bool(self.rows)
