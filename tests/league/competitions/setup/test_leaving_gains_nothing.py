"""Clause 33, and what erasing a player does to the brackets that they are in."""

import pytest

from league.clubs.models import Player
from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Competition
from league.competitions.nights.closing import close_night
from league.competitions.scoring.typed_results import write_sheet
from league.competitions.seating.tables import tables_of
from league.competitions.setup.creating import create_competition
from league.competitions.setup.finishing import finish_season
from league.competitions.setup.withdrawals import drop_out, reinstate
from league.competitions.standings.competitions import standings
from league.competitions.standings.honours import podium
from league.core.errors import RefusedError
from league.identities.erasing import erase_player
from tests.support.tables import by_name, champion_names, entry_of, playing, score, seats, table_of, wins


def play_stage(owner, bracket, favourite):
    """The favourite clears three rounds. At any other table, seat 1 clears one."""
    stage = min(table.sitting.number for table in playing(bracket))
    for table in playing(bracket):
        if table.sitting.number == stage and favourite in seats(table):
            wins(owner, table, favourite, rounds=3)
        elif table.sitting.number == stage:
            wins(owner, table, seats(table)[0])


@pytest.fixture(params=["swiss", "round_robin"])
def left_by_its_leader(request, owner, start):
    bracket = start(4, format=request.param, table_size=2, planned_sittings=3, preset="tournament")
    for _ in range(2):
        play_stage(owner, bracket, "Ada")
    drop_out(owner, entry_of(bracket, "Ada"))
    play_stage(owner, bracket, "Ada")
    bracket.refresh_from_db()
    return bracket


def test_a_leader_who_withdraws_keeps_her_score_but_has_no_title_and_no_podium(left_by_its_leader):
    rows = list(standings(left_by_its_leader))
    ada = rows[-1]
    assert (ada.entry.name, ada.rank, ada.score, ada.is_champion) == ("Ada", 4, 54, False)
    assert ada.score > rows[0].score
    assert champion_names(left_by_its_leader) == [rows[0].entry.name]
    assert "Ada" not in [row.entry.name for _, step in podium(rows) for row in step]


def test_a_champion_from_before_this_rule_stands_until_a_result_changes(owner, left_by_its_leader):
    Competition.objects.update(keeps_earlier_titles=True)
    assert champion_names(left_by_its_leader) == ["Ada"]
    table = tables_of(left_by_its_leader).filter(rounds_played=1).first()
    write_sheet(owner, table, [[2]], reason="Wrong column")
    assert "Ada" not in champion_names(left_by_its_leader)


def test_a_withdrawn_entry_in_a_field_of_three_has_no_bronze(owner, start):
    bracket = start(3, format="round_robin", table_size=3, planned_sittings=2)
    play_stage(owner, bracket, None)
    drop_out(owner, entry_of(bracket, "Carys"))
    assert (by_name(bracket)["Carys"].rank, by_name(bracket)["Carys"].is_on_podium) == (3, False)


def test_withdrawing_from_a_season_costs_no_title(owner, season, two_nights):
    for night in season.nights.all():
        close_night(owner, night, {})
    drop_out(owner, entry_of(season, "Carys"))
    finish_season(owner, season)
    assert champion_names(season) == ["Carys"]


def test_a_stage_played_with_a_stand_in_is_an_absence_for_whoever_comes_back(owner, start):
    swiss = start(
        5, format="swiss", table_size=2, planned_sittings=3, ranking="league_points", preset="tournament"
    )
    play_stage(owner, swiss, "Ada")
    ada = entry_of(swiss, "Ada")
    table = table_of(swiss, "Ada")
    drop_out(owner, ada)
    wins(owner, table, seats(table)[0])
    reinstate(owner, ada)
    assert not ada.sit_outs.exists()
    row = by_name(swiss)["Ada"]
    assert (row.score, row.played) == (100, 1)


@pytest.mark.parametrize("format", ["swiss", "round_robin"])
@pytest.mark.parametrize(("stage_is_played", "has_the_sit_out"), [(False, True), (True, False)])
def test_a_turn_to_sit_out_comes_back_only_until_its_stage_is_over(
    owner, start, format, stage_is_played, has_the_sit_out
):
    bracket = start(5, format=format, table_size=2)
    first = bracket.sittings.first()
    sitter = first.sitting_out.get()
    drop_out(owner, sitter)
    if stage_is_played:
        play_stage(owner, bracket, None)
    reinstate(owner, sitter)
    assert first.sitting_out.exists() == has_the_sit_out
    assert (first in sitter.missed_sittings.all()) != has_the_sit_out


def test_a_missed_stage_counts_as_nothing_in_the_average_for_a_sit_out(owner, start):
    bracket = start(3, format="round_robin", table_size=2, planned_sittings=6, ranking="league_points")
    sitter = bracket.sittings.first().sitting_out.get()
    drop_out(owner, sitter)
    play_stage(owner, bracket, None)
    reinstate(owner, sitter)
    for table in playing(bracket):
        wins(owner, table, sitter.name if sitter.name in seats(table) else seats(table)[0])
    # There are four wins, one absence, and a sit-out that is worth the average of those five.
    assert by_name(bracket)[sitter.name].score == 400 + 80


@pytest.fixture
def cup(owner, club, players):
    cup = create_competition(owner, club, name="Cup", format="knockout", table_size=2)
    enter_players(owner, cup, players[:3])
    return cup


def test_an_erased_player_leaves_a_bracket_that_has_not_started(owner, players, cup):
    erase_player(owner, players[0])
    assert [entry.name for entry in cup.entries.all()] == ["Bao", "Carys"]


def test_someone_erased_under_an_earlier_release_is_not_seated(owner, players, cup):
    Player.objects.filter(pk=players[0].pk).update(is_erased=True)
    start_bracket(owner, cup)
    assert [sorted(seats(table)) for table in playing(cup)] == [["Bao", "Carys"]]


@pytest.mark.parametrize("format", ["knockout", "double_elimination", "round_robin", "swiss"])
def test_an_erased_player_withdraws_from_a_running_bracket_for_good(owner, players, start, format):
    bracket = start(4, format=format, table_size=2)
    wins(owner, table_of(bracket, "Ada"), "Ada")
    ada = entry_of(bracket, "Ada")
    erase_player(owner, players[0])
    with pytest.raises(RefusedError, match="erased player cannot play again"):
        reinstate(owner, ada)
    while tables := playing(bracket):
        assert not ada.seats.filter(outcome="playing").exists()
        score(owner, tables[0], [tables[0].seats.filter(outcome="playing").first().number])
    assert Competition.objects.get(pk=bracket.pk).is_finished
    assert ada.pk not in [row.entry.pk for row in standings(bracket) if row.is_champion]


def test_erasing_someone_who_has_no_more_to_play_changes_no_result(owner, players, start):
    bracket = start(4, format="swiss", table_size=2, planned_sittings=1)
    wins(owner, table_of(bracket, "Ada"), "Ada")
    before = [(row.entry.pk, row.rank) for row in standings(bracket)]
    erase_player(owner, players[0])
    assert sorted((row.entry.pk, row.rank) for row in standings(bracket)) == sorted(before)
