import os
from itertools import count

import pytest

from games.seeds import derive
from league.online.models import OnlineGame


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    """Set DEALS to try other cards."""
    numbers = count()

    def next_seed():
        return derive(os.environ.get("DEALS", "online"), next(numbers))

    monkeypatch.setattr(OnlineGame._meta.get_field("seed"), "_get_default", next_seed)
    monkeypatch.setattr("league.online.table_sync.new_seed", next_seed)
