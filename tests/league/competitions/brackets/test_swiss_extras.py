"""Joining a Swiss late, and the strength of opponents."""

import pytest

from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.nights import drafts, publishing
from league.competitions.ranking.nights import nights_played
from league.competitions.setup.creating import create_competition
from league.competitions.setup.settings import update_competition
from league.core.errors import RefusedError
from tests.support.tables import by_name, playing, score, seats, wins


@pytest.fixture
def swiss(owner, club, players):
    swiss = create_competition(
        owner, club, name="Swiss", format="swiss", table_size=2, tie_breaks=["opponents"], seed="swiss"
    )
    enter_players(owner, swiss, players[:8])
    start_bracket(owner, swiss)
    return swiss


def play_a_stage(owner, swiss):
    """The name that is earlier in the alphabet wins. Returns the pairings."""
    tables = playing(swiss)
    for table in tables:
        wins(owner, table, min(seats(table)))
    swiss.refresh_from_db()
    return [sorted(seats(table)) for table in tables]


def test_latecomers_miss_the_stages_that_were_played_and_add_none(owner, swiss, players):
    play_a_stage(owner, swiss)
    enter_players(owner, swiss, players[8:10])
    assert {"Isla", "Jonah"} <= {name for table in playing(swiss) for name in seats(table)}
    assert (by_name(swiss)["Isla"].score, by_name(swiss)["Isla"].notes) == (
        0,
        ["Joined late, and has 1 absence"],
    )
    play_a_stage(owner, swiss)
    play_a_stage(owner, swiss)
    assert (swiss.is_finished, by_name(swiss)["Isla"].played, by_name(swiss)["Ada"].played) == (True, 2, 3)


def test_a_stage_that_has_begun_stands_and_the_latecomer_plays_the_next(owner, swiss, players):
    before = [seats(table) for table in playing(swiss)]
    for table in playing(swiss):
        score(owner, table, [1])
    enter_players(owner, swiss, players[8:10])
    assert [seats(table) for table in playing(swiss)] == before
    for table in playing(swiss):
        score(owner, table, stop=True)
    assert len(playing(swiss)) == 5


def test_a_latecomer_for_whom_the_stage_has_no_seat_is_absent_and_does_not_sit_out(owner, swiss, players):
    play_a_stage(owner, swiss)
    enter_players(owner, swiss, players[8:9])
    play_a_stage(owner, swiss)
    assert by_name(swiss)["Isla"].notes[0] == "Joined late, and has 2 absences"


def test_it_is_too_late_once_the_last_stage_has_begun(owner, swiss, players):
    play_a_stage(owner, swiss)
    play_a_stage(owner, swiss)
    for table in playing(swiss):
        score(owner, table, [1])
    with pytest.raises(RefusedError, match="too late to join"):
        enter_players(owner, swiss, players[8:10])
    assert swiss.entries.count() == 8


def test_a_round_robin_takes_nobody_late(owner, club, players):
    league = create_competition(owner, club, name="League", format="round_robin", table_size=2)
    enter_players(owner, league, players[:3])
    start_bracket(owner, league)
    with pytest.raises(RefusedError, match="already started"):
        enter_players(owner, league, players[3:4])


def test_those_level_on_wins_are_ordered_as_the_sum_of_their_opponents_wins_orders_them(owner, swiss):
    games = [game for _ in range(3) for game in play_a_stage(owner, swiss)]
    rows = by_name(swiss)
    won = {name: sum(winner == name for winner, _ in games) for name in rows}
    keys = {
        name: (
            won[name],
            sum(won[other] for game in games if name in game for other in game if other != name),
        )
        for name in rows
    }
    assert {name: row.rank for name, row in rows.items()} == {
        name: 1 + sum(other > key for other in keys.values()) for name, key in keys.items()
    }
    assert any(row.separated_by == ["strength of opponents"] for row in rows.values())


def test_a_partner_is_no_opponent(owner, season, night, players):
    update_competition(owner, season, preset="team")
    drafts.set_draft(owner, night, [[player.pk for player in players[:4]]])
    score(owner, publishing.publish(owner, night).tables.get(), [1], stop=True)
    names = dict(season.entries.values_list("pk", "player__name"))
    [results] = nights_played(season, None, None).values()
    assert {names[other] for entry, other in results.pairings() if names[entry] == "Ada"} == {"Bao", "Dev"}
