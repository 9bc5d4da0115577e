import datetime as dt

import pytest
from django.utils import timezone

from league.arena.sweeping import sweep
from league.competitions.nights import drafts, publishing
from league.competitions.setup.creating import create_competition
from tests.support.bots import do_all_work
from tests.support.online import go_online


@pytest.fixture
def season(owner, club):
    return create_competition(owner, club, name="Winter", format="season", options={"rounds": 3})


@pytest.fixture
def table(owner, night, players):
    """Ada, Bao and Carys."""
    drafts.set_draft(owner, night, [[player.pk for player in players[:3]]])
    return publishing.publish(owner, night).tables.get()


@pytest.fixture
def chairs(api, table):
    return go_online(api, table)


@pytest.fixture
def wait(monkeypatch):
    """Returns a function that lets some seconds go by, and then has the sweep and the workers catch up."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def wait(seconds, *, with_workers=True):
        now[0] += dt.timedelta(seconds=seconds)
        if with_workers:
            do_all_work()
            sweep()

    return wait
