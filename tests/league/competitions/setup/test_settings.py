import pytest
from django.urls import reverse

from league.clubs.services import update_player
from league.competitions.brackets.entries import enter_bots
from league.competitions.models import Table
from league.competitions.nights import publishing
from league.competitions.setup.creating import create_competition
from league.competitions.setup.finishing import finish_season, reopen_season
from league.competitions.setup.settings import update_competition
from league.core.errors import RefusedError
from tests.support.api import call
from tests.support.bots import house
from tests.support.tables import score


def test_a_bracket_of_bots_can_be_deleted_while_it_plays(api, owner, bracket):
    enter_bots(owner, bracket, house("greedy", "random"))
    call(api, "post", f"competitions/{bracket.pk}/start/")
    assert len(call(api, "get", "tables/")["results"][0]["seed_hash"]) == 64
    call(api, "delete", f"competitions/{bracket.pk}/", 204)
    assert not Table.objects.exists()


@pytest.mark.parametrize(
    "body",
    [
        '{"registration_closes": "9999-12-31T23:00:00Z"}',
        '{"max_tables": 1000000}',
        '{"best_nights": 2}',
        '{"seeded_from": 1e400}',
        pytest.param("[" * 100_000, id="nested"),
    ],
)
def test_absurd_settings_are_refused(api, bracket, body):
    assert (
        api.patch(f"/api/v1/competitions/{bracket.pk}/", body, content_type="application/json").status_code
        == 400
    )


def test_a_new_season_copies_the_last_ones_settings_and_roster(
    client, owner, club, season, players, two_nights
):
    update_competition(owner, season, best_nights=6, tie_breaks=["nights"], options={"wild": "K"})
    update_player(owner, players[1], is_active=False)
    client.force_login(owner)
    shown = client.get(reverse("new_season", args=[club.pk])).context["form"]
    assert [shown[name].value() for name in ("best_nights", "wild", "tie_breaks")] == [6, "K", ["nights"]]
    spring = create_competition(owner, club, name="Spring", format="season")
    assert (spring.best_nights, spring.tie_breaks, spring.rules.wild) == (6, ["nights"], "K")
    assert sorted(entry.name for entry in spring.entries.all()) == ["Ada", "Carys"]


def test_a_table_keeps_the_rules_that_it_was_seated_under(owner, season, table):
    update_competition(owner, season, preset="classic")
    table.refresh_from_db()
    assert (season.rules.rounds, table.rules.rounds) == (None, 10)


def test_a_finished_season_is_final_until_it_is_reopened(owner, season, sitting, table):
    with pytest.raises(RefusedError, match="still playing"):
        finish_season(owner, season)
    for each in sitting.tables.all():
        score(owner, each, [1], stop=True)
    finish_season(owner, season)
    with pytest.raises(RefusedError, match="has finished"):
        publishing.publish(owner, sitting.night)
    reopen_season(owner, season)
    assert publishing.publish(owner, sitting.night).number == 2


def test_a_deadline_with_no_offset_is_on_the_clubs_clock(api, club):
    fields = {"club": club.pk, "name": "Cup", "format": "knockout", "has_bots": True}
    made = call(api, "post", "competitions/", 201, registration_closes="2127-07-01T18:00", **fields)
    changed = call(api, "patch", f"competitions/{made['id']}/", starts_at="2127-07-01T19:00")
    assert (changed["registration_closes"], changed["starts_at"]) == (
        "2127-07-01T17:00:00Z",
        "2127-07-01T18:00:00Z",
    )
