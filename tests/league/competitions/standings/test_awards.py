"""An award gives the figure that the standings give, and a division's title does not move unannounced."""

import datetime as dt
from decimal import Decimal

import pytest
from django.urls import reverse

from league.clubs.groupings import create_grouping, update_grouping
from league.clubs.models import Division
from league.competitions.nights import drafts, publishing
from league.competitions.nights.closing import close_night
from league.competitions.nights.schedule import schedule_night
from league.competitions.setup.adjustments import adjust
from league.competitions.setup.creating import create_competition
from league.competitions.setup.finishing import finish_season, preview_finish, reopen_season
from league.competitions.setup.settings import update_competition
from league.competitions.standings import honours
from league.competitions.standings.past_seasons import best_nights, seasons_of
from league.competitions.standings.titles import Kind, Title
from league.core.errors import QuestionError
from tests.support.careers import career
from tests.support.tables import by_name, score


def _personal_bests(player):
    entries = list(player.entries.all())
    return honours.personal_bests(player, career(player), best_nights(seasons_of(player, entries, None)))


def play_a_night(owner, season, players, day=5):
    """Ada scores 45 and sits out, Bao scores 10 and 27, and Carys sits out and scores 10."""
    ada, bao, carys = (player.pk for player in players[:3])
    night = schedule_night(owner, season, dt.date(2020, 1, day), dt.time(19, 30))
    for table, resting, rounds in [
        ([ada, bao], carys, [[1]] * 6 + [[2]]),
        ([bao, carys], ada, [[1]] * 3 + [[2]]),
    ]:
        drafts.set_draft(owner, night, [table], [resting])
        score(owner, publishing.publish(owner, night).tables.get(), *rounds, stop=True)
    close_night(owner, night, {})
    return night


def listed(found):
    return {str(each.title): ([str(holder) for holder in each.holders], each.figure) for each in found}


@pytest.mark.parametrize(
    ("ranking", "night_score", "figure"),
    [
        ("tournament_points", 90, "90 points"),
        ("league_points", 200, "200 league points, 45 tournament points"),
    ],
)
def test_best_night_is_the_figure_that_won_the_night(
    owner, club, season, players, ranking, night_score, figure
):
    update_competition(owner, season, ranking=ranking)
    night = play_a_night(owner, season, players)
    finish_season(owner, season)
    winner = honours.night_standings(night)[0]
    assert (winner.entry.name, winner.score, winner.notes) == ("Ada", night_score, ["Includes 1 sit-out"])
    assert by_name(season)["Ada"].notes == ["Includes 1 sit-out"]
    for found in (honours.awards(season), honours.records(club), _personal_bests(players[0])):
        assert listed(found)["Best night"] == (["Ada"], figure)


def test_tournament_points_part_the_winners_of_nights_of_one_game(owner, season, players):
    update_competition(owner, season, ranking="league_points")
    for day, winner, rounds in [(5, 1, 2), (12, 2, 3), (19, 3, 1)]:
        night = schedule_night(owner, season, dt.date(2027, 1, day), dt.time(19, 30))
        drafts.set_draft(owner, night, [[player.pk for player in players[:3]]], [])
        score(owner, publishing.publish(owner, night).tables.get(), *[[winner]] * rounds, stop=True)
    finish_season(owner, season)
    awards = listed(honours.awards(season))
    assert awards["Best night"] == (["Bao"], "100 league points, 27 tournament points")
    assert "Best game" not in awards


def test_records_keep_the_two_kinds_of_points_apart(owner, club, season, players):
    play_a_night(owner, season, players)
    spring = create_competition(owner, club, name="Spring", format="season", ranking="league_points")
    play_a_night(owner, spring, players, day=12)
    records = listed(honours.records(club))
    assert records["Best night in tournament points"] == (["Ada"], "90 points")
    assert records["Best night in league points"] == (["Ada"], "200 league points, 45 tournament points")


def test_best_attendance_counts_nights_brought_forward(owner, season, players):
    for day in (5, 12):
        play_a_night(owner, season, players, day)
    adjust(owner, season, "brought_forward", "The old book", {players[2].pk: Decimal(5)}, {players[2].pk: 3})
    finish_season(owner, season)
    assert listed(honours.awards(season))["Best attendance"] == (["Carys"], "5 nights")


@pytest.fixture
def ada_made_a_junior(owner, club, season, players):
    juniors = create_grouping(owner, club, Division, "Juniors", [players[1].pk])
    play_a_night(owner, season, players)
    finish_season(owner, season)
    update_grouping(owner, juniors, players=[players[0].pk, players[1].pk])


@pytest.mark.parametrize(("answer", "champion"), [("keep", "Bao"), ("follow", "Ada")])
def test_someone_who_joins_a_division_later_takes_its_title_only_if_asked(
    client, owner, season, ada_made_a_junior, answer, champion
):
    with pytest.raises(QuestionError, match="Ada changed division"):
        reopen_season(owner, season)
    reopen_season(owner, season, answer)
    title = Title(Kind.DIVISION_CHAMPION, "Juniors")
    assert (title, ["Bao"], [champion]) in preview_finish(owner, season).effects.titles
    client.force_login(owner)
    assert f"Juniors champion: {champion}" in client.get(reverse("finish_season", args=[season.pk])).text
    finish_season(owner, season)
    assert listed(honours.titles(season))["Juniors champion"][0] == [champion]
