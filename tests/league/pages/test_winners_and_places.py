"""What the big screen, a player's page and certificates say about places and points."""

import datetime as dt
from decimal import Decimal

import pytest
from django.urls import reverse

from league.clubs.groupings import create_grouping
from league.clubs.models import Division
from league.competitions.nights import drafts, publishing
from league.competitions.nights.closing import close_night
from league.competitions.nights.schedule import schedule_night
from league.competitions.setup.adjustments import adjust
from league.competitions.setup.finishing import finish_season
from league.competitions.setup.settings import update_competition
from tests.league.pages.test_club_pages import words
from tests.support.tables import score


@pytest.fixture
def play(owner, players):
    """Play one game of a night. Each table is given as its players' indexes and its rounds."""

    def play(night, *tables, sitting_out=()):
        seated = [[players[index].pk for index in indexes] for indexes, _ in tables]
        drafts.set_draft(owner, night, seated, [players[index].pk for index in sitting_out])
        for table, (_, rounds) in zip(publishing.publish(owner, night).tables.all(), tables, strict=True):
            score(owner, table, *rounds, stop=True)

    return play


@pytest.fixture
def new_night(owner, season):
    def new_night(ranking, day=7):
        update_competition(owner, season, ranking=ranking)
        return schedule_night(owner, season, dt.date(2020, 1, day), dt.time(19, 30))

    return new_night


def screen_of(client, night):
    return words(client, reverse("projector", args=[night.pk]))


def certificates(client, season):
    page = client.get(reverse("certificates", args=[season.pk]))
    return [(each.holder.name, each.title, each.figure) for each in page.context["certificates"]]


def test_joint_winners_are_called_that_on_the_screen_and_their_certificates(
    client, owner, season, new_night, play
):
    night = new_night("tournament_points")
    play(night, ([0, 1], [[1]]), ([2, 3], [[1]]))
    close_night(owner, night, {})
    screen = screen_of(client, night)
    assert "Joint winners of the night Ada Carys 10 points" in screen
    assert "split" not in screen
    finish_season(owner, season)
    assert certificates(client, season)[:3] == [
        ("Ada", "Joint champion", "10 points"),
        ("Carys", "Joint champion", "10 points"),
        ("Bao", "Joint third place", "0 points"),
    ]
    assert "Joint champion is awarded to Ada" in words(client, reverse("certificates", args=[season.pk]))


def test_the_screen_says_what_split_a_tie_and_gives_both_kinds_of_points(
    client, owner, season, new_night, play
):
    update_competition(owner, season, tie_breaks=["wins", "other_points"])
    night = new_night("league_points")
    play(night, ([0, 1], [[1]]), ([2, 3], [[1], [1]]))
    close_night(owner, night, {})
    screen = screen_of(client, night)
    assert "Winner of the night Carys" in screen
    assert "Carys and Ada were level, and are split by tournament points." in screen
    assert "Carys 100 league points 19 tournament points Ada 100 league points 10 tournament points" in screen
    assert "1 Carys 100 19 tournament points split the tie 2 Ada 100 10 tournament" in screen
    assert "1 Carys Level, split by tournament points (19) 100 (19) 100" in words(
        client, reverse("night_by_night", args=[season.pk])
    )
    finish_season(owner, season)
    assert certificates(client, season)[0] == ("Carys", "Champion", "100 league points, 19 tournament points")


def test_a_tie_that_splits_into_two_shared_ranks_is_explained_too(client, owner, season, new_night, play):
    update_competition(owner, season, tie_breaks=["other_points"])
    night = new_night("league_points")
    play(night, ([0, 1], [[1], [1]]), ([2, 3], [[1], [1]]), ([4, 5], [[1]]), ([6, 7], [[1]]))
    close_night(owner, night, {})
    assert "Ada, Carys, Elsa and Greta were level, and are split by tournament" in screen_of(client, night)


def test_the_screen_names_the_game_of_a_table_that_is_behind(client, owner, players, tonight):
    ada, bao, carys, dev = (player.pk for player in players[:4])
    drafts.set_draft(owner, tonight, [[ada, bao]])
    score(owner, publishing.publish(owner, tonight).tables.get(), [1])
    drafts.set_draft(owner, tonight, [[carys, dev]])
    second = publishing.publish(owner, tonight).tables.get()
    score(owner, second, [1])
    screen = screen_of(client, tonight)
    assert "Still on game 1 Table 1 Round 2 of 10 Ada" in screen
    assert screen.count("Still on") == 1
    score(owner, second, stop=True)
    assert "Game 2 is over" in screen_of(client, tonight)


