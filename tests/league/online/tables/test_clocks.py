"""Time limits, the grace period, pauses and outages. Clause 36 of the rules is the ruling."""

import datetime as dt

import pytest
from django.utils import timezone

from league.arena.online_moves import due_games
from league.clubs.audit import Action
from league.clubs.models import AuditEntry
from league.online.models import OnlineGame
from league.online.uptime import note_site_is_up
from tests.support import invariants
from tests.support.api import call
from tests.support.online import Chair, go_online, play_until, play_with_clocks, post_to_table
from tests.support.tables import champion_names, outcomes, playing, seats, totals

GRACE = 80


@pytest.fixture
def chairs(api, table, wait):
    return go_online(api, table, move_seconds=20)


@pytest.fixture
def watch(client, table):
    """Returns the game's state without anyone coming to it."""
    return lambda: client.get(f"/tables/{table.pk}/watch/state.json").json()


def _stay(chair, wait, seconds):
    """Keep a page open."""
    for _ in range(seconds // 10):
        wait(10)
        chair.call("post", "play/connected/", 204)


def _each(state, field):
    return [player[field] for player in state["players"]]


def test_the_clock_starts_by_itself_a_grace_period_after_the_first_player_comes(chairs, wait, watch):
    wait(3600)
    assert (watch()["clock_starts_in"], watch()["seconds_left"]) == (None, None)

    assert chairs[1].look()["clock_starts_in"] == GRACE
    _stay(chairs[1], wait, GRACE - 10)
    assert (watch()["clock_starts_in"], watch()["seconds_left"]) == (10, None)
    wait(10)
    assert (watch()["clock_starts_in"], watch()["seconds_left"]) == (None, 20)


def test_trying_a_link_early_starts_no_clock(chairs, wait, watch):
    step = chairs[1].look()["step"]
    wait(GRACE)
    wait(3600)
    assert (watch()["step"], watch()["seconds_left"]) == (step, None)
    assert chairs[1].look()["clock_starts_in"] == GRACE


def test_a_missed_move_is_played_and_is_forgotten_once_the_player_moves(api, table, chairs, wait):
    post_to_table(api, table, "start-clock")
    before = chairs[0].look()
    wait(19)
    assert chairs[0].look()["step"] == before["step"]
    wait(1)
    assert _each(chairs[0].look(), "ran_out_of_time") == [True, False, False]
    assert not chairs[0].call("post", "play/", step=before["step"], move="stock")["played"]

    play_until(chairs, lambda state: not state["players"][0]["ran_out_of_time"])
    play_with_clocks(chairs[1:], wait, lambda state: state["players"][0]["ran_out_of_time"])
    assert _each(chairs[0].look(), "stand_in") == [None] * 3


def test_a_table_waits_twice_for_a_no_show_who_stays_recognisable(
    api, client, owner, night, players, table, chairs, wait
):
    post_to_table(api, table, "start-clock")
    assert play_with_clocks(chairs[1:], wait, lambda state: state["table"]["round"] == 2) == 2

    assert "has not come, a bot is playing for them" in client.get(night.get_absolute_url()).text
    client.force_login(owner)
    page = client.get(night.get_absolute_url()).text
    assert [page.count(f">{tag}<") for tag in ("no move yet", "greedy is playing for them")] == [1, 1]
    entry = AuditEntry.objects.get(action=Action.SEAT_HANDED_TO_A_BOT)
    assert (entry.actor, entry.details["player"]) == (None, players[0].pk)

    assert play_with_clocks(chairs[1:], wait) == 0
    assert outcomes(table) == ["absent", "played", "played"]


def _play_badly(chair, wait):
    """Never take a discard, and so lose to the bot."""
    while not (state := chair.look())["over"]:
        if state["moves"]:
            chair.call("post", "play/", step=state["step"], move=state["moves"][0])
        else:
            wait(state["seconds_left"])
    return state


@pytest.mark.parametrize("format", ["knockout", "round_robin", "swiss"])
def test_whoever_makes_one_move_in_a_final_and_goes_has_left(api, client, start, wait, format):
    [final] = playing(start(2, format=format, table_size=2, options={"rounds": 3}))
    leaver, stayer = go_online(api, final, move_seconds=20)
    leaver.move()
    end = _play_badly(stayer, wait)

    bots_points, own_points = end["table"]["points"]
    assert bots_points > own_points
    assert outcomes(final) == ["left", "walkover"]
    assert (_each(end, "won"), _each(end, "points")) == ([False, True], [0, own_points])
    assert champion_names(final.competition) == seats(final)[1:]
    page = client.get(final.get_absolute_url())
    assert "left, since a bot had the seat at the end" in page.text
    assert [column["points"] for column in page.context["grid"]["columns"]] == [0, own_points]
    invariants.check_totals_follow_from_the_rounds(final.competition)


def test_in_a_bracket_the_organisers_hand_over_is_leaving_too_until_the_seat_is_taken_back(api, duel):
    table = duel(options={"rounds": 3})
    first, second = go_online(api, table)
    play_until([first, second], lambda state: state["table"]["round"] == 2)
    post_to_table(api, table, "stand-in", seat=1, bot="greedy")
    post_to_table(api, table, "stop")
    assert outcomes(table) == ["left", "walkover"]

    post_to_table(api, table, "resume")
    first.call("delete", "play/stand-in/")
    post_to_table(api, table, "stop")
    assert outcomes(table) == ["played", "played"]


def test_of_two_who_left_to_bots_the_later_is_placed_higher(api, start):
    [table] = playing(start(3, format="knockout", table_size=3, options={"rounds": 3}))
    chairs = go_online(api, table)
    when_they_left = {}
    for seat, before_round in ((3, 2), (1, 3)):
        state = play_until(chairs, lambda state, number=before_round: state["table"]["round"] == number)
        post_to_table(api, table, "stand-in", seat=seat, bot="expert")
        when_they_left[seat] = state["table"]["points"][seat - 1]
    end = play_until(chairs)
    assert totals(table) == [(when_they_left[1], 2), (end["table"]["points"][1], 1), (when_they_left[3], 3)]


def test_a_pair_has_left_a_bracket_if_a_bot_holds_either_partners_chair(api, start):
    [table] = playing(start(4, format="knockout", preset="team", table_size=4, options={"rounds": 1}))
    chairs = go_online(api, table)
    post_to_table(api, table, "stand-in", seat=3, bot="expert")
    play_until(chairs)
    assert outcomes(table) == ["left", "walkover"]


@pytest.mark.parametrize(
    "change",
    [
        lambda api, table, chairs: post_to_table(api, table, "stand-in", seat=2, bot="greedy"),
        lambda api, table, chairs: post_to_table(api, table, "replace-link", seat=3),
        lambda api, table, chairs: post_to_table(api, table, "online", move_seconds=5),
        lambda api, table, chairs: post_to_table(api, table, "start-clock"),
        lambda api, table, chairs: post_to_table(api, table, "leave", seat=3, after_round=2),
        lambda api, table, chairs: chairs[1].call("post", "play/connected/", 204),
    ],
)
def test_nothing_else_shortens_or_restarts_a_clock(api, table, chairs, wait, change):
    post_to_table(api, table, "start-clock")
    wait(8)
    change(api, table, chairs)
    assert chairs[0].look()["seconds_left"] == 12


def test_a_longer_limit_adds_its_difference_and_no_limit_stops_the_clock(api, table, chairs, wait):
    post_to_table(api, table, "start-clock")
    wait(8)
    post_to_table(api, table, "online", move_seconds=60)
    assert chairs[0].look()["seconds_left"] == 52
    post_to_table(api, table, "online")
    wait(600)
    assert _each(chairs[0].look(), "ran_out_of_time") == [False] * 3


def test_a_substitute_for_the_player_to_move_has_the_whole_limit(api, table, chairs, wait, walk_in, watch):
    post_to_table(api, table, "start-clock")
    wait(15)
    post_to_table(api, table, "substitute", seat=1, player=walk_in.pk)
    assert watch()["seconds_left"] == 20


def test_time_while_the_site_is_down_is_not_counted_even_if_a_worker_runs(api, table, chairs, wait):
    note_site_is_up()
    post_to_table(api, table, "start-clock")
    step = chairs[0].look()["step"]

    def stay_up(seconds):
        for _ in range(seconds):
            wait(1, with_workers=False)
            note_site_is_up()
        wait(0)

    stay_up(8)
    wait(3600)
    note_site_is_up()
    assert (chairs[0].look()["step"], chairs[0].look()["seconds_left"]) == (step, 12)
    assert timezone.now() - OnlineGame.objects.get().waiting_since == dt.timedelta(seconds=8)
    stay_up(11)
    assert chairs[0].look()["step"] == step
    stay_up(1)
    assert chairs[0].look()["step"] > step


def test_an_outage_does_not_use_up_the_grace_period(chairs, wait, watch):
    note_site_is_up()
    chairs[1].look()
    wait(3600)
    note_site_is_up()
    assert watch()["clock_starts_in"] == GRACE


@pytest.mark.parametrize("what", ["table", "night"])
def test_a_pause_stops_play_and_the_clock(api, night, table, chairs, wait, what):
    path = f"tables/{table.pk}/pause/" if what == "table" else f"nights/{night.pk}/pause/"
    post_to_table(api, table, "start-clock")
    before = chairs[0].look()
    wait(8)
    for _ in range(2):
        call(api, "post", path)
        wait(600)
    paused = chairs[0].look()
    assert (paused["paused"], paused["moves"], paused["step"]) == ("organiser", [], before["step"])
    assert "paused" in chairs[0].call("post", "play/", 409, step=before["step"], move="stock")["detail"]

    for _ in range(2):
        call(api, "post", path, paused=False)
    resumed = chairs[0].look()
    assert (resumed["paused"], resumed["moves"], resumed["seconds_left"]) == (None, before["moves"], 12)
    assert AuditEntry.objects.filter(action__in=[f"{what} paused", f"{what} resumed"]).count() == 2


def test_no_bot_moves_during_a_pause(api, table, chairs):
    step = chairs[0].look()["step"]
    post_to_table(api, table, "pause")
    post_to_table(api, table, "stand-in", seat=1, bot="greedy")
    assert chairs[0].look()["step"] == step
    post_to_table(api, table, "pause", paused=False)
    assert chairs[0].look()["step"] > step


def test_a_table_with_no_people_left_pauses_until_one_is_back(table, chairs, wait, watch):
    chairs[0].move()
    for _ in range(20):
        wait(40)
    deserted = watch()
    assert (deserted["paused"], deserted["over"]) == ("deserted", False)
    assert _each(deserted, "stand_in") == ["greedy"] * 3
    wait(3600)
    assert watch()["step"] == deserted["step"]

    assert chairs[1].call("delete", "play/stand-in/")["paused"] is None
    assert play_with_clocks([chairs[1]], wait) == 0


@pytest.mark.parametrize(("answer", "is_over", "paused"), [("pause", False, "deserted"), ("end", True, None)])
def test_the_organiser_is_asked_before_the_last_persons_seat_goes_to_a_bot(
    api, client, owner, table, chairs, answer, is_over, paused
):
    for seat in (2, 3):
        post_to_table(api, table, "stand-in", seat=seat, bot="greedy")
    before = chairs[0].look()
    question = post_to_table(api, table, "stand-in", 409, seat=1, bot="greedy")
    assert (question["field"], list(question["answers"])) == ("if_last", ["pause", "end"])
    assert chairs[0].look() == before

    client.force_login(owner)
    form = {"number": 1, "bot": "greedy"}
    assert "Ada is the last person" in client.post(f"/tables/{table.pk}/online/stand-in/", form).text
    client.post(f"/tables/{table.pk}/online/stand-in/", form | {"if_last": answer})
    after = chairs[0].look()
    assert (after["over"], after["paused"], after["step"]) == (is_over, paused, before["step"])


def test_a_player_is_connected_from_a_word_or_a_move_until_they_go_or_fall_silent(chairs, wait, watch):
    chairs[0].move()
    for chair in chairs[1:]:
        chair.call("post", "play/connected/", 204)
    chairs[2].call("delete", "play/connected/", 204)
    assert _each(watch(), "is_connected") == [True, True, False]

    _stay(chairs[1], wait, 50)
    assert _each(watch(), "is_connected") == [False, True, False]
    Chair(chairs[1].look()["watch_key"]).call("post", "play/connected/", 403)


def test_the_nights_page_says_who_is_waited_for_and_since_when(client, owner, night, table, chairs, wait):
    client.force_login(owner)
    state = play_until(chairs, lambda state: state["turn"]["seat"] == 2)
    began = int(table.online_game.moved_at.timestamp())
    wait(5)
    rows = client.get(night.get_absolute_url()).text.split('<div class="person">')[1:]
    assert [f'to move, <time data-since="{began}">' in row for row in rows] == [False, True, False]
    assert ["Leaves now" in row for row in rows] == _each(state, "has_moved")
    assert ["Never came" in row for row in rows] == [False, True, True]
    client.logout()
    assert "to move" not in client.get(night.get_absolute_url()).text


@pytest.mark.parametrize("format", ["knockout", "round_robin", "swiss"])
def test_a_final_from_which_everyone_went_before_a_round_was_played_has_no_champion(api, start, wait, format):
    [final] = playing(start(2, format=format, table_size=2))
    go_online(api, final, move_seconds=20)[0].move()
    for _ in range(4):
        wait(40)
    post_to_table(api, final, "stop")
    assert (outcomes(final), champion_names(final.competition)) == (["left", "absent"], [])


def test_an_outage_gives_back_all_that_a_clock_had_even_if_the_limit_is_now_less(api, table, chairs, wait):
    note_site_is_up()
    post_to_table(api, table, "start-clock")
    post_to_table(api, table, "online", move_seconds=5)
    wait(3600)
    note_site_is_up()
    assert chairs[0].look()["seconds_left"] == 20


def test_a_quiet_spell_with_no_clock_running_is_no_outage(api, table, chairs, wait):
    note_site_is_up()
    wait(3600)
    post_to_table(api, table, "start-clock")
    note_site_is_up()
    assert chairs[0].look()["seconds_left"] == 20


def test_a_paused_game_gives_a_worker_nothing_to_do_while_the_site_is_down(api, table, chairs, wait):
    chairs[1].call("post", "play/connected/", 204)
    post_to_table(api, table, "pause")
    post_to_table(api, table, "stand-in", seat=1, bot="greedy")
    note_site_is_up()
    wait(3600, with_workers=False)
    assert not due_games().exists()
