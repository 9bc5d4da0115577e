import datetime as dt

import pytest

from league.competitions.nights import drafts, publishing
from league.competitions.nights.schedule import schedule_night
from league.competitions.setup.creating import create_competition
from league.competitions.standings.histories import head_to_head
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
