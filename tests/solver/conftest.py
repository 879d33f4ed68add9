import pytest

from hotletters.solver import exact


@pytest.fixture
def no_kernel(monkeypatch):
    """As in an installation made with no compiler."""
    monkeypatch.setattr(exact, "_kernel", None)
