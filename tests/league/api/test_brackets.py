"""Every format, for people and for bots."""

import pytest

from league.clubs.services import add_players
from league.competitions.brackets.entries import enter_bots, enter_players
from league.competitions.models import Competition, Table
from league.competitions.setup.creating import create_competition
from league.competitions.setup.settings import update_competition
from league.competitions.standings.competitions import champion, standings
from tests.league.api.calls import call
from tests.league.helpers import crawl, house, play_bracket, score, seats

FORMATS = [
    {"format": "knockout", "table_size": 2},
    {"format": "knockout", "table_size": 4, "advancing": 2},
    {"format": "double_elimination"},
    {"format": "round_robin", "table_size": 2},
    {"format": "round_robin", "table_size": 4, "planned_sittings": 2},
    {"format": "swiss", "table_size": 3},
]


@pytest.fixture
def start(api, owner, club, players):
    def start(count, **settings):
        bracket = create_competition(owner, club, name="Cup", seed="cup", **{"preset": "trash", **settings})
        enter_players(owner, bracket, players[:count])
        call(api, "post", f"competitions/{bracket.pk}/start/")
        return Competition.objects.get(pk=bracket.pk)

    return start


def at(bracket, sitting, number):
    return Table.objects.get(sitting__competition=bracket, sitting__number=sitting, number=number)


def play_all(api, owner, bracket):
    """The highest seed wins every game and every play-off."""
    tables = Table.objects.filter(sitting__competition=bracket)
    while table := tables.filter(status="playing").first():
        by_seed = list(table.seats.order_by("entry__seeding").values_list("number", flat=True))
        if level := call(api, "post", f"tables/{table.pk}/rounds/", 201, cleared=by_seed[:1])["level"]:
            call(api, "post", f"tables/{table.pk}/play-off/", through=level[:1])
    bracket.refresh_from_db()


def all_pages_open(client, owner):
    client.force_login(owner)
    return {page.status_code for page in crawl(client).values()} == {200}


@pytest.mark.parametrize("settings", FORMATS, ids=str)
def test_people_play_each_format_to_a_champion(api, client, owner, start, settings):
    bracket = start(7, **settings)
    assert all_pages_open(client, owner)
    play_all(api, owner, bracket)
    assert champion(bracket, standings(bracket)).name == "Ada"
    assert "Champion" in client.get(bracket.get_absolute_url()).text


@pytest.mark.parametrize("settings", FORMATS, ids=str)
def test_bots_play_each_format_to_a_champion(client, owner, club, settings):
    bracket = create_competition(
        owner, club, name="Cup", has_bots=True, series_games=60, seed="cup", **settings
    )
    play_bracket(owner, bracket, *["random"] * 4, "greedy")
    assert (bracket.is_finished, {row.entry.name: row.rank for row in standings(bracket)}["greedy"]) == (
        True,
        1,
    )
    assert client.get(bracket.get_absolute_url() + "projector/").status_code == 200


def test_pairs_enter_as_one_and_sit_opposite(api, client, owner, start, players):
    bracket = start(8, format="knockout", options={"teams": True})
    table = at(bracket, 1, 1)
    assert call(api, "get", f"tables/{table.pk}/")["sheet"]["next"]["layouts"] == [10] * 4
    play_all(api, owner, bracket)
    winners = champion(bracket, standings(bracket))
    assert call(api, "get", f"players/{winners.partner_id}/history/")["count"] == 2
    assert all_pages_open(client, owner)


def test_a_tie_goes_to_who_cleared_first_and_then_to_a_play_off(api, owner, start):
    bracket = start(8, format="knockout", advancing=2, preset="tournament")
    first, second = at(bracket, 1, 1), at(bracket, 1, 2)
    score(owner, first, [1], [1], [3, 2], stop=True)
    assert seats(at(bracket, 2, 1)) == [seats(first)[0], seats(first)[2]]
    score(owner, second, [1], stop=True)
    assert call(api, "get", f"tables/{second.pk}/")["level"] == [2, 3, 4]
    final = at(bracket, 2, 1)
    assert "sitting 1 table 2" in call(api, "post", f"tables/{final.pk}/rounds/", 400, cleared=[1])["detail"]
    call(api, "post", f"tables/{second.pk}/play-off/", 400, through=[1])
    call(api, "post", f"tables/{second.pk}/play-off/", through=[4])
    assert seats(second)[3] in seats(at(bracket, 2, 1))


