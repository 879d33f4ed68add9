"""The rules of both games: pure functions and immutable values, standard library only."""
