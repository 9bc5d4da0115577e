"""Online tables of seasons and brackets."""

import datetime as dt

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from games import verify
from league.bots.services import create_bot
from league.clubs.audit import Action
from league.clubs.models import AuditEntry
from league.clubs.sharing import accept_invitation, invite_deputy
from league.competitions.nights import drafts, publishing
from league.competitions.nights.schedule import schedule_night
from league.competitions.scoring.table_cards import make_cards
from league.competitions.setup.creating import create_competition
from league.core.errors import ConflictError
from league.online.models import OnlineGame
from league.online.moves import make_move
from league.online.visitors import visitor_for_key
from tests.support import invariants
from tests.support.api import call, pad_of
from tests.support.bots import GREEDY, do_all_work, house
from tests.support.online import Chair, chairs_at, go_online, hidden_cards_in, play_to_round, play_until
from tests.support.tables import by_name, champion_names, outcomes, playing, score, seats, totals


@pytest.fixture
def season(owner, club):
    return create_competition(owner, club, name="Winter", format="season", options={"rounds": 3})


@pytest.fixture
def table(owner, night, players):
    """Ada, Bao and Carys."""
    drafts.set_draft(owner, night, [[player.pk for player in players[:3]]])
    return publishing.publish(owner, night).tables.get()


@pytest.fixture
def chairs(api, table):
    return go_online(api, table)


def _post(api, table, action, status=200, **body):
    reply = call(api, "post", f"tables/{table.pk}/{action}/", status, **body)
    do_all_work()
    table.refresh_from_db()
    return reply


def _check_record(api, table, version):
    record = call(api, "get", f"tables/{table.pk}/games/1/record/")
    assert record["version"] == version
    assert list(verify(record).sheet.points) == [points for points, _ in totals(table)]
    invariants.check_totals_follow_from_the_rounds(table.competition)
    return record


def _run_out_of_time():
    past = timezone.now() - dt.timedelta(seconds=1)
    OnlineGame.objects.exclude(move_by=None).update(move_by=past, due_at=past)
    do_all_work()


def test_rounds_flow_into_the_sheet_standings_history_and_replay(api, client, season, players, table, chairs):
    end = play_until(chairs)

    assert totals(table) == list(
        zip(end["table"]["points"], [each["place"] for each in end["players"]], strict=True)
    )
    assert _check_record(api, table, version=1) == chairs[0].record()
    assert by_name(season)["Ada"].score == end["table"]["points"][0]
    assert len(call(api, "get", f"players/{players[0].pk}/history/")["results"]) == 1
    assert "Watch the replay" in client.get(table.get_absolute_url()).text
    assert client.get(f"/tables/{table.pk}/games/1/").status_code == 200
    invariants.check_pages_api_and_exports_agree(season, client)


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
    assert "real cards" in _post(api, table, "online", 400)["detail"]


def test_a_table_can_carry_on_with_real_cards(api, owner, table, chairs):
    play_to_round(chairs, 2)
    call(api, "delete", f"tables/{table.pk}/online/")
    table.refresh_from_db()
    score(owner, table, [1], [1])

    assert (table.is_finished, table.rounds_played) == (True, 3)
    chairs[0].call("get", "play/", 401)


def test_a_leaver_keeps_their_points_and_the_round_is_dealt_again(api, table, chairs):
    before = play_to_round(chairs, 2)
    assert any(chair.move() for chair in chairs)
    _post(api, table, "leave", seat=3)

    state = chairs[0].look()
    assert (state["is_redealt"], state["table"]["round"], state["table"]["layouts"][2]) == (True, 2, [])
    assert state["step"] > before["step"]
    assert play_until(chairs[:2])["table"]["points"][2] == before["table"]["points"][2]
    assert outcomes(table)[2] == "left"
    _check_record(api, table, version=2)


def test_a_no_show_is_left_out(api, season, table, chairs):
    _post(api, table, "leave", seat=1, after_round=0)
    play_until(chairs[1:])
    assert outcomes(table) == ["absent", "played", "played"]
    _check_record(api, table, version=2)


