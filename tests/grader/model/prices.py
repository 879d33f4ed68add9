"""A second module of the model solution in this folder."""


def with_tax(price: float, percent: int = 20) -> float:
    """Add the tax to a price."""
    return price * (1 + percent / 100)
