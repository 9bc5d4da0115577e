import pytest

from league.clubs.services import add_players, create_club
from league.competitions.nights import publishing
from league.competitions.nights.attendance import set_attendance
from league.core.errors import RefusedError
from tests.support.tables import score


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
    with pytest.raises(RefusedError, match="tables 2 and 3"):
        publishing.publish(owner, night)


def test_a_seating_can_be_taken_back_only_before_it_is_scored(owner, night, sitting):
    publishing.unpublish(owner, sitting)
    again = publishing.publish(owner, night)
    score(owner, again.tables.first(), [1])
    with pytest.raises(RefusedError, match="Rounds have been scored"):
        publishing.unpublish(owner, again)
