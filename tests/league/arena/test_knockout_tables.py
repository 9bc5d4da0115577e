"""Short tables and forfeits in a bracket of bots."""

import pytest

from league.competitions.brackets.entries import enter_bots
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Series, Table
from league.competitions.setup.creating import create_competition
from league.competitions.setup.settings import update_competition
from league.competitions.standings.competitions import standings
from tests.support.api import call
from tests.support.bots import do_all_work, entrant, house, play_bracket
from tests.support.pages import all_pages_open
from tests.support.tables import by_name, champion_names

NEVER_MOVES = "def choose(view):\n    return 1 / 0\n"


@pytest.fixture
def cup(owner, bracket):
    return update_competition(owner, bracket, table_size=4, preset="trash", series_games=48)


@pytest.mark.parametrize(("field", "advancing"), [(2, 1), (5, 1), (6, 1), (8, 1), (30, 1), (5, 2)])
@pytest.mark.slow
def test_every_table_is_full_and_no_filler_advances_or_is_ranked(owner, cup, field, advancing):
    update_competition(owner, cup, advancing=advancing)
    play_bracket(owner, cup, *["random"] * field)
    fillers = set(cup.entries.filter(is_guest=True).values_list("pk", flat=True))
    assert cup.is_finished and fillers
    for table in Table.objects.all():
        assert (table.seats.count(), table.series.plan.bots) == (4, 4)
        assert fillers.isdisjoint(table.order)
    assert [row.entry.version.bot.name for row in standings(cup)] == ["random"] * field


@pytest.mark.parametrize(("format", "stages"), [("swiss", 3), ("round_robin", 2)])
@pytest.mark.slow
def test_house_bots_fill_the_short_tables_where_points_are_added_up(client, owner, club, format, stages):
    settings = {"format": format, "has_bots": True, "preset": "trash", "series_games": 48}
    if format == "round_robin":
        settings["planned_sittings"] = stages
    contest = create_competition(owner, club, name="League", **settings)
    play_bracket(owner, contest, *["random"] * 5)
    assert (contest.is_finished, contest.sittings.count()) == (True, stages)
    assert {table.series.plan.bots for table in Table.objects.all()} == {4}
    rows = list(standings(contest))
    assert [(row.entry.version.bot.name, row.played) for row in rows] == [("random", stages)] * 5
    # Each stage has a table of three entries and one of two.
    assert sum(row.score for row in rows) == stages * (150 + 100)
    assert "only fill empty seats" in client.get(contest.get_absolute_url()).text
    assert all_pages_open(client, owner)


@pytest.mark.slow
def test_a_filler_that_beats_both_finalists_has_no_place(api, client, owner, cup):
    update_competition(owner, cup, preset="classic")
    play_bracket(owner, cup, "random", "random")
    table = Table.objects.get()
    reply = call(api, "get", f"tables/{table.pk}/")
    assert max(reply["series"]["bots"], key=lambda bot: bot["share"])["name"].startswith("counter")
    assert [seat["place"] for seat in reply["seats"] if seat["is_guest"]] == [None, None]
    assert client.get(table.get_absolute_url()).text.count("Fills a seat, and cannot advance") == 2
    assert all_pages_open(client, owner)


@pytest.mark.parametrize("field", [2, 3])
def test_identical_finalists_are_still_joint_champions_beside_fillers(owner, cup, field):
    play_bracket(owner, cup, *["greedy"] * field)
    assert (Series.objects.get().tally.verdict, len(champion_names(cup))) == ("identical", field)


def test_a_knock_out_that_began_without_fillers_keeps_its_tables(owner, cup, monkeypatch):
    enter_bots(owner, cup, house(*["random"] * 4, "greedy"))
    with monkeypatch.context() as as_released:
        as_released.setattr("league.competitions.formats.elimination.add_fillers", lambda *args: None)
        start_bracket(owner, cup)
    do_all_work()
    cup.refresh_from_db()
    assert cup.is_finished
    assert [table.seats.count() for table in Table.objects.all()] == [2, 3, 2]


@pytest.mark.slow
def test_a_bot_that_never_moved_has_a_note_and_no_medal_or_highlight(client, owner, cup):
    update_competition(owner, cup, preset="classic", table_size=3)
    entrant(owner, cup, "kim", NEVER_MOVES)
    play_bracket(owner, cup, "random", "random")
    row = by_name(cup)["kim bot v1"]
    assert (row.rank, row.has_medal, row.notes) == (3, False, ["Forfeited 1 series for its faults"])
    assert "rank r3" not in client.get(cup.get_absolute_url()).text
    page = client.get(Table.objects.get().get_absolute_url())
    assert "rank r3" not in page.text


@pytest.mark.slow
def test_no_highlight_is_a_game_that_the_table_won_for_a_forfeited_bot(client, owner, cup):
    update_competition(owner, cup, table_size=2)
    entrant(owner, cup, "kim", NEVER_MOVES)
    play_bracket(owner, cup, "random")
    page = client.get(Table.objects.get().get_absolute_url())
    assert ["kim bot v1 (forfeited)"] in [game.winners for game in page.context["games"]]
    assert {winner for _, game in page.context["highlights"] for winner in game.winners} == {"random"}


@pytest.mark.slow
def test_a_final_that_every_bot_forfeits_has_no_champion(client, owner, cup):
    for name in ("kim", "lee"):
        entrant(owner, cup, name, NEVER_MOVES)
    play_bracket(owner, cup)
    assert cup.is_finished
    assert [(row.is_champion, row.has_medal, row.wins) for row in standings(cup)] == [(False, False, 0)] * 2
    assert "so nobody wins" in client.get(Table.objects.get().get_absolute_url()).text


@pytest.mark.slow
@pytest.mark.parametrize("format", ["swiss", "round_robin"])
def test_a_bot_that_never_moved_has_a_note_and_no_medal_where_points_are_added_up(owner, club, format):
    settings = {
        "format": format,
        "has_bots": True,
        "table_size": 3,
        "series_games": 48,
        "planned_sittings": 1,
    }
    contest = create_competition(owner, club, name="League", **settings)
    entrant(owner, contest, "kim", NEVER_MOVES)
    play_bracket(owner, contest, "random", "greedy")
    rows = list(standings(contest))
    assert [row.has_medal for row in rows] == [True, True, False]
    assert (rows[2].entry.name, rows[2].notes) == ("kim bot v1", ["Forfeited 1 series for its faults"])
