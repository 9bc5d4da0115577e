"""Importing past results into a season, and undoing that."""

import datetime as dt

import pytest

from league.clubs.groupings import create_grouping
from league.clubs.models import House
from league.clubs.services import add_players, update_player
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import ImportedScore
from league.competitions.nights.attendance import entries_for
from league.competitions.nights.schedule import schedule_night
from league.competitions.setup.creating import create_competition, last_season
from league.competitions.setup.feeds import Ranks
from league.competitions.standings import happening
from league.identities.erasing import erase_player
from league.identities.merging import merge_players
from tests.support.api import call
from tests.support.moving import copy_of, what_visitors_read
from tests.support.pages import all_pages_open, form_values, words_on

SHEET = """Name,House,7 Jan 2025,14 Jan 2025,21 Jan 2025,Total
Ivy Marsh,Red,30,,45,75
Omar Reed,Blue,19,40,27,86
Amy Stone,Red,-,0,45,45
"""


@pytest.fixture
def past(owner, club):
    return create_competition(owner, club, name="Spring", format="season", ranking="tournament_points")


def send(api, season, text=SHEET, status=200, **options):
    return call(api, "post", f"competitions/{season.pk}/results/", status, text=text, **options)


def rows(api, season):
    found = call(api, "get", f"competitions/{season.pk}/standings/")["results"]
    return [(row["name"].split()[0][0], row["score"]) for row in found]


def state(club):
    return [
        list(club.players.values_list("name", "house")),
        list(club.houses.values_list("name")),
        list(club.competitions.values_list("name", "entries", "nights", "nights__is_closed", "sittings")),
        ImportedScore.objects.count(),
    ]


def test_imported_nights_are_ranked_like_any_other(api, owner, club, past, client):
    reply = send(api, past)
    assert (reply["new_scores"], reply["nights"]) == (7, ["2025-01-07", "2025-01-14", "2025-01-21"])
    assert rows(api, past) == [("O", 86), ("I", 75), ("A", 45)]
    call(api, "patch", f"competitions/{past.pk}/", best_nights=2)
    assert rows(api, past) == [("I", 75), ("O", 67), ("A", 45)]
    houses = call(api, "get", f"competitions/{past.pk}/houses/")["results"]
    assert [(each["name"], each["total"], each["average"]) for each in houses] == [
        ("Red", 120, 60),
        ("Blue", 67, 67),
    ]

    nights = call(api, "get", f"nights/?competition={past.pk}")["results"]
    assert [(night["is_imported"], len(night["attendance"])) for night in nights] == [
        (True, 2),
        (True, 2),
        (True, 3),
    ]
    assert "Imported, with no tables" in words_on(client.get(f"/nights/{nights[0]['id']}/?by=table"))
    assert "undo its import" in call(api, "post", f"nights/{nights[0]['id']}/reopen/", 400)["detail"]
    assert all_pages_open(client, owner)


def test_in_league_points_a_night_is_one_game_against_everyone_who_came(api, past, client):
    call(api, "patch", f"competitions/{past.pk}/", ranking="league_points")
    send(api, past)
    assert rows(api, past) == [("I", 100 + 75), ("O", 0 + 100 + 0), ("A", 0 + 75)]
    assert "one game against everyone who came" in words_on(client.get(past.get_absolute_url()))


def test_a_preview_and_a_second_import_change_nothing(api, club, past):
    before = state(club)
    assert send(api, past, preview=True)["new"] == ["Ivy Marsh", "Omar Reed", "Amy Stone"]
    assert state(club) == before
    send(api, past)
    call(api, "post", f"competitions/{past.pk}/finish/")
    after = state(club)
    again = send(api, past)
    assert (again["id"], again["new_scores"], again["known_scores"], state(club)) == (None, 0, 7, after)


def test_the_same_sheet_does_not_bring_back_someone_who_was_erased_or_renamed(api, owner, club, past):
    send(api, past)
    erase_player(owner, club.players.get(name="Ivy Marsh"))
    update_player(owner, club.players.get(name="Amy Stone"), name="Amelia Stone")
    before = state(club)
    assert send(api, past)["new"] == []
    assert state(club) == before


