"""What brackets make of people who never come, or leave."""

from random import Random

import pytest

from league.competitions.nights.seat_changes import leave
from league.competitions.scoring.typed_results import write_sheet
from league.competitions.setup.creating import create_competition
from league.competitions.standings.competitions import standings
from tests.support.bots import play_bracket
from tests.support.pages import all_pages_open
from tests.support.tables import (
    at,
    by_name,
    champion_names,
    never_comes,
    outcomes,
    playing,
    ranks,
    score,
    scores,
    seats,
    table_of,
    totals,
    wins,
)


def test_an_absent_player_is_last_at_a_final_table(owner, start):
    cup = start(4, format="knockout", preset="tournament")
    final = at(cup, 1, 1)
    never_comes(owner, final, "Ada")
    score(owner, final, [2], [2], [2], [3], [3], [4], stop=True)
    assert ranks(cup) == {"Bao": 1, "Carys": 2, "Dev": 3, "Ada": 4}
    assert [(seat.points, seat.place, round(seat.league_points)) for seat in final.seats.all()] == [
        (0, 4, 0),
        (27, 1, 100),
        (19, 2, 67),
        (10, 3, 33),
    ]
    assert (by_name(cup)["Ada"].played, by_name(cup)["Ada"].notes) == (0, ["Never came"])


def test_leavers_are_placed_behind_those_who_stayed_and_the_later_leaver_first(owner, start):
    cup = start(4, format="knockout", preset="tournament")
    final = at(cup, 1, 1)
    score(owner, final, [1], [1])
    leave(owner, final, 1)
    score(owner, final, [2])
    leave(owner, final, 2)
    score(owner, final, [3], stop=True)
    assert totals(final) == [(19, 4), (10, 3), (10, 1), (0, 2)]
    assert (outcomes(final), champion_names(cup)) == (["left", "left", "played", "played"], ["Carys"])


def test_someone_who_misses_every_table_gets_nothing_for_their_bye(owner, start):
    league = start(5, format="round_robin", table_size=2)
    while tables := playing(league):
        if "Elsa" in seats(tables[0]):
            never_comes(owner, tables[0], "Elsa")
        else:
            wins(owner, tables[0], min(seats(tables[0])))
    assert (scores(league)["Elsa"], ranks(league)["Elsa"]) == (0, 5)
    # One walkover worth 10, in four games, and a bye at that average.
    assert scores(league)["Dev"] == 12.5


def test_staying_away_does_not_protect_a_lead(owner, start):
    league = start(4, format="round_robin", table_size=2, ranking="league_points")
    for winner, loser in [
        ("Ada", "Carys"),
        ("Ada", "Dev"),
        ("Bao", "Carys"),
        ("Dev", "Bao"),
        ("Carys", "Dev"),
    ]:
        wins(owner, table_of(league, winner, loser), winner)
    never_comes(owner, table_of(league, "Ada", "Bao"), "Ada")
    assert (scores(league)["Ada"], scores(league)["Bao"], champion_names(league)) == (200, 200, ["Bao"])
    assert by_name(league)["Bao"].separated_by == ["head-to-head"]


def test_a_walkover_is_worth_the_mean_winning_score_or_the_players_own_points(owner, start):
    swiss = start(8, format="swiss", table_size=2, preset="tournament", planned_sittings=1)
    first, second, quit_early, quit_late = playing(swiss)
    score(owner, first, [1], [1], [2], stop=True)
    score(owner, second, [1], [1], [1], stop=True)
    score(owner, quit_early, [1])
    score(owner, quit_late, *[[1]] * 4)
    for table in (quit_early, quit_late):
        leave(owner, table, 2)
    assert outcomes(quit_early) == ["walkover", "left"]
    rows = [by_name(swiss)[seats(table)[0]] for table in (quit_early, quit_late)]
    assert [(row.score, row.wins, row.league_points) for row in rows] == [(23, 1, 100), (34, 1, 100)]


@pytest.mark.slow
def test_a_semi_final_that_neither_comes_to_puts_both_out(client, owner, start):
    cup = start(4, format="knockout", table_size=2)
    never_comes(owner, at(cup, 1, 1), "Ada", "Dev")
    wins(owner, at(cup, 1, 2), "Carys")
    assert (champion_names(cup), outcomes(at(cup, 2, 1))) == (["Carys"], ["walkover"])
    assert ranks(cup) == {"Carys": 1, "Bao": 2, "Ada": 3, "Dev": 3}
    assert all_pages_open(client, owner)


def test_a_table_with_an_unearned_place_is_played_short(owner, start):
    cup = start(9, format="knockout", table_size=3)
    never_comes(owner, at(cup, 1, 1), *seats(at(cup, 1, 1)))
    for number in (2, 3):
        score(owner, at(cup, 1, number), [1])
    final = at(cup, 2, 1)
    assert (final.status, seats(final)) == ("playing", ["Bao", "Carys"])


