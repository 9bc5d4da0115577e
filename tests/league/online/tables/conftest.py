import pytest

from league.competitions.nights import drafts, publishing
from league.competitions.setup.creating import create_competition
from tests.support.online import (
    go_online,
)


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