def test_a_longer_sheet_adds_only_its_new_night_and_a_changed_score_is_refused(api, past):
    first = send(api, past)
    longer = "Name,21 Jan 2025,28 Jan 2025\nIvy Marsh,45,20"
    assert send(api, past, longer)["new_scores"] == 1
    refusal = send(api, past, longer.replace("45", "54"), 400)["detail"]
    assert "has 54 on 21 January 2025, but 45 was imported before" in refusal
    assert "Undo that one first" in call(api, "delete", f"imports/{first['id']}/", 400)["detail"]
    assert rows(api, past)[0] == ("I", 95)


def test_undoing_leaves_the_club_as_it_was(api, owner, club, past):
    add_players(owner, club, ["Ivy Marsh"])
    schedule_night(owner, past, dt.date(2025, 1, 14), dt.time(19))
    before = state(club)
    call(api, "delete", f"imports/{send(api, past)['id']}/", 204)
    assert state(club) == before


def test_undoing_keeps_a_player_who_has_other_results(api, club, past):
    first = send(api, past)
    send(api, past, "Name,28 Jan 2025\nIvy Marsh,20")
    call(api, "delete", f"imports/{first['id']}/", 204)
    assert (rows(api, past), club.players.count(), past.nights.count()) == ([("I", 20)], 1, 1)


def test_undoing_keeps_anyone_who_has_been_given_an_alias_or_merged(api, owner, club, past):
    [earlier] = add_players(owner, club, ["Omar Reed-Jones"])
    saved = send(api, past)
    update_player(owner, club.players.get(name="Ivy Marsh"), alias="Sparrow")
    merge_players(owner, club.players.get(name="Omar Reed"), earlier)
    call(api, "delete", f"imports/{saved['id']}/", 204)
    assert sorted(club.players.values_list("name", "alias")) == [("Ivy Marsh", "Sparrow"), ("Omar Reed", "")]


def test_a_past_house_counts_for_its_season_and_leaves_the_roster_alone(api, owner, club, past):
    [ivy] = add_players(owner, club, ["Ivy Marsh"])
    green = create_grouping(owner, club, House, "Green", [ivy.pk])
    entries_for(past, [ivy.pk])
    saved = send(api, past)
    houses = call(api, "get", f"competitions/{past.pk}/houses/")["results"]
    assert [(each["name"], each["total"]) for each in houses] == [("Red", 120), ("Blue", 86)]
    assert list(green.members) == [ivy]
    call(api, "delete", f"imports/{saved['id']}/", 204)
    assert [each["name"] for each in call(api, "get", f"competitions/{past.pk}/houses/")["results"]] == [
        "Green"
    ]
    assert list(club.houses.all()) == [green]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Name,7 Jan 2199\nAnn,3", "still to come"), ("Name,7 Jan 1999\nAnn,3", "year must be from 2000")],
)
def test_a_refusal_adds_nobody(api, club, past, text, cause):
    assert cause in send(api, past, text, 400)["detail"]
    assert not club.players.exists()


def test_a_night_that_was_played_here_is_not_imported_over(api, season, tonight, table):
    assert "has been started on this site" in send(api, season, f"Name,{tonight.date}\nAda,3", 400)["detail"]


def test_the_api_asks_about_dates(api, past):
    text = "Name,01/02/2025\nAnn,3"
    assert send(api, past, text, 409)["field"] == "day_first"
    assert send(api, past, text, day_first=False)["nights"] == ["2025-01-02"]


def test_merging_joins_scores_unless_two_are_for_one_night(api, club, past):
    send(api, past, "Name,7 Jan 2025,14 Jan 2025\nIvy Marsh,30,\nIvy M,,40\nOmar Reed,1,1")
    ivy, short, omar = (club.players.get(name=name).pk for name in ("Ivy Marsh", "Ivy M", "Omar Reed"))
    assert "two people" in call(api, "post", f"players/{ivy}/merge/", 400, duplicate=omar)["detail"]
    call(api, "post", f"players/{ivy}/merge/", duplicate=short)
    assert rows(api, past) == [("I", 70), ("O", 2)]


