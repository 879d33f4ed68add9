"""The model tests of `shop.py`, under a name that this project's own pytest passes over."""

import pytest
from shop import Basket, drop_free, running_totals


def test_basket():
    basket = Basket()
    for price in (1.0, 2.0, 7.0):
        basket.add(price)
    with pytest.raises(ValueError, match="full"):
        basket.add(1.0)
    assert basket.total() == pytest.approx(12)


def test_running_totals():
    assert list(running_totals([2, 3, 4])) == [2, 5, 9]


def test_drop_free():
    amounts = [0, 1, 0, 2]
    drop_free(amounts)
    assert amounts == [1, 2]
