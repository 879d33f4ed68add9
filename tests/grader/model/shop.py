"""A model solution with many kinds of task. A basket holds at most CAPACITY things."""

from prices import with_tax

CAPACITY = 3


class Basket:
    """Things to buy."""

    def __init__(self) -> None:
        self._prices: list[float] = []

    def add(self, price: float) -> None:
        """Raise ValueError if the basket is full."""
        if len(self._prices) == CAPACITY:
            raise ValueError("the basket is full")
        self._prices.append(price)

    def total(self) -> float:
        """The sum of the prices, with tax."""
        return with_tax(sum(self._prices))


def running_totals(amounts: list[int]):
    """Yield the sum so far after each amount."""
    total = 0
    for amount in amounts:
        total += amount
        yield total


def drop_free(amounts: list[int]) -> None:
    """Remove every 0 from the list."""
    amounts[:] = [amount for amount in amounts if amount != 0]
