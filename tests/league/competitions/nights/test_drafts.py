import pytest

from league.clubs.services import add_players
from league.competitions.nights import drafts, publishing
from league.competitions.setup.settings import update_competition
from league.identities.erasing import erase_player, remove_player
from tests.support.api import call
from tests.support.tables import seats


def test_a_draft_is_private_says_its_decks_and_is_published_as_changed(api, api_as, night):
    url = f"nights/{night.pk}/draft/"
    draft = call(api, "post", url)
    assert (list(map(len, draft["tables"])), draft["decks"]) == ([4, 4, 3], 3)
    call(api_as(None), "get", url, 403)
    assert call(api_as(None), "get", "tables/")["count"] == 0

    first, second, third = draft["tables"]
    lonely = call(api, "put", url, tables=[first + second[:2], second[2:] + third[:2], third[2:]])
    assert (lonely["decks"], lonely["problems"]) == (4, ["Table 3: A table has 2 to 6 players, not 1."])
    call(api, "post", "sittings/", 400, night=night.pk)
    assert "listed twice" in call(api, "put", url, 400, tables=[first, first])["detail"]
    mine = call(api, "put", url, tables=[third, first + second[:1]], sitting_out=second[1:2])
    call(api, "post", "sittings/", 409, night=night.pk, revision=draft["revision"])
    sitting = call(api, "post", "sittings/", 201, night=night.pk, revision=mine["revision"])
    assert [[seat["player"] for seat in table["seats"]] for table in sitting["tables"]] == mine["tables"]
    call(api, "post", "sittings/", 409, night=night.pk, revision=mine["revision"])

    call(api, "delete", f"sittings/{sitting['id']}/", 204)
    assert call(api, "get", url)["tables"] == mine["tables"]


def test_a_draft_meets_wishes_counts_repeats_and_names_what_it_could_not_meet(
    api, owner, season, night, players
):
    ada, bao, carys, dev = (player.pk for player in players[:4])

    def wish(kind, player, status=201, **rest):
        return call(api, "post", "wishes/", status, competition=season.pk, kind=kind, player=player, **rest)

    wish("together", ada, other=bao)
    wish("apart", ada, other=carys)
    wish("table", dev, table=2)
    assert "Ada" in wish("together", bao, 400, other=carys)["detail"]
    update_competition(owner, season, max_tables=2)
    url = f"nights/{night.pk}/draft/"
    draft = call(api, "post", url)
    assert (len(draft["sitting_out"]), draft["unmet_wishes"], draft["repeats"]) == (3, [], 0)

    by_hand = call(api, "put", url, tables=[[ada, carys, dev], [bao, players[4].pk]])
    assert by_hand["unmet_wishes"] == [
        "Keep together: Ada and Bao",
        "Keep apart: Ada and Carys",
        "Always at table 2: Dev",
    ]
    call(api, "post", "sittings/", 201, night=night.pk)
    assert call(api, "put", url, tables=[[ada, carys, dev, bao]])["repeats"] == 3
    assert "game 1 table 2" in call(api, "post", url, 400, by_standing=True)["detail"]


@pytest.mark.slow
def test_a_season_keeps_its_plan_while_the_same_people_come(api, owner, club, night, players):
    everyone = [player.pk for player in players + add_players(owner, club, list("VWXYZ"))]
    call(api, "put", f"nights/{night.pk}/attendance/", players=everyone)
    for _ in range(5):
        assert call(api, "post", f"nights/{night.pk}/draft/")["repeats"] == 0
        for table in call(api, "post", "sittings/", 201, night=night.pk)["tables"]:
            call(api, "post", f"tables/{table['id']}/stop/")


def test_a_draft_drops_whoever_has_gone(api, owner, club, night, table):
    removed, erased, stays, also = add_players(owner, club, ["Wyn", "Xia", "Yan", "Zed"])
    leaver = table.seats.first().entry.player_id
    drafts.set_draft(owner, night, [[removed.pk, erased.pk, leaver, stays.pk, also.pk]])
    remove_player(owner, removed)
    erase_player(owner, erased)
    call(api, "post", f"tables/{table.pk}/leave/", seat=1)
    assert seats(publishing.publish(owner, night).tables.get()) == ["Yan", "Zed"]