def test_a_latecomer_joins_at_the_next_round(api, night, table, chairs, walk_in):
    chairs[0].move()
    before = chairs[0].look()
    call(api, "post", f"nights/{night.pk}/latecomer/", player=walk_in.pk)
    everyone = chairs_at(api, table)

    assert everyone[0].look()["table"]["layouts"] == [*before["table"]["layouts"], []]
    assert len(play_to_round(everyone, 2)["table"]["layouts"][3]) == 10
    play_until(everyone)
    _check_record(api, table, version=2)
    for is_ready in (False, True):
        assert [chair.call("post", "play/review/")["ready"] for chair in everyone[::3]] == [is_ready] * 2
        do_all_work()


def test_a_substitute_gets_a_link_and_the_old_one_stops(api, table, chairs, walk_in):
    _post(api, table, "substitute", seat=1, player=walk_in.pk)
    chairs[0].call("get", "play/", 401)
    assert chairs[1].look()["players"][0]["name"] == "Zed"
    assert chairs_at(api, table)[0].move()


def test_a_substitutes_review_leaves_out_the_choices_of_the_player_before(api, table, chairs, walk_in):
    while (state := chairs[0].look())["table"]["round"] < 3:
        # They never take a discard, which is a mistake that a review cannot miss.
        if state["moves"]:
            chairs[0].call("post", "play/", step=state["step"], move=state["moves"][0])
        chairs[1].move()
        chairs[2].move()
    _post(api, table, "substitute", seat=1, player=walk_in.pk)
    chairs = chairs_at(api, table)
    play_until(chairs)

    chairs[0].call("post", "play/review/")
    do_all_work()
    review = chairs[0].call("post", "play/review/")
    assert review["ready"]
    assert {point["round"] for point in review["points"]} == {3}


def test_a_stopped_game_keeps_its_seed_secret_and_resumes_where_it_was(api, table, chairs):
    play_to_round(chairs, 2)
    assert any(chair.move() for chair in chairs)
    before = chairs[0].look()
    _post(api, table, "stop")

    assert chairs[0].look()["over"]
    record = _check_record(api, table, version=2)
    assert (record["seed"], record["deals"][-1]["round"]) == (None, 1)
    chairs[0].call("post", "play/", 409, step=before["step"], move="stock")

    _post(api, table, "resume")
    assert chairs[0].look()["table"] == before["table"]
    play_until(chairs)
    assert _check_record(api, table, version=1)["seed"]


@pytest.mark.parametrize(("call_name", "body"), [("last-round", {}), ("shorten", {"last_round": 1})])
def test_the_organiser_can_cut_the_night_short(api, night, table, chairs, call_name, body):
    call(api, "post", f"nights/{night.pk}/{call_name}/", **body)
    assert play_until(chairs)["table"]["round"] == 1
    _check_record(api, table, version=2)


def test_a_plain_move_is_played_when_time_runs_out_but_not_before_anyone_has_come(api, table):
    chairs = go_online(api, table, move_seconds=20)
    assert chairs[0].look()["seconds_left"] is None
    _post(api, table, "start-clock")
    before = chairs[0].look()
    assert 19 <= before["seconds_left"] <= 21

    _run_out_of_time()
    assert chairs[0].look()["step"] > before["step"]
    assert not chairs[0].call("post", "play/", step=before["step"], move="stock")["played"]


def test_a_player_and_the_organiser_are_told_of_a_missed_move_until_the_next_is_made(
    api, client, owner, table
):
    chairs = go_online(api, table, move_seconds=20)
    _post(api, table, "start-clock")
    _run_out_of_time()
    assert [each["ran_out_of_time"] for each in chairs[0].look()["players"]] == [True, False, False]
    client.force_login(owner)
    page = client.get(f"/tables/{table.pk}/online/").text
    assert [page.count(f">{tag}<") for tag in ("ran out of time", "no move yet", "to move")] == [1, 2, 1]

    while not chairs[0].move():
        chairs[1].move()
        chairs[2].move()
    assert not chairs[0].look()["players"][0]["ran_out_of_time"]


