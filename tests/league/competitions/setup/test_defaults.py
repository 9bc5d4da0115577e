"""The forms and the API start from the same settings, and refuse the same ones."""

import datetime as dt
from random import Random

import pytest
from django.forms import model_to_dict
from django.urls import reverse
from django.utils import timezone

from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Competition
from league.competitions.setup.creating import create_competition
from league.competitions.setup.settings import update_competition
from tests.support.api import call
from tests.support.pages import form_values
from tests.support.tables import by_name, score, seats

PEOPLE = ["knockout", "round_robin", "swiss"]
#: Some values that an organiser might choose for each setting, including a few that must be refused.
CHOICES = {
    "table_size": [2, 3, 4, 6],
    "preset": ["classic", "trash", "team"],
    "ranking": ["league_points", "tournament_points"],
    "best_nights": [1, 6],
    "min_nights": [2],
    "max_tables": [3],
    "advancing": [1, 2, 5],
    "planned_sittings": [3],
    "qualifiers": [2, 8],
    "seeding": ["draw", "standings"],
    "series_games": [100, 1],
    "entries_per_owner": [2],
    "starts_at": ["2020-01-01T10:00", "2090-01-01T10:00"],
    "registration_closes": ["2020-01-01T10:00", "2089-01-01T10:00"],
    "closes_at": ["2020-01-01T10:00", "2091-01-01T10:00"],
}


@pytest.fixture
def ladder(owner, club):
    ladder = create_competition(
        owner,
        club,
        name="Class",
        format="ladder",
        has_bots=True,
        preset="kids",
        options={"rounds": 3},
        table_size=3,
    )
    start_bracket(owner, ladder)
    return ladder


def settings_made_by(request):
    """Return the settings of the competition that a request makes, or None if it is refused."""
    earlier = list(Competition.objects.values_list("pk", flat=True))
    request()
    made = Competition.objects.exclude(pk__in=earlier).first()
    if made is None:
        return None
    settings = model_to_dict(made, exclude=["id", "seed", "revision"])
    settings["feeds"] = list(made.feeds.values_list("source", "from_rank", "to_rank"))
    made.delete()
    return settings


@pytest.mark.slow
def test_the_form_and_the_api_make_the_same_competition(client, api, owner, club, season, ladder):
    update_competition(owner, season, preset="classic", table_size=5, best_nights=4, tie_breaks=["nights"])
    client.force_login(owner)
    ways = [
        (reverse("new_season", args=[club.pk]), ["season"], {}),
        (reverse("new_bracket", args=[club.pk]), PEOPLE, {}),
        (reverse("new_bot_bracket", args=[club.pk]), [*PEOPLE, "ladder"], {"has_bots": True}),
        (reverse("new_final", args=[season.pk]), PEOPLE, {"follows": season.pk}),
        (reverse("new_final", args=[ladder.pk]), PEOPLE, {"follows": ladder.pk}),
    ]
    draw = Random(1)
    made = []
    for path, formats, fixed in ways:
        shown = form_values(client.get(path).context["form"])
        # Choosing another preset on the form keeps the house rules that it shows, which the API does not send.
        open_to_choice = [
            name for name in CHOICES if name in shown and not (name == "preset" and "follows" in fixed)
        ]
        for count in (0, 1, 1, 2, 2, 3, 3, 4):
            chosen = {name: draw.choice(CHOICES[name]) for name in draw.sample(open_to_choice, count)}
            chosen |= {"name": "New", "format": draw.choice(formats)}
            by_form = settings_made_by(lambda: client.post(path, shown | chosen))  # noqa: B023
            body = {"club": club.pk} | fixed | chosen
            by_api = settings_made_by(lambda: api.post("/api/v1/competitions/", body))  # noqa: B023
            assert by_form == by_api, (path, chosen)
            made.append(by_api)
    assert 5 < made.count(None) < 25


@pytest.mark.parametrize("format", ["season", *PEOPLE, "double_elimination"])
def test_a_new_competition_ranks_on_league_points(api, club, format):
    made = call(api, "post", "competitions/", 201, club=club.pk, name="New", format=format)
    assert made["ranking"] == "league_points"


def test_the_next_season_takes_a_chosen_ranking_but_not_an_old_default(client, owner, club, season):
    assert create_competition(owner, club, name="Spring", format="season").ranking == "tournament_points"
    Competition.objects.update(ranking_carries_over=False)
    client.force_login(owner)
    assert "But it ranks on league points" in client.get(reverse("new_season", args=[club.pk])).text
    assert create_competition(owner, club, name="Summer", format="season").ranking == "league_points"


def test_bots_sit_at_tables_of_four_unless_the_format_is_head_to_head(api, club):
    def size(format, **fields):
        fields |= {"club": club.pk, "name": "New", "format": format, "has_bots": True}
        return call(api, "post", "competitions/", 201, **fields)["table_size"]

    assert [size("knockout"), size("double_elimination"), size("double_elimination", preset="team")] == [
        4,
        2,
        4,
    ]


def test_a_final_keeps_the_rules_and_table_size_of_its_ladder(api, club, ladder):
    final = call(
        api, "post", "competitions/", 201, club=club.pk, name="F", format="knockout", follows=ladder.pk
    )
    assert (final["preset"], final["options"]["rounds"], final["table_size"]) == ("kids", 3, 3)


@pytest.mark.parametrize("field", ["starts_at", "registration_closes", "closes_at"])
def test_a_time_that_has_passed_is_refused(api, club, bracket, field):
    past = {field: (timezone.now() - dt.timedelta(minutes=1)).isoformat()}
    new = {"club": club.pk, "name": "New", "format": "ladder", "has_bots": True}
    assert "has passed" in call(api, "post", "competitions/", 400, **new, **past)["detail"]
    assert "has passed" in call(api, "patch", f"competitions/{bracket.pk}/", 400, **past)["detail"]


def test_a_deadline_that_has_since_passed_does_not_block_other_changes(owner, bracket):
    Competition.objects.update(registration_closes=timezone.now() - dt.timedelta(days=1))
    bracket.refresh_from_db()
    update_competition(owner, bracket, name="Other", registration_closes=bracket.registration_closes)
    assert bracket.name == "Other"


def test_tournament_points_stand_beside_league_points(client, owner, club, season, table):
    update_competition(owner, season, ranking="league_points")
    score(owner, table, [2], [2], stop=True)
    winner = by_name(season)[seats(table)[1]]
    assert (winner.score, winner.tournament_points) == (100, 19)
    for path in (season.get_absolute_url(), f"{table.sitting.night.get_absolute_url()}?by=results"):
        page = " ".join(client.get(path).text.split())
        assert '<strong>100</strong></td> <td class="number">19</td>' in page
        assert "100 league points if you beat everyone at your table" in page
