"""Houses, whose members' scores are added together."""

import pytest

from league.clubs.groupings import create_grouping, delete_grouping, update_grouping
from league.clubs.models import House
from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.nights import drafts, publishing
from league.competitions.nights.closing import close_night
from league.competitions.scoring.totals_only import write_totals
from league.competitions.scoring.typed_results import preview
from league.competitions.setup.adjustments import adjust
from league.competitions.setup.creating import create_competition
from league.competitions.setup.finishing import finish_season, reopen_season
from league.competitions.standings.titles import Kind, Title
from league.core.errors import QuestionError, RefusedError
from league.identities.erasing import erase_player
from league.identities.merging import merge_players
from tests.support.api import call
from tests.support.moving import what_visitors_read
from tests.support.pages import words_on
from tests.support.tables import playing, seats, wins


@pytest.fixture
def red(owner, club, players):
    """Ada, Bao and Carys, and Keiko, who never plays."""
    return create_grouping(owner, club, House, "Red", [player.pk for player in (*players[:3], players[-1])])


@pytest.fixture
def blue(owner, club, players):
    return create_grouping(owner, club, House, "Blue", [players[3].pk])


@pytest.fixture
def table(owner, tonight, players, red, blue):
    drafts.set_draft(owner, tonight, [[player.pk for player in players[:5]]])
    table = publishing.publish(owner, tonight).tables.get()
    write_totals(owner, table, [34, 19, 0, 45, 27], odd="keep")
    return table


def houses(api, competition):
    rows = call(api, "get", f"competitions/{competition.pk}/houses/")["results"]
    return [(row["rank"], row["name"], row["total"], pytest.approx(row["average"])) for row in rows]


def test_the_organiser_chooses_whether_the_total_or_the_average_ranks_them(api, season, table):
    assert houses(api, season) == [(1, "Red", 53, 53 / 3), (2, "Blue", 45, 45)]
    call(api, "patch", f"competitions/{season.pk}/", house_ranking="average")
    assert houses(api, season) == [(1, "Blue", 45, 45), (2, "Red", 53, 53 / 3)]
    call(api, "patch", f"competitions/{season.pk}/", ranking="league_points")
    assert houses(api, season) == [(1, "Blue", 100, 100), (2, "Red", 100, 100 / 3)]


def test_a_bonus_counts_but_does_not_make_someone_a_member_who_played(api, owner, season, players, table):
    adjust(owner, season, "bonus", "Tidied up", {players[-1].pk: 7})
    assert houses(api, season)[0] == (1, "Red", 60, 20)


def test_a_finished_season_keeps_its_houses_unless_it_is_reopened_to_follow(
    api, owner, season, players, table, red, blue
):
    finish_season(owner, season)
    before = houses(api, season)
    update_grouping(owner, blue, players=[players[0].pk, players[3].pk])
    assert houses(api, season) == before
    with pytest.raises(RefusedError, match="so it stays"):
        delete_grouping(owner, red)
    with pytest.raises(QuestionError, match="Ada changed house"):
        reopen_season(owner, season)
    reopen_season(owner, season, "follow")
    assert houses(api, season) == [(1, "Blue", 79, 39.5), (2, "Red", 19, 9.5)]


def test_houses_are_in_the_standings_on_the_screen_in_the_honours_and_published(
    client, owner, club, season, tonight, table
):
    assert "Houses # House Played Total Average 1 Red 3 53 17.7" in words_on(
        client.get(season.get_absolute_url())
    )
    assert "Houses 1 Red 53 2 Blue 45" in words_on(client.get(f"/clubs/{club.pk}/screen/"))
    close_night(owner, tonight, {})
    finish_season(owner, season)
    assert "Winning house: Red" in words_on(client.get(f"/clubs/{club.pk}/honours/"))
    assert sum("1 Red 3 53 17.7" in page for page in what_visitors_read(club)) == 1
    shown = preview(owner, table, write_totals, totals=[19, 19, 0, 45, 27], odd="keep")
    assert shown.effects.titles == [(Title(Kind.WINNING_HOUSE), ["Red"], ["Blue"])]


def test_a_club_with_no_houses_sees_none(client, club, season, sitting):
    pages = [club.get_absolute_url(), season.get_absolute_url(), f"/clubs/{club.pk}/screen/"]
    assert [path for path in pages if "house" in words_on(client.get(path)).lower()] == []


def test_erasing_and_merging_leave_a_houses_points_with_it(api, owner, season, players, table):
    before = houses(api, season)
    erase_player(owner, players[0])
    merge_players(owner, players[6], players[3])
    assert houses(api, season) == before
    assert call(api, "get", f"players/{players[0].pk}/")["house"] is None


def test_a_round_robin_keeps_the_houses_that_it_finished_with(api, owner, club, players, red, blue):
    league = create_competition(owner, club, name="League", format="round_robin", table_size=2)
    enter_players(owner, league, players[2:4])
    start_bracket(owner, league)
    [table] = playing(league)
    wins(owner, table, max(seats(table)))
    update_grouping(owner, red, players=[players[3].pk])
    assert houses(api, league) == [(1, "Blue", 100, 100), (2, "Red", 0, 0)]


def test_the_roster_reads_houses_and_divisions_for_new_and_known_players(api, club, players, red):
    text = "Name,House,Division\nAda,Green,Juniors\nBao,,Juniors\nMo,red,-\n"
    for _ in range(2):
        call(api, "post", f"clubs/{club.pk}/roster/", text=text)
    placed = club.players.filter(name__in=["Ada", "Bao", "Mo"]).values_list("house__name", "division__name")
    assert list(placed) == [("Green", "Juniors"), ("Red", "Juniors"), ("Red", None)]
    assert [each["name"] for each in call(api, "get", f"houses/?club={club.pk}")["results"]] == [
        "Red",
        "Green",
    ]


@pytest.mark.parametrize(
    "values", [["12 Acacia Avenue", "3 Mill Lane"], ["12", "14b"], ["Rose Cottage", "The Old Mill"]]
)
def test_addresses_under_the_heading_house_are_not_published_as_houses(api, club, values):
    call(api, "post", f"clubs/{club.pk}/roster/", text=f"Name,House\nAda,{values[0]}\nBao,{values[1]}\n")
    assert not club.houses.exists()


def test_any_column_can_be_chosen_for_houses(api, club):
    call(
        api,
        "post",
        f"clubs/{club.pk}/roster/",
        text="Name,Class\nAda,4B\nBao,4B\n",
        columns=["name", "house"],
    )
    assert list(club.houses.values_list("name", flat=True)) == ["4B"]