def _lose_to_a_stand_in(api, table, chairs):
    """Nobody takes a discard, except the bot that plays for seat 1."""
    _post(api, table, "stand-in", seat=1, bot="expert")
    while not (state := chairs[0].look())["over"]:
        turn = state["turn"]
        chairs[turn["seat"] - 1].call("post", "play/", step=state["step"], move=turn["moves"][0])
    assert state["table"]["points"][0] > max(state["table"]["points"][1:])


def test_in_a_bracket_an_opponent_who_never_moves_gives_a_walkover(api, duel):
    table = duel(options={"rounds": 3})
    _lose_to_a_stand_in(api, table, go_online(api, table))
    assert outcomes(table) == ["absent", "walkover"]
    assert champion_names(table.competition) == seats(table)[1:]


@pytest.mark.parametrize("who_comes", ["the player", "a substitute"])
def test_someone_who_turns_up_in_the_last_unfinished_round_has_played(api, table, chairs, walk_in, who_comes):
    _post(api, table, "stand-in", seat=1, bot="greedy")
    play_to_round(chairs, 2)
    if who_comes == "a substitute":
        _post(api, table, "substitute", seat=1, player=walk_in.pk)
    else:
        chairs[0].call("delete", "play/stand-in/")
    _post(api, table, "stop")
    assert outcomes(table) == ["played"] * 3


def test_whoever_was_waiting_for_the_next_round_joins_one_that_is_dealt_again(api, table, chairs):
    _post(api, table, "leave", seat=3, after_round=0)
    play_to_round(chairs[:2], 2)
    _post(api, table, "guest", version=house("greedy")[0].pk)
    _post(api, table, "leave", seat=2)

    assert play_until(chairs[:1])["table"]["round"] == 3
    assert outcomes(table) == ["played", "left", "absent", "played"]
    _check_record(api, table, version=2)


def test_a_fifth_player_brings_a_second_deck_from_the_round_in_which_they_join(api, table, chairs):
    [greedy] = house("greedy")
    _post(api, table, "guest", version=greedy.pk)
    before = play_to_round(chairs, 2)["table"]
    _post(api, table, "guest", version=greedy.pk)
    assert chairs[0].look()["table"]["layouts"][:4] == before["layouts"]

    play_until(chairs)
    deals = _check_record(api, table, version=2)["deals"]
    cards = {deal["round"]: sum(map(len, deal["layouts"])) + len(deal["stock"]) + 1 for deal in deals}
    assert cards == {1: 52, 2: 52, 3: 104}


def test_a_move_that_a_stop_or_a_substitute_overtakes_is_not_played(api, table, chairs, walk_in):
    for action, body, words in [
        ("substitute", {"seat": 1, "player": walk_in.pk}, "changed"),
        ("stop", {}, "over"),
    ]:
        on_its_way = visitor_for_key(chairs_at(api, table)[0].key)
        step = on_its_way.game.step
        _post(api, table, action, **body)
        with pytest.raises(ConflictError, match=words):
            make_move(on_its_way, step, "stock")
        assert OnlineGame.objects.get().step == step


def test_a_player_is_not_merged_away_in_the_middle_of_their_game(api, players, chairs):
    refusal = call(api, "post", f"players/{players[5].pk}/merge/", 400, duplicate=players[0].pk)
    assert "online table" in refusal["detail"]
    assert chairs[0].move()


def test_a_guests_source_stays_its_authors_and_one_that_never_played_can_be_deleted(
    api, api_as, owner, outsider, club, table, chairs, walk_in
):
    accept_invitation(outsider, invite_deputy(owner, club))
    version = create_bot(owner, "mine", source=GREEDY)
    do_all_work()
    _post(api, table, "guest", version=version.pk)
    call(api_as(outsider), "get", f"versions/{version.pk}/", 404)
    call(api, "delete", f"bots/{version.bot_id}/", 400)

    _post(api, table, "substitute", seat=4, player=walk_in.pk)
    call(api, "delete", f"bots/{version.bot_id}/", 204)


def test_the_audit_trail_says_once_that_a_player_took_their_seat_back(api, club, players, table, chairs):
    _post(api, table, "stand-in", seat=1, bot="counter")
    chairs[0].call("delete", "play/stand-in/")
    chairs[0].call("delete", "play/stand-in/")

    entry = AuditEntry.objects.get(club=club, action=Action.SEAT_HANDED_BACK)
    assert (entry.actor, entry.details) == (None, {"table": table.pk, "player": players[0].pk})