def test_somebody_who_does_not_turn_up_loses(api, start):
    bracket = start(4, format="knockout", table_size=2)
    call(api, "post", f"tables/{at(bracket, 1, 1).pk}/leave/", seat=1)
    assert seats(at(bracket, 2, 1)) == ["Dev"]


def test_the_unbeaten_finalist_has_to_lose_twice(owner, start):
    bracket = start(2, format="double_elimination")
    for sitting, winner in [(1, 1), (2, 2), (3, 2)]:
        assert not Competition.objects.get(pk=bracket.pk).is_finished
        score(owner, at(bracket, sitting, 1), [winner])
    bracket.refresh_from_db()
    assert champion(bracket, standings(bracket)).name == "Ada"


def test_a_correction_carries_forward_into_a_table_not_yet_played(api, owner, start):
    bracket = start(4, format="knockout", table_size=2)
    for number in (1, 2):
        score(owner, at(bracket, 1, number), [1])
    call(api, "put", f"tables/{at(bracket, 1, 1).pk}/sheet/", rounds=[[2]], reason="Misread")
    assert seats(at(bracket, 2, 1)) == ["Dev", "Bao"]


@pytest.mark.parametrize(
    ("played", "final", "status"), [("keep", "Ada", "finished"), ("replay", "Dev", "running")]
)
def test_for_tables_already_played_the_organiser_chooses(api, owner, start, played, final, status):
    bracket = start(4, format="knockout", table_size=2)
    play_all(api, owner, bracket)
    url, change = f"tables/{at(bracket, 1, 1).pk}/sheet/", {"rounds": [[2]], "reason": "Misread"}
    question = call(api, "put", url, 409, **change)
    assert (question["field"], "sitting 2 table 1" in question["detail"]) == ("played", True)
    assert at(bracket, 1, 1).rounds.get().cleared == [1]
    assert call(api, "put", url, played=played, **change)["seats"][1]["place"] == 1
    assert (seats(at(bracket, 2, 1))[0], call(api, "get", f"competitions/{bracket.pk}/")["status"]) == (
        final,
        status,
    )


def test_a_swiss_names_the_tables_that_it_waits_for_and_is_drawn_again_after_a_correction(
    api, client, owner, start
):
    bracket = start(4, format="swiss", table_size=2)
    score(owner, at(bracket, 1, 1), [1])
    assert "Sitting 2 waits for table 2." in client.get(bracket.get_absolute_url()).text
    score(owner, at(bracket, 1, 2), [1])
    (won, lost), (other, _) = seats(at(bracket, 1, 1)), seats(at(bracket, 1, 2))
    assert set(seats(at(bracket, 2, 1))) == {won, other}
    call(api, "put", f"tables/{at(bracket, 1, 1).pk}/sheet/", rounds=[[2]], reason="Misread")
    assert set(seats(at(bracket, 2, 1))) == {lost, other}
    call(api, "post", f"entries/{bracket.entries.get(player__name=won).pk}/drop-out/")
    assert [table.status for table in bracket.sittings.last().tables.all()] == ["playing", "finished"]


def seeded(api, bracket):
    call(api, "post", f"competitions/{bracket.pk}/start/")
    return [entry["name"] for entry in call(api, "get", f"entries/?competition={bracket.pk}")["results"]]