def test_a_junior_has_a_place_among_the_juniors_and_its_certificate(
    client, owner, club, season, players, new_night, play
):
    create_grouping(owner, club, Division, "Juniors", [player.pk for player in players[3:6]])
    # They score 34, 27, 19, 10, 0 and 0, and the last two then score 0 and 10.
    rounds = [[1, 2, 3, 4], [1, 2, 3], [1, 2], [1]]
    play(new_night("tournament_points"), ([0, 1, 2, 3, 4, 5], rounds))
    play(new_night("tournament_points", 14), ([3, 4, 5], [[1, 2]]))
    elsa = players[4].get_absolute_url()
    assert "Winter 5th of 6 10 points Juniors, Winter 2nd of 3" in words(client, elsa).replace("▲1 ", "")
    assert "Juniors" not in words(client, players[0].get_absolute_url())

    finish_season(owner, season)
    assert "Certificate 5th of 6 2nd of 3 in Juniors" in words(client, elsa)
    assert [each for each in certificates(client, season) if "Juniors" in each[1]] == [
        ("Dev", "Juniors champion", "20 points"),
        ("Elsa", "Second place in Juniors", "10 points"),
        ("Femi", "Third place in Juniors", "0 points"),
    ]


@pytest.mark.parametrize(
    ("ranking", "best"),
    [("tournament_points", "38 points"), ("league_points", "200 league points")],
)
def test_a_players_best_night_is_what_that_nights_standings_gave(
    client, owner, players, new_night, play, ranking, best
):
    # In the season her sit-out is worth less, since her average includes the games that she lost.
    first = new_night(ranking)
    play(first, ([0, 1], [[1], [1], [1]]))
    play(first, ([0, 1], [[2]]))
    play(first, ([0, 1], [[2]]))
    second = new_night(ranking, 14)
    play(second, ([0, 1], [[1], [1]]))
    play(second, ([1, 2], [[1]]), sitting_out=[0])
    for night in (first, second):
        close_night(owner, night, {})
    page = words(client, players[0].get_absolute_url())
    assert f"Last time, 14 January 1st of 3 {best}" in page
    assert f"Best night {best}" in page
    assert page.count("Best night") == 1
    assert (page.count("Includes 1 sit-out"), "so the two can differ" in page) == (2, True)


def test_all_time_mentions_points_brought_forward(client, owner, season, players, new_night, play):
    play(new_night("tournament_points"), ([0, 1], [[1]]))
    adjust(owner, season, "brought_forward", "From the old sheet", {players[0].pk: Decimal(120)})
    page = words(client, players[0].get_absolute_url())
    assert "Tournament points 10 These leave out 120 points brought forward into Winter." in page


@pytest.mark.slow
def test_a_players_page_is_refreshed_whenever_it_changes_and_not_for_other_rounds(
    client, owner, season, players, tonight
):
    update_competition(owner, season, ranking="tournament_points")
    ada, bao, carys, dev = (player.pk for player in players[:4])
    drafts.set_draft(owner, tonight, [[ada, bao], [carys, dev]])
    own, other = publishing.publish(owner, tonight).tables.all()
    path = players[0].get_absolute_url()

    def is_refreshed_after(change, *arguments, **options):
        headers = {"X-Refresh": "true", "If-None-Match": client.get(path)["ETag"]}
        before = words(client, path)
        change(owner, *arguments, **options)
        is_refreshed = client.get(path, headers=headers).status_code == 200
        assert is_refreshed == (words(client, path) != before)
        return is_refreshed

    assert is_refreshed_after(score, own, [1])
    assert not is_refreshed_after(score, other, [1])
    # Carys overtakes her.
    assert is_refreshed_after(score, other, [1])
    assert not is_refreshed_after(score, other, [1], stop=True)
    assert is_refreshed_after(score, own, stop=True)
    assert is_refreshed_after(update_competition, season, name="Spring")
    drafts.set_draft(owner, tonight, [[bao, carys, dev]], [ada])
    assert is_refreshed_after(publishing.publish, tonight)