def test_someone_who_never_makes_a_move_never_came_whatever_was_played_for_them(api, season, table, chairs):
    _lose_to_a_stand_in(api, table, chairs)
    assert (outcomes(table)[0], totals(table)[0]) == ("absent", (0, None))
    assert min(place for _, place in totals(table)[1:]) == 1
    invariants.check_totals_follow_from_the_rounds(season)


def test_someone_who_never_came_is_unticked_unless_the_game_is_resumed(api, night, players, table, chairs):
    _post(api, table, "stand-in", seat=1, bot="greedy")
    play_to_round(chairs[1:], 2)
    assert players[0] in night.attendance.all()
    _post(api, table, "stop")
    assert [player in night.attendance.all() for player in players[:3]] == [False, True, True]
    _post(api, table, "resume")
    assert players[0] in night.attendance.all()


def test_the_replay_gives_the_places_that_the_sheet_does(api, client, table, chairs):
    _lose_to_a_stand_in(api, table, chairs)
    replay = client.get(f"/tables/{table.pk}/games/1/").context
    assert [column["place"] for column in replay["grid"]["columns"]] == [place for _, place in totals(table)]
    assert replay["winners"]
    assert "Ada" not in replay["winners"]


def test_the_organiser_is_sent_to_a_newcomers_link(client, owner, night, table, chairs, walk_in, players):
    client.force_login(owner)
    reminder = f'<a href="/tables/{table.pk}/online/">send them their link</a>'
    page = client.post(f"/tables/{table.pk}/people/", {"seat": 1, "player": walk_in.pk}, follow=True)
    assert reminder in page.text
    page = client.post(f"/nights/{night.pk}/latecomer/", {"player": players[5].pk}, follow=True)
    assert reminder in page.text


def test_the_nights_form_warns_that_it_replaces_a_tables_own_limit(api, client, owner, night, table, chairs):
    client.force_login(owner)
    warning = "replaces the limit that was set for table 1"
    assert warning not in client.get(f"/nights/{night.pk}/online/").text
    _post(api, table, "online", move_seconds=10)
    assert warning in client.get(f"/nights/{night.pk}/online/").text


def test_a_stand_in_plays_for_someone_who_has_gone_and_the_history_says_so(
    api, client, players, table, chairs
):
    chairs[0].move()
    _post(api, table, "stand-in", seat=1, bot="counter")
    play_until(chairs[1:])

    seat = call(api, "get", f"tables/{table.pk}/")["seats"][0]
    assert (seat["stand_in"], seat["stand_in_rounds"]) == ("counter", 3)
    for page in (players[0], table):
        assert "bot counter stood in for 3 rounds" in client.get(page.get_absolute_url()).text
    _check_record(api, table, version=1)


def test_guests_play_and_are_left_out_of_the_standings(api, client, owner, season, night, table, chairs):
    uploaded = create_bot(owner, "mine", source=GREEDY)
    do_all_work()
    for version in (uploaded, *house("expert")):
        _post(api, table, "guest", version=version.pk)
    end = play_until(chairs)

    assert [player["is_bot"] for player in end["players"]] == [False, False, False, True, True]
    assert all("(bot)" in player["name"] for player in end["players"][3:])
    assert set(by_name(season)) == {"Ada", "Bao", "Carys"}
    assert len(call(api, "get", f"nights/{night.pk}/results/")["results"]) == 3
    _check_record(api, table, version=1)
    invariants.check_pages_api_and_exports_agree(season, client)
    invariants.check_it_can_be_finished(season, owner)


def test_a_strangers_bot_cannot_be_a_guest(api, outsider, table, chairs):
    version = create_bot(outsider, "theirs", source=GREEDY)
    do_all_work()
    _post(api, table, "guest", 400, version=version.pk)


def test_a_replaced_link_stops_working_and_the_others_do_not(api, table, chairs):
    watcher = Chair(chairs[0].look()["watch_key"])
    fresh = Chair(_post(api, table, "replace-link", seat=1)["seats"][0]["key"])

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