def test_an_import_moves_with_its_club_and_can_be_undone_there(api, api_as, outsider, club, past):
    send(api, past)
    copy = copy_of(club, outsider)
    assert what_visitors_read(copy) == what_visitors_read(club)
    there = api_as(outsider)
    [saved] = call(there, "get", "imports/")["results"]
    call(there, "delete", f"imports/{saved['id']}/", 204)
    assert (copy.players.count(), copy.houses.count(), club.players.count()) == (0, 0, 3)


class Pages:
    def __init__(self, client, club):
        self.client, self.path = client, f"/clubs/{club.pk}/past-results/"

    def preview(self, text):
        self.page = self.client.post(self.path, {"names": text})
        return words_on(self.page)

    def send(self, **changes):
        shown = self.page.context
        values = {"roster": shown["signed"], **form_values(shown["form"]), **changes}
        response = self.client.post(f"{self.path}import/", values, follow=True)
        if not response.redirect_chain:
            self.page = response
        return words_on(response)


@pytest.fixture
def pages(client, owner, club):
    client.force_login(owner)
    return Pages(client, club)


def test_a_past_season_is_finished_at_once_and_listed_by_its_dates(pages, owner, club, season):
    assert "January 2025 will be led by 1. Omar Reed" in pages.preview(SHEET)
    assert "Imported 7 scores from 3 nights" in pages.send()
    pages.preview("Name,6 Feb 2024,5 Mar 2024\nIvy Marsh,1,2")
    pages.send()
    names = [str(each) for each in club.competitions.all()]
    assert names == [season.name, "January 2025", "February to March 2024"]
    assert happening.current_season(club) == last_season(club) == season


def test_a_past_season_that_has_fed_a_final_can_still_be_corrected(pages, api, owner, club, client):
    pages.preview(SHEET)
    pages.send()
    past = club.competitions.get()
    final = create_competition(owner, club, name="Final", format="knockout", feeds=[Ranks(past, 1, 2)])
    start_bracket(owner, final)
    call(api, "delete", f"imports/{past.imports.get().pk}/", 204)
    assert rows(api, past) == []
    assert all_pages_open(client, owner)
    client.force_login(owner)
    pages.preview(SHEET.replace("Red,-,0,45,45", "Blue,-,40,45,85"))
    pages.send()
    assert rows(api, past) == [("O", 86), ("A", 85), ("I", 75)]
    houses = call(api, "get", f"competitions/{past.pk}/houses/")["results"]
    assert [(each["name"], each["total"]) for each in houses] == [("Blue", 171), ("Red", 75)]
    assert "Amy S. would now have a place instead of Ivy M." in words_on(client.get(final.get_absolute_url()))


def test_a_second_tap_or_another_name_makes_no_second_season(pages, club):
    pages.preview(SHEET)
    pages.send()
    after = state(club)
    assert "has all of these scores already" in pages.send()
    assert "These results are in “January 2025” already" in pages.send(name="Spring")
    assert state(club) == after


def test_the_page_asks_about_dates_and_keeps_the_answers(pages, club):
    asked = pages.preview("Name,01/02,01/03\nIvy Marsh,1,2")
    assert "could be 1 February or 2 January" in asked and "Import the results" not in asked
    assert "Sat 1 Feb 2025 (1 came)" in pages.send(day_first="true", year="2025", update="")
    assert "Imported 2 scores" in pages.send()


def test_on_the_page_a_lookalike_is_the_same_player_unless_ticked(pages, owner, club):
    [zoe] = add_players(owner, club, ["Zoë Hart"])
    pages.preview("Name,7 Jan 2025\nZoe Hart,30\nNew Comer,5")
    pages.send(as_former="on")
    assert list(club.players.order_by("pk").values_list("is_active", "entries__imported_scores__points")) == [
        (True, 30),
        (False, 5),
    ]
    pages.client.post(f"/imports/{club.competitions.get().imports.get().pk}/undo/")
    assert (list(club.players.all()), club.competitions.count()) == ([zoe], 0)


def test_the_next_season_does_not_take_a_past_seasons_settings(pages, owner, club):
    pages.preview(SHEET)
    pages.send()
    season = create_competition(owner, club, name="Now", format="season")
    assert season.ranks_on_league_points and season.tie_breaks