def test_seeding_by_hand_by_a_draw_and_from_standings(api, owner, club, season, players, table):
    score(owner, table, [4], [4], [2], stop=True)

    def bracket(**settings):
        made = create_competition(owner, club, name="Cup", format="knockout", seed="cup", **settings)
        return made, enter_players(owner, made, players)

    by_hand, entries = bracket()
    call(api, "put", f"competitions/{by_hand.pk}/seeding/", entries=[entries[2].pk])
    assert seeded(api, by_hand)[:3] == ["Carys", "Ada", "Bao"]
    drawn = seeded(api, bracket(seeding="draw")[0])
    assert drawn != sorted(drawn) == [player.name for player in players]
    assert seeded(api, bracket(seeding="standings", seeded_from=season)[0])[:2] == [
        seats(table)[3],
        seats(table)[1],
    ]


def test_seeding_from_ratings(api, owner, club, bracket):
    update_competition(owner, bracket, series_games=200)
    play_bracket(owner, bracket, "random", "greedy")
    second = create_competition(
        owner, club, name="Again", format="knockout", has_bots=True, seeding="ratings"
    )
    enter_bots(owner, second, house("counter", "random", "greedy"))
    assert seeded(api, second) == ["greedy", "random", "counter"]


def test_a_final_freezes_its_qualifiers_and_the_next_replaces_anyone_absent(
    api, client, owner, club, season, sitting
):
    first, second, third = sitting.tables.all()
    score(owner, first, [1], [1], [1], [1], [2], [2], [2], stop=True)
    score(owner, second, [1], [1], [2], stop=True)
    fields = {"club": club.pk, "name": "Final", "format": "knockout", "follows": season.pk, "qualifiers": 2}
    final = Competition.objects.get(pk=call(api, "post", "competitions/", 201, **fields)["id"])
    assert "sitting 1 table 3" in call(api, "post", f"competitions/{final.pk}/start/", 400)["detail"]
    score(owner, third, stop=True)
    top = call(api, "get", f"competitions/{season.pk}/standings/")["results"]
    call(api, "put", f"competitions/{final.pk}/absent/", entries=[top[0]["entry"]])
    assert all_pages_open(client, owner)
    assert seeded(api, final) == [top[1]["name"], top[2]["name"]]

    call(api, "put", f"tables/{third.pk}/sheet/", rounds=[[1]] * 9)
    assert seats(at(final, 1, 1)) == [top[1]["name"], top[2]["name"]]
    call(api, "post", f"entries/{final.entries.last().pk}/drop-out/")
    assert seats(at(final, 1, 1)) == [top[1]["name"], top[3]["name"]]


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
    assert "sitting 1 table 2" in call(api, "post", url, 400, by_standing=True)["detail"]


def test_a_season_keeps_its_plan_while_the_same_people_come(api, owner, club, night, players):
    everyone = [player.pk for player in players + add_players(owner, club, list("VWXYZ"))]
    call(api, "put", f"nights/{night.pk}/attendance/", players=everyone)
    for _ in range(5):
        assert call(api, "post", f"nights/{night.pk}/draft/")["repeats"] == 0
        for table in call(api, "post", "sittings/", 201, night=night.pk)["tables"]:
            call(api, "post", f"tables/{table['id']}/stop/")


def test_identical_bots_are_level_in_a_swiss_whoever_sits_out(owner, club):
    bracket = create_competition(owner, club, name="Cup", format="swiss", has_bots=True, series_games=2)
    play_bracket(owner, bracket, *["greedy"] * 5)
    assert {(row.rank, row.score) for row in standings(bracket)} == {(1, 150)}


def test_a_bracket_of_bots_can_be_deleted_until_it_ends(api, owner, bracket):
    enter_bots(owner, bracket, house("greedy", "random"))
    call(api, "post", f"competitions/{bracket.pk}/start/")
    assert len(call(api, "get", "tables/")["results"][0]["seed_hash"]) == 64
    call(api, "delete", f"competitions/{bracket.pk}/", 204)
    assert not Table.objects.exists()


def test_a_bracket_to_which_nobody_came_still_has_a_page(api, client, start):
    bracket = start(2, format="round_robin")
    for seat in (1, 2):
        call(api, "post", f"tables/{at(bracket, 1, 1).pk}/leave/", seat=seat, after_round=0)
    assert client.get(bracket.get_absolute_url()).status_code == 200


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
