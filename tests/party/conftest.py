from functools import partial

import pytest

from moonhollow.party import dealing
from moonhollow.rules.game import Setup


@pytest.fixture
def deal_as(monkeypatch):
    """From then on, the friends sit from seat 1, and the seats hold these roles."""

    def fix(roles, seed=1):
        monkeypatch.setattr(dealing, "fresh_seed", lambda: seed)
        monkeypatch.setattr(dealing, "shuffled", lambda _, __, seats: list(seats))
        monkeypatch.setattr(dealing, "Setup", partial(Setup, deal=tuple(roles)))

    return fix