def test_a_final_to_which_nobody_comes_has_no_champion(client, owner, start):
    cup = start(4, format="knockout", table_size=2)
    for number in (1, 2):
        score(owner, at(cup, 1, number), [1])
    never_comes(owner, at(cup, 2, 1), "Ada", "Bao")
    assert (champion_names(cup), cup.is_finished, min(ranks(cup).values())) == ([], True, 2)
    assert "there is no champion" in client.get(cup.get_absolute_url()).text


def test_a_bye_does_not_lift_a_no_show_above_someone_who_came(owner, start):
    cup = start(3, format="knockout", table_size=2)
    wins(owner, at(cup, 1, 1), "Bao")
    never_comes(owner, at(cup, 2, 1), "Ada")
    assert ranks(cup) == {"Bao": 1, "Carys": 2, "Ada": 3}


@pytest.mark.slow
def test_in_a_double_elimination_an_absence_is_one_loss_even_for_both(client, owner, start):
    cup = start(4, format="double_elimination")
    never_comes(owner, table_of(cup, "Ada", "Dev"), "Ada", "Dev")
    wins(owner, table_of(cup, "Bao", "Carys"), "Bao")
    wins(owner, table_of(cup, "Ada", "Dev", "Carys"), "Dev")
    for _ in range(2):
        wins(owner, table_of(cup, "Bao", "Dev"), "Dev")
    assert champion_names(cup) == ["Dev"]
    assert all_pages_open(client, owner)


def test_a_bye_scores_its_sittings_average_until_there_is_a_game_and_later_byes_wait(client, owner, start):
    league = start(5, format="round_robin", table_size=2)
    first = at(league, 1, 1)
    resting = league.sittings.first().sitting_out.get().name
    score(owner, first, [1])
    assert (scores(league)[resting], scores(league)[seats(first)[0]]) == (5, 10)
    assert "average until they have a game" in client.get(league.get_absolute_url()).text


def test_whoever_had_a_walkover_does_not_sit_out_next(owner, start):
    swiss = start(3, format="swiss", table_size=2)
    table = at(swiss, 1, 1)
    never_comes(owner, table, seats(table)[0])
    assert swiss.sittings.last().sitting_out.get().name == seats(table)[0]


def test_those_level_after_every_tie_break_are_joint_champions(client, owner, start):
    league = start(3, format="round_robin", table_size=2)
    for winner, loser in [("Ada", "Bao"), ("Bao", "Carys"), ("Carys", "Ada")]:
        wins(owner, table_of(league, winner, loser), winner)
    assert champion_names(league) == ["Ada", "Bao", "Carys"]
    page = client.get(league.get_absolute_url()).text
    assert ("Joint champions" in page, "split" in page) == (True, False)


@pytest.mark.parametrize("format", ["knockout", "double_elimination", "round_robin"])
@pytest.mark.slow
def test_identical_bots_are_joint_champions(client, owner, club, format):
    cup = create_competition(owner, club, name="Cup", format=format, has_bots=True, series_games=2)
    play_bracket(owner, cup, "greedy", "greedy")
    assert champion_names(cup) == ["greedy", "greedy #2"]
    assert all_pages_open(client, owner)


def test_a_drawn_series_is_not_a_win(owner, club):
    league = create_competition(owner, club, name="Cup", format="round_robin", has_bots=True, series_games=2)
    play_bracket(owner, league, "greedy", "greedy")
    assert [(row.played, row.wins) for row in standings(league)] == [(1, 0), (1, 0)]


def test_a_game_that_is_reopened_with_its_winner_kept_can_end_either_way(owner, start):
    cup = start(4, format="knockout", table_size=2)
    for table in (at(cup, 1, 1), at(cup, 1, 2), at(cup, 2, 1)):
        score(owner, table, [1])
    write_sheet(owner, at(cup, 1, 1), [], reason="Misread", misfit="reopen", played="keep")
    score(owner, at(cup, 1, 1), [2])
    assert champion_names(cup) == ["Ada"]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_being_absent_never_pays_better_than_coming_last_nor_costs_an_opponent(owner, start, seed):
    draw = Random(seed)
    size = draw.choice([2, 3, 4])
    entries = draw.randint(size, 7)
    sittings = draw.choice([2, 3])
    settings = {"format": "round_robin", "ranking": "league_points", "preset": "tournament"}

    def final_scores(*, stays_away):
        league = start(entries, table_size=size, planned_sittings=sittings, **settings)
        games = Random(seed)
        for table in playing(league):
            names = seats(table)
            misses = "Ada" in names and games.random() < 0.7
            others = [name for name in names if not (misses and name == "Ada")]
            # When Ada comes last, everyone else has to score.
            clearers = games.choices(others, k=3) + (others if misses else [])
            if misses and stays_away:
                never_comes(owner, table, "Ada")
            if table.is_playing:
                score(owner, table, *[[names.index(name) + 1] for name in clearers], stop=True)
        return scores(league)

    absent, last = final_scores(stays_away=True), final_scores(stays_away=False)
    assert absent.pop("Ada") <= last.pop("Ada")
    assert [name for name in last if absent[name] < last[name]] == []
