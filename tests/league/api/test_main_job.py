import pytest
from django.core.management import call_command

from league.clubs.services import update_club
from tests.support.api import call
from tests.support.bots import do_all_work


def test_a_season_is_organised_scored_and_followed(api, api_as):
    club = call(api, "post", "clubs/", 201, name="The Crown", visibility="listed")["id"]
    players = [call(api, "post", "players/", 201, club=club, name=name)["id"] for name in "ABCDE"]
    season = call(api, "post", "competitions/", 201, club=club, name="Spring", format="season")["id"]
    night = call(api, "post", "nights/", 201, competition=season, date="2027-03-02", time="19:30")["id"]
    call(api, "put", f"nights/{night}/attendance/", players=players)
    tables = call(api, "post", "sittings/", 201, night=night)["tables"]
    assert [len(table["seats"]) for table in tables] == [3, 2]

    table, winner = tables[0]["id"], tables[0]["seats"][1]
    call(api, "post", f"tables/{table}/rounds/", 201, blocked=True)
    sheet = call(api, "post", f"tables/{table}/rounds/", 201, cleared=[2, 3])["sheet"]
    assert sheet["next"] == {"deal": 3, "round": 2, "starter": 2, "layouts": [10, 9, 9]}
    assert "clockwise" in call(api, "post", f"tables/{table}/rounds/", 400, cleared=[1, 3, 2])["detail"]
    call(api, "post", f"tables/{table}/rounds/", 409, cleared=[1], deal=2)
    call(api, "post", f"tables/{table}/rounds/", 201, cleared=[1])
    call(api, "delete", f"tables/{table}/rounds/3/")
    call(api, "post", f"tables/{table}/rounds/", 201, cleared=[2])
    assert call(api, "post", f"tables/{table}/stop/")["status"] == "finished"

    visitor = api_as(None)
    leader = call(visitor, "get", f"competitions/{season}/standings/")["results"][0]
    assert (leader["rank"], leader["name"], leader["tournament_points"]) == (1, winner["name"], 19)
    [game] = call(visitor, "get", f"players/{winner['player']}/history/")["results"]
    assert (game["table"], game["place"], game["league_points"]) == (table, 1, 100)


def test_a_knockout_is_entered_started_and_followed(api, api_as, club):
    fields = {"club": club.pk, "name": "Cup", "format": "knockout", "has_bots": True, "series_games": 40}
    cup = call(api, "post", "competitions/", 201, **fields)["id"]
    for bot in call(api, "get", "bots/")["results"][:2]:
        call(api, "post", "entries/", 201, competition=cup, version=bot["versions"][0])
    call(api, "post", f"competitions/{cup}/start/")
    do_all_work()

    visitor = api_as(None)
    [listed] = call(visitor, "get", "competitions/")["results"]
    assert (listed["status"], listed["has_bots"]) == ("finished", True)
    assert call(visitor, "get", f"competitions/{cup}/standings/")["results"][0]["name"] == "greedy"
    [table] = call(visitor, "get", f"tables/?competition={cup}")["results"]
    assert call(visitor, "get", f"tables/{table['id']}/games/")["count"] == 40
    game = call(visitor, "get", f"tables/{table['id']}/games/40/")
    assert game["sheet"]["rounds"][-1]["cleared"][-1] in (1, 2, 3, 4)
    assert (len(game["places"]), min(game["places"])) == (4, 1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"wlid": "K"}, "no such option"),
        ({"advance": "everyone", "rounds": None}, "needs a number of rounds"),
    ],
)
def test_bad_options_are_refused_with_the_cause(api, season, options, cause):
    assert cause in str(call(api, "patch", f"competitions/{season.pk}/", 400, options=options))


def test_only_organisers_can_write(api_as, outsider, club, table):
    for user, status in [(None, 401), (outsider, 403)]:
        client = api_as(user)
        call(client, "post", f"tables/{table.pk}/rounds/", status, cleared=[1])
        call(client, "post", "players/", status, club=club.pk, name="Eve")
        call(client, "delete", f"sittings/{table.sitting_id}/", status)
    assert not table.rounds.exists()


@pytest.mark.parametrize(
    "rows", ["clubs", "players", "competitions", "entries", "nights", "sittings", "tables"]
)
def test_a_private_club_is_absent_for_outsiders(api, api_as, owner, outsider, club, table, rows):
    update_club(owner, club, visibility="private")
    first = call(api, "get", f"{rows}/")["results"][0]["id"]
    assert call(api_as(outsider), "get", f"{rows}/")["count"] == 0
    call(api_as(outsider), "get", f"{rows}/{first}/", 404)


@pytest.mark.slow
def test_the_openapi_document_is_valid_and_has_no_gaps(db, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/competitions/{id}/standings/" in (tmp_path / "schema.yaml").read_text()
