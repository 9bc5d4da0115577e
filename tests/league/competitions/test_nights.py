import pytest

from league.clubs.services import add_players, create_club
from league.competitions.nights import publishing
from league.competitions.nights.attendance import set_attendance
from league.competitions.setup.finishing import finish_season, reopen_season
from league.competitions.setup.settings import update_competition
from league.core.errors import RefusedError
from tests.league.helpers import score


def test_only_those_ticked_off_are_seated(owner, night, players):
    set_attendance(owner, night, [player.pk for player in players[:7]])
    tables = publishing.publish(owner, night).tables.all()
    assert [table.seats.count() for table in tables] == [4, 3]
    assert {seat.entry.player for table in tables for seat in table.seats.all()} == set(players[:7])


def test_another_clubs_player_cannot_attend(owner, night):
    [stranger] = add_players(owner, create_club(owner, name="Elsewhere"), ["Eve"])
    with pytest.raises(RefusedError, match="not on this club's roster"):
        set_attendance(owner, night, [stranger.pk])


def test_the_next_sitting_waits_for_the_tables_in_play(owner, night, table):
    score(owner, table, [1], stop=True)
    with pytest.raises(RefusedError, match="table 2, 3"):
        publishing.publish(owner, night)


def test_a_seating_can_be_taken_back_only_before_it_is_scored(owner, night, sitting):
    publishing.unpublish(owner, sitting)
    again = publishing.publish(owner, night)
    score(owner, again.tables.first(), [1])
    with pytest.raises(RefusedError, match="Rounds have been scored"):
        publishing.unpublish(owner, again)


def test_a_table_keeps_the_rules_that_it_was_seated_under(owner, season, table):
    update_competition(owner, season, preset="classic")
    table.refresh_from_db()
    assert (season.rules.rounds, table.rules.rounds) == (None, 10)


def test_a_finished_season_is_final_until_it_is_reopened(owner, season, sitting, table):
    with pytest.raises(RefusedError, match="still playing"):
        finish_season(owner, season)
    for each in sitting.tables.all():
        score(owner, each, [1], stop=True)
    finish_season(owner, season)
    with pytest.raises(RefusedError, match="has finished"):
        publishing.publish(owner, sitting.night)
    reopen_season(owner, season)
    assert publishing.publish(owner, sitting.night).number == 2
