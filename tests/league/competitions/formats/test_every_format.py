"""Every format, for people and for bots."""

import pytest

from league.competitions.setup.creating import create_competition
from league.competitions.standings.competitions import champions, standings
from tests.support.api import call
from tests.support.bots import play_bracket
from tests.support.pages import all_pages_open
from tests.support.tables import at, champion_names, play_all

pytestmark = pytest.mark.slow

FORMATS = [
    {"format": "knockout", "table_size": 2},
    {"format": "knockout", "table_size": 4, "advancing": 2},
    {"format": "double_elimination"},
    {"format": "round_robin", "table_size": 2},
    {"format": "round_robin", "table_size": 4, "planned_sittings": 2},
    {"format": "swiss", "table_size": 3},
]


@pytest.mark.parametrize("settings", FORMATS, ids=str)
def test_people_play_each_format_to_a_champion(api, client, owner, start, settings):
    bracket = start(7, **settings)
    assert all_pages_open(client, owner)
    play_all(api, owner, bracket)
    # In a round robin that stops early the top two never meet, and both win everything.
    stops_early = settings["format"] == "round_robin" and "planned_sittings" in settings
    assert champion_names(bracket) == (["Ada", "Bao"] if stops_early else ["Ada"])
    title = "Joint champions" if stops_early else "Champion"
    assert title in client.get(bracket.get_absolute_url()).text


@pytest.mark.parametrize("settings", FORMATS, ids=str)
def test_bots_play_each_format_to_a_champion(client, owner, club, settings):
    bracket = create_competition(
        owner, club, name="Cup", has_bots=True, series_games=60, seed="cup", **settings
    )
    play_bracket(owner, bracket, *["random"] * 4, "greedy")
    assert (bracket.is_finished, {row.entry.name: row.rank for row in standings(bracket)}["greedy"]) == (
        True,
        1,
    )
    assert client.get(bracket.get_absolute_url() + "projector/").status_code == 200


def test_pairs_enter_as_one_and_sit_opposite(api, client, owner, start, players):
    bracket = start(8, format="knockout", options={"teams": True})
    table = at(bracket, 1, 1)
    assert call(api, "get", f"tables/{table.pk}/")["sheet"]["next"]["layouts"] == [10] * 4
    play_all(api, owner, bracket)
    [winners] = champions(standings(bracket))
    assert call(api, "get", f"players/{winners.partner_id}/history/")["count"] == 2
    assert all_pages_open(client, owner)


def test_a_bracket_to_which_nobody_came_still_has_a_page(api, client, start):
    bracket = start(2, format="round_robin")
    for seat in (1, 2):
        call(api, "post", f"tables/{at(bracket, 1, 1).pk}/leave/", seat=seat, after_round=0)
    assert client.get(bracket.get_absolute_url()).status_code == 200
