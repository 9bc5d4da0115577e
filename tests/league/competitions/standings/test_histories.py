import datetime as dt

import pytest

from league.clubs.services import add_players
from league.competitions.nights import drafts, publishing
from league.competitions.nights.attendance import change_attendance
from league.competitions.nights.schedule import schedule_night
from league.competitions.scoring.endings import void_game
from league.competitions.setup.creating import create_competition
from league.competitions.standings import careers
from league.competitions.standings.histories import history
from league.core.cache import Cache
from league.identities.merging import merge_players
from tests.support.careers import career, head_to_head
from tests.support.tables import score


def test_head_to_head(players, two_nights):
    records = [(str(each.opponent), each.ahead, each.level, each.behind) for each in head_to_head(players[0])]
    assert records == [("Bao", 1, 0, 1), ("Carys", 0, 1, 0)]


@pytest.mark.parametrize("table_size", [4, 6])
def test_a_partner_is_no_opponent(owner, club, players, table_size):
    season = create_competition(
        owner,
        club,
        name="Pairs",
        format="season",
        preset="team",
        table_size=table_size,
        options={"rounds": 1},
    )
    night = schedule_night(owner, season, dt.date(2027, 2, 2), dt.time(19, 30))
    seated = players[:table_size]
    drafts.set_draft(owner, night, [[player.pk for player in seated]])
    score(owner, publishing.publish(owner, night).tables.get(), [1])
    for index, player in enumerate(seated):
        partner = seated[(index + table_size // 2) % table_size]
        assert {each.opponent for each in head_to_head(player)} == set(seated) - {player, partner}
    assert [each.ahead for each in head_to_head(seated[0], most=2)] == [1, 1]


@pytest.fixture(params=[1, 4], ids=["cached together", "cached apart"])
def three_nights(request, monkeypatch, owner, club, season, players):
    """Ada wins a week ago against Bao, and loses tonight to Carys. Next week she is seated with Bao."""
    monkeypatch.setattr("league.competitions.standings.careers._LATEST_SITTINGS", request.param)
    ada, bao, carys = (player.pk for player in players[:3])
    tables = []
    for days, seated in [(-7, [ada, bao]), (0, [ada, carys]), (7, [ada, bao])]:
        night = schedule_night(owner, season, club.today() + dt.timedelta(days=days), dt.time(19, 30))
        drafts.set_draft(owner, night, [seated])
        tables.append(publishing.publish(owner, night).tables.get())
        if days < 0:
            score(owner, tables[-1], [1], [1], stop=True)
        elif days == 0:
            score(owner, tables[-1], [2], stop=True)
    return tables


def _opponents(player):
    return [(each.opponent.name, each.ahead, each.behind) for each in head_to_head(player)]


def test_a_career_joins_tonight_to_the_nights_around_it(players, three_nights):
    found = career(players[0])
    assert (found.games, found.wins, found.tournament_points) == (2, 1, 19)
    assert (found.best_game, found.longest_run) == (19, 2)
    assert list(found.seats) == [seat.pk for seat in history(players[0])]
    assert _opponents(players[0]) == [(players[1].name, 1, 0), (players[2].name, 0, 1)]


def test_a_career_follows_changes_to_earlier_nights_while_tonight_is_played(owner, players, three_nights):
    ada, bao, _, dev = players[:4]
    assert _opponents(ada)[0] == (bao.name, 1, 0)
    merge_players(owner, dev, bao)
    assert (dev.name, 1, 0) in _opponents(ada)
    void_game(owner, three_nights[0])
    assert (career(ada).games, career(ada).best_game, len(_opponents(ada))) == (1, 0, 1)


def test_a_check_in_or_a_walk_in_adds_up_no_seats_again(
    owner, club, players, three_nights, django_assert_num_queries
):
    career(players[0])
    [walk_in] = add_players(owner, club, ["Zed"])
    change_attendance(owner, three_nights[2].sitting.night, arrived=[walk_in.pk])
    # One reads the entries, and the other their sittings' revisions.
    with django_assert_num_queries(2):
        career(players[0])


def test_a_nights_rounds_leave_one_revision_of_its_careers_in_memory(owner, season, table, monkeypatch):
    monkeypatch.setattr(careers, "_CAREERS", Cache(100))
    for points in (10, 19, 27):
        score(owner, table, [1])
        assert max(each.tournament_points for each in careers.careers_in(season).values()) == points
    assert len([part for _, part in careers._CAREERS._values if part.sittings]) == 1
