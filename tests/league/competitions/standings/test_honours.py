import datetime as dt

import pytest
from django.urls import reverse

from league.clubs.groupings import create_grouping, delete_grouping, update_grouping
from league.clubs.models import Division
from league.competitions.models import Table
from league.competitions.nights import drafts, publishing
from league.competitions.nights.closing import close_night
from league.competitions.nights.schedule import schedule_night
from league.competitions.scoring import typed_results
from league.competitions.scoring.links import make_cards
from league.competitions.setup.finishing import finish_season, reopen_season
from league.core.errors import QuestionError, RefusedError
from league.identities.erasing import erase_player
from league.identities.leaving import delete_club
from tests.support.api import call
from tests.support.tables import score


@pytest.fixture
def finished(owner, club, season, players):
    """Ada scores 34 and 0, Bao 19 and 27, and Carys, who comes once, 10. Ada and Carys are Juniors."""
    ada, bao, carys = (player.pk for player in players[:3])
    create_grouping(owner, club, Division, "Juniors", [ada, carys])
    for day, table, rounds in [
        (5, [ada, bao, carys], [[1], [1, 2], [1], [3], [], [1, 2]]),
        (12, [ada, bao], [[2], [2], [], [2]]),
    ]:
        night = schedule_night(owner, season, dt.date(2020, 1, day), dt.time(19, 30))
        drafts.set_draft(owner, night, [table])
        score(owner, publishing.publish(owner, night).tables.get(), *rounds, stop=True)
    finish_season(owner, season)
    return season


def honours(api, path):
    return {each["title"]: (each["names"], each["figure"]) for each in call(api, "get", path)}


def test_a_finished_season_has_champions_and_awards(api, finished):
    assert honours(api, f"competitions/{finished.pk}/honours/") == {
        "Champion": (["Bao"], ""),
        "Juniors champion": (["Ada"], ""),
        "Best night": (["Ada"], "34 points"),
        "Longest run of clears": (["Ada", "Bao"], "3 rounds"),
        "Most wins": (["Ada", "Bao"], "1 win"),
        "Best attendance": (["Ada", "Bao"], "2 nights"),
    }


def test_a_season_under_way_has_none(api, season, two_nights):
    assert honours(api, f"competitions/{season.pk}/honours/") == {}


@pytest.mark.slow
def test_a_correction_and_an_erasure_reach_every_page(client, api, owner, club, players, finished):
    paths = [
        reverse("honours", args=[club.pk]),
        reverse("certificates", args=[finished.pk]),
        club.get_absolute_url(),
    ]
    assert all("Bao" in client.get(path).text for path in paths)
    assert honours(api, f"clubs/{club.pk}/records/")["Most points"] == (["Bao"], "46 points")

    typed_results.write_sheet(owner, Table.objects.latest("pk"), [[1], [1], [1]], reason="Wrong column")
    assert honours(api, f"competitions/{finished.pk}/honours/")["Champion"] == (["Ada"], "")
    assert honours(api, f"clubs/{club.pk}/records/")["Most points"] == (["Ada"], "61 points")

    erase_player(owner, players[0])
    assert not any("Ada" in client.get(path).text for path in paths)


def test_a_division_ranks_its_own_players_and_a_finished_season_keeps_them(
    api, owner, club, players, finished
):
    juniors = club.divisions.get()
    update_grouping(owner, juniors, players=[players[1].pk])
    rows = call(api, "get", f"competitions/{finished.pk}/standings/?division={juniors.pk}")["results"]
    assert [(row["rank"], row["name"]) for row in rows] == [(1, "Ada"), (2, "Carys")]
    with pytest.raises(RefusedError, match="finished season"):
        delete_grouping(owner, juniors)


def test_certificates_go_to_the_podium_and_the_awards(client, players, finished):
    def titles(player):
        page = client.get(reverse("certificates", args=[finished.pk]), {"player": player.pk})
        return [each.title for each in page.context["certificates"]]

    assert titles(players[2]) == ["Third place", "Second place in Juniors"]
    assert titles(players[1]) == ["Champion", "Longest run of clears", "Most wins", "Best attendance"]


def test_a_night_has_its_own_results(api, finished):
    rows = call(api, "get", f"nights/{finished.nights.first().pk}/results/")["results"]
    assert [(row["name"], row["score"]) for row in rows] == [("Ada", 34), ("Bao", 19), ("Carys", 10)]


def test_a_club_with_all_of_this_can_be_deleted(owner, club, finished):
    make_cards(owner, club, 2)
    delete_club(owner, club, club.name)
    assert not Division.objects.exists()


def test_reopening_a_season_asks_whether_to_follow_a_change_of_division(api, owner, club, players, finished):
    update_grouping(owner, club.divisions.get(), players=[players[2].pk])
    with pytest.raises(QuestionError, match="changed division"):
        reopen_season(owner, finished)
    for answer, champion in [("keep", "Ada"), ("follow", "Carys")]:
        call(api, "post", f"competitions/{finished.pk}/reopen/", divisions=answer)
        call(api, "post", f"competitions/{finished.pk}/finish/")
        assert honours(api, f"competitions/{finished.pk}/honours/")["Juniors champion"][0] == [champion]


def test_a_sit_out_is_provisional_in_a_nights_results_until_it_closes(api, owner, night, players):
    drafts.set_draft(owner, night, [[players[0].pk, players[1].pk]], [players[2].pk])
    score(owner, publishing.publish(owner, night).tables.get(), [1], stop=True)

    def score_of_carys():
        rows = call(api, "get", f"nights/{night.pk}/results/")["results"]
        return next(row["score"] for row in rows if row["name"] == "Carys")

    assert score_of_carys() == 5
    close_night(owner, night, {})
    assert score_of_carys() == 0
