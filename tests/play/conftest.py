import random
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from hotletters.play.player import Player
from hotletters.store.database import Database


@pytest.fixture
def at(tmp_path):
    """The player at a moment, given in UTC, with a real database."""
    player = Player(Database.open(tmp_path / "games.sqlite3"), chance=random.Random(1))

    def player_at(moment="2026-12-25 12:00", zone="UTC", name="local"):
        now = datetime.fromisoformat(f"{moment}+00:00").astimezone(ZoneInfo(zone))
        return replace(player, now=lambda: now, name=name)

    yield player_at
    player.database.close()
