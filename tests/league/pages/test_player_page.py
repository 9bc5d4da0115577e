"""A player's page, however long their history is."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.clubs.groupings import create_grouping, update_grouping
from league.clubs.models import Division
from league.clubs.services import add_players
from league.competitions.models import Table
from league.competitions.setup.finishing import finish_season
from tests.support.big_season import big_season
from tests.support.tables import score


def _queries(client, player):
    with CaptureQueriesContext(connection) as captured:
        page = client.get(player.get_absolute_url())
    return len(captured), page.text


@pytest.mark.slow
def test_ten_seasons_take_the_queries_of_one_and_all_are_listed(client, owner):
    counts = []
    for earlier_seasons in (0, 9):
        club = big_season(owner, 8, 2, earlier_seasons).club
        first, second, third, *_ = club.players.all()
        # The first page that anyone opens ranks the seasons for everyone.
        client.get(first.get_absolute_url())
        count, page = _queries(client, second)
        assert page.count("</strong> of 8") == 2 + 1 + earlier_seasons
        # A walk-in changes the club, which must not rank the finished seasons again.
        add_players(owner, club, ["Zed"])
        counts.append((count, _queries(client, third)[0]))
    assert counts[0] == counts[1]


def test_a_kept_page_follows_the_players_own_round(client, owner, tonight, table):
    player = table.seats.first().entry.player
    total = "<dt>Tournament points</dt><dd>{}</dd>"
    assert total.format(0) in client.get(player.get_absolute_url()).text
    score(owner, Table.objects.get(pk=table.pk), [1])
    assert total.format(10) in client.get(player.get_absolute_url()).text


def test_a_finished_season_follows_its_divisions_new_name(client, owner, club, season, night, sitting):
    for table in sitting.tables.all():
        score(owner, table, *[[1]] * 10)
    winner = sitting.tables.first().seats.first().entry.player
    division = create_grouping(owner, club, Division, "Juniors", [winner.pk])
    finish_season(owner, season)
    assert "Juniors champion" in client.get(winner.get_absolute_url()).text
    update_grouping(owner, division, name="Cubs")
    page = client.get(winner.get_absolute_url()).text
    assert ("Cubs champion" in page, "Juniors" in page) == (True, False)
