"""Online games of seasons and brackets, from their links to their results."""

import datetime as dt

import pytest
from rest_framework.test import APIClient

from league.competitions.nights import drafts, publishing
from league.competitions.nights.schedule import schedule_night
from league.competitions.scoring.links import make_cards
from league.online.models import OnlineGame
from tests.support import invariants
from tests.support.api import call, pad_of
from tests.support.bots import do_all_work, house
from tests.support.online import (
    Chair,
    chairs_at,
    check_record,
    go_online,
    hidden_cards_in,
    play_to_round,
    play_until,
    post_to_table,
)
from tests.support.tables import by_name, champion_names, playing, score, seats, totals


@pytest.mark.slow
def test_rounds_flow_into_the_sheet_standings_history_and_replay(api, client, season, players, table, chairs):
    end = play_until(chairs)

    assert totals(table) == list(
        zip(end["table"]["points"], [each["place"] for each in end["players"]], strict=True)
    )
    assert check_record(api, table, version=1) == chairs[0].record()
    assert by_name(season)["Ada"].tournament_points == end["table"]["points"][0]
    assert len(call(api, "get", f"players/{players[0].pk}/history/")["results"]) == 1
    assert "Watch the replay" in client.get(table.get_absolute_url()).text
    assert client.get(f"/tables/{table.pk}/games/1/").status_code == 200
    invariants.check_pages_api_and_exports_agree(season, client)


@pytest.mark.slow
def test_nothing_about_a_table_in_play_gives_away_a_card(api, client, owner, season, table, chairs):
    watched = []

    def is_in_round_3(state):
        watched.append(client.get(f"/tables/{table.pk}/watch/state.json").json())
        return state["table"]["round"] == 3

    play_until(chairs, is_in_round_3)
    seed = OnlineGame.objects.get().seed
    client.force_login(owner)
    for path in ["", "watch/", "online/", "games/1/", "games/1/record.json"]:
        page = client.get(f"/tables/{table.pk}/{path}")
        assert page.status_code == (404 if "games" in path else 200)
        assert seed not in page.text
    for path in ["", "games/", "games/1/", "games/1/record/", "online/"]:
        assert seed not in api.get(f"/api/v1/tables/{table.pk}/{path}").text
    assert seed.encode() not in api.get(f"/api/v1/clubs/{table.club.pk}/download/").getvalue()
    assert {(state["watch_key"], state["turn"]["hint"]) for state in watched} == {(None, None)}

    play_until(chairs)
    sent = watched + [state for chair in chairs for state in chair.replies]
    assert hidden_cards_in(sent, chairs[0].record()) == []


def test_nobody_types_a_score(api, owner, club, tonight, table):
    pad = pad_of(api, table)
    make_cards(owner, club, 1)
    card = APIClient(headers={"Authorization": f"Bearer card-{club.table_cards.get().key}"})
    go_online(api, table)

    assert "online" in call(pad, "post", "pad/rounds/", 401, deal=1, cleared=[1])["detail"]
    assert "online" in card.get("/api/v1/pad/card/").text
    for method, path, body in [
        ("post", "rounds", {"cleared": [1]}),
        ("put", "sheet", {"rounds": [[1]], "reason": "Why not"}),
        ("put", "totals", {"totals": [10, 0, 0], "reason": "Why not"}),
    ]:
        assert "online" in call(api, method, f"tables/{table.pk}/{path}/", 400, **body)["detail"]
    assert not table.rounds.exists()


@pytest.mark.parametrize("page", ["sheet", "totals"])
def test_a_form_for_scores_that_was_left_open_says_that_the_table_is_online(
    client, owner, table, chairs, page
):
    client.force_login(owner)
    assert "This table is online" in client.post(f"/tables/{table.pk}/{page}/").text


def test_a_game_begun_with_cards_cannot_go_online(api, owner, table):
    score(owner, table, [1])
    assert "real cards" in post_to_table(api, table, "online", 400)["detail"]


def test_a_table_can_carry_on_with_real_cards(api, owner, table, chairs):
    play_to_round(chairs, 2)
    call(api, "delete", f"tables/{table.pk}/online/")
    table.refresh_from_db()
    score(owner, table, [1], [1])

    assert (table.is_finished, table.rounds_played) == (True, 3)
    chairs[0].call("get", "play/", 401)


