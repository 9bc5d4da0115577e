"""Competitions that are under way."""

import datetime as dt

import pytest

from league.clubs.services import add_players
from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Competition, Table
from league.competitions.nights import drafts, publishing
from league.competitions.nights.schedule import schedule_night
from league.competitions.setup.creating import create_competition
from tests.support.api import call
from tests.support.tables import score


@pytest.fixture
def start(api, owner, club, players):
    def start(count, **settings):
        settings = {"preset": "trash", "ranking": "tournament_points", **settings}
        bracket = create_competition(owner, club, name="Cup", seed="cup", **settings)
        enter_players(owner, bracket, players[:count])
        call(api, "post", f"competitions/{bracket.pk}/start/")
        return Competition.objects.get(pk=bracket.pk)

    return start


@pytest.fixture
def duel(owner, club, players):
    def start(count=2, **settings):
        bracket = create_competition(
            owner, club, name="Cup", table_size=2, **{"format": "knockout", **settings}
        )
        enter_players(owner, bracket, players[:count])
        start_bracket(owner, bracket)
        return Table.objects.filter(sitting__competition=bracket).first()

    return start


@pytest.fixture
def walk_in(owner, club):
    return add_players(owner, club, ["Zed"])[0]


@pytest.fixture
def two_nights(owner, season, players):
    """Ada scores 10 and 0, Bao 0 and 19, and Carys 10 and a sit-out."""
    ada, bao, carys = (player.pk for player in players[:3])
    for day, table, resting, rounds in [
        (5, [ada, bao, carys], [], [[1, 3]]),
        (12, [ada, bao], [carys], [[2], [2]]),
    ]:
        night = schedule_night(owner, season, dt.date(2027, 1, day), dt.time(19, 30))
        drafts.set_draft(owner, night, [table], resting)
        score(owner, publishing.publish(owner, night).tables.get(), *rounds, stop=True)
