"""The games that were saved last, so that the next move need not decode and score them again."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")

_MOST = 1024


class RecentGames(Generic[T]):
    """Immutable games by all their stored values, so that none can be out of date."""

    def __init__(self) -> None:
        self._games: OrderedDict[Hashable, T] = OrderedDict()

    def get(self, stored: Hashable) -> T | None:
        return self._games.get(stored)

    def add(self, stored: Hashable, game: T) -> None:
        self._games[stored] = game
        if len(self._games) > _MOST:
            self._games.popitem(last=False)