@pytest.mark.slow
def test_a_stopped_game_keeps_its_seed_secret_and_resumes_where_it_was(api, table, chairs):
    play_to_round(chairs, 2)
    assert any(chair.move() for chair in chairs)
    before = chairs[0].look()
    post_to_table(api, table, "stop")

    assert chairs[0].look()["over"]
    record = check_record(api, table, version=2)
    assert (record["seed"], record["deals"][-1]["round"]) == (None, 1)
    chairs[0].call("post", "play/", 409, step=before["step"], move="stock")

    post_to_table(api, table, "resume")
    assert chairs[0].look()["table"] == before["table"]
    play_until(chairs)
    assert check_record(api, table, version=1)["seed"]


@pytest.mark.parametrize(("call_name", "body"), [("last-round", {}), ("shorten", {"last_round": 1})])
def test_the_organiser_can_cut_the_night_short(api, night, table, chairs, call_name, body):
    call(api, "post", f"nights/{night.pk}/{call_name}/", **body)
    assert play_until(chairs)["table"]["round"] == 1
    check_record(api, table, version=2)


def test_a_replaced_link_stops_working_and_the_others_do_not(api, table, chairs):
    watcher = Chair(chairs[0].look()["watch_key"])
    fresh = Chair(post_to_table(api, table, "replace-link", seat=1)["seats"][0]["key"])

    for shut_out in (chairs[0], watcher):
        shut_out.call("get", "play/", 401)
    assert [chair.look()["seat"] for chair in (fresh, *chairs[1:])] == [1, 2, 3]


def test_a_whole_night_online_leads_each_player_to_their_next_game(api, owner, season, players):
    night = schedule_night(owner, season, dt.date(2027, 2, 2), dt.time(19, 30))
    call(api, "post", f"nights/{night.pk}/online/", move_seconds=30)
    pair = [player.pk for player in players[:2]]
    drafts.set_draft(owner, night, [pair])
    chairs = chairs_at(api, publishing.publish(owner, night).tables.get())
    assert play_until(chairs)["next_key"] is None

    drafts.set_draft(owner, night, [pair[::-1]])
    publishing.publish(owner, night)
    do_all_work()
    state = Chair(chairs[0].look()["next_key"]).look()
    assert (state["seat"], state["move_seconds"], state["over"]) == (2, 30, False)


@pytest.mark.parametrize("format", ["knockout", "double_elimination", "round_robin", "swiss"])
@pytest.mark.slow
def test_a_bracket_can_be_played_online(api, start, format):
    bracket = start(4, format=format, table_size=2)
    while tables := playing(bracket):
        play_until(go_online(api, tables[0]))
    assert champion_names(bracket)
    invariants.check_totals_follow_from_the_rounds(bracket)


def test_each_partner_of_a_pair_has_their_own_link(api, start):
    [table] = playing(start(4, format="knockout", preset="team", table_size=4, options={"rounds": 1}))
    chairs = go_online(api, table)
    end = play_until(chairs)
    assert len({chair.key for chair in chairs}) == 4
    assert [player["place"] for player in end["players"]] == [place for _, place in totals(table)] * 2


@pytest.mark.parametrize(("visibility", "status"), [("unlisted", 200), ("private", 404)])
def test_a_seats_link_lets_its_phone_follow_a_club_unless_it_is_private(
    client, club, table, chairs, visibility, status
):
    club.visibility = visibility
    club.save()
    watch = f"/tables/{table.pk}/watch/state.json"
    assert client.get(watch).status_code == 404

    client.post("/pad/follow/", headers={"Authorization": f"Bearer {chairs[0].key}"})
    assert client.get(watch).status_code == status
    assert chairs[0].move()


@pytest.mark.slow
def test_erasing_a_player_takes_their_name_out_of_the_game(api, players, table, chairs):
    play_until(chairs)
    call(api, "post", f"players/{players[0].pk}/erase/")
    assert "Ada" not in str(chairs[1].look()) + str(chairs[1].record())


def test_the_organisers_forms_run_a_table(client, owner, table):
    client.force_login(owner)
    page = f"/tables/{table.pk}/online/"

    def post(action, **form):
        return client.post(f"{page}{action}/", form, follow=True).text

    assert page in client.get(table.get_absolute_url()).text
    assert "from 5 to 600 seconds" in post("on", move_seconds=1)
    assert "Start the clock now" in post("on", move_seconds=45)
    assert "Start the clock now" not in post("clock")
    assert "greedy is playing for them" in post("stand-in", number=2, bot="greedy")
    assert "is playing for them" not in post("stand-in", number=2)
    assert "no seat 9" in post("new-link", number=9)
    assert "expert (bot)" in post("guest", version=house("expert")[0].pk)
    assert "cannot hold real cards" in post("off")
    assert seats(table) == ["Ada", "Bao", "Carys", None]
