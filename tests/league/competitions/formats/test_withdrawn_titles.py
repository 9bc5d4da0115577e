"""Clause 33 in a knock-out and a double elimination."""

import pytest

from league.competitions.setup.withdrawals import drop_out
from league.competitions.standings.competitions import standings
from league.competitions.standings.honours import podium
from tests.support.api import call
from tests.support.tables import by_name, champion_names, playing, score


def play_out(owner, bracket):
    while tables := list(playing(bracket)):
        score(owner, tables[0], [1])
    bracket.refresh_from_db()
    assert bracket.is_finished


@pytest.mark.parametrize("format", ["knockout", "double_elimination"])
def test_a_finalist_who_withdraws_keeps_their_row_but_is_not_on_the_podium(owner, start, format):
    bracket = start(4, format=format, table_size=2)
    for table in list(playing(bracket)):
        score(owner, table, [1])
    drop_out(owner, by_name(bracket)["Ada"].entry)
    play_out(owner, bracket)
    ada = by_name(bracket)["Ada"]
    assert ada.rank <= 3
    assert (ada.wins, ada.tournament_points, ada.has_medal, ada.notes) == (1, 10, False, ["Withdrawn"])
    on_podium = [row.entry.name for _, rows in podium(standings(bracket)) for row in rows]
    assert "Bao" in on_podium and "Ada" not in on_podium


def test_a_correction_cannot_give_the_title_to_someone_who_has_withdrawn(api, owner, start):
    bracket = start(2, format="knockout", table_size=2, preset="tournament", options={"rounds": 2})
    [final] = playing(bracket)
    score(owner, final, [1], [2])
    drop_out(owner, by_name(bracket)["Ada"].entry)
    call(api, "put", f"tables/{final.pk}/sheet/", rounds=[[1], [1]], reason="Ada cleared both")
    bracket.refresh_from_db()
    ada = by_name(bracket)["Ada"]
    assert (ada.tournament_points, ada.has_medal, champion_names(bracket)) == (19, False, ["Bao"])
