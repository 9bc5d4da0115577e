"""Stand-ins, and what becomes of someone who never turns up."""

import pytest

from league.clubs.audit import Action
from league.clubs.models import AuditEntry
from tests.support import invariants
from tests.support.api import call
from tests.support.online import (
    check_record,
    go_online,
    play_to_round,
    play_until,
    post_to_table,
)
from tests.support.tables import champion_names, outcomes, seats, totals


def _lose_to_a_stand_in(api, table, chairs):
    """Nobody takes a discard, except the bot that plays for seat 1."""
    post_to_table(api, table, "stand-in", seat=1, bot="expert")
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
    post_to_table(api, table, "stand-in", seat=1, bot="greedy")
    play_to_round(chairs, 2)
    if who_comes == "a substitute":
        post_to_table(api, table, "substitute", seat=1, player=walk_in.pk)
    else:
        chairs[0].call("delete", "play/stand-in/")
    post_to_table(api, table, "stop")
    assert outcomes(table) == ["played"] * 3


def test_the_audit_trail_says_once_that_a_player_took_their_seat_back(api, club, players, table, chairs):
    post_to_table(api, table, "stand-in", seat=1, bot="counter")
    chairs[0].call("delete", "play/stand-in/")
    chairs[0].call("delete", "play/stand-in/")

    entry = AuditEntry.objects.get(club=club, action=Action.SEAT_HANDED_BACK)
    assert (entry.actor, entry.details) == (None, {"table": table.pk, "player": players[0].pk})


@pytest.mark.slow
def test_someone_who_never_makes_a_move_never_came_whatever_was_played_for_them(api, season, table, chairs):
    _lose_to_a_stand_in(api, table, chairs)
    assert (outcomes(table)[0], totals(table)[0]) == ("absent", (0, None))
    assert min(place for _, place in totals(table)[1:]) == 1
    invariants.check_totals_follow_from_the_rounds(season)


def test_someone_who_never_came_is_unticked_unless_the_game_is_resumed(api, night, players, table, chairs):
    post_to_table(api, table, "stand-in", seat=1, bot="greedy")
    play_to_round(chairs[1:], 2)
    assert players[0] in night.attendance.all()
    post_to_table(api, table, "stop")
    assert [player in night.attendance.all() for player in players[:3]] == [False, True, True]
    post_to_table(api, table, "resume")
    assert players[0] in night.attendance.all()


@pytest.mark.slow
def test_the_replay_gives_the_places_that_the_sheet_does(api, client, table, chairs):
    _lose_to_a_stand_in(api, table, chairs)
    replay = client.get(f"/tables/{table.pk}/games/1/").context
    assert [column["place"] for column in replay["grid"]["columns"]] == [place for _, place in totals(table)]
    assert replay["winners"]
    assert "Ada" not in replay["winners"]


def test_the_nights_form_warns_that_it_replaces_a_tables_own_limit(api, client, owner, night, table, chairs):
    client.force_login(owner)
    warning = "replaces the limit that was set for table 1"
    assert warning not in client.get(f"/nights/{night.pk}/online/").text
    post_to_table(api, table, "online", move_seconds=10)
    assert warning in client.get(f"/nights/{night.pk}/online/").text


@pytest.mark.slow
def test_a_stand_in_plays_for_someone_who_has_gone_and_the_history_says_so(
    api, client, players, table, chairs
):
    chairs[0].move()
    post_to_table(api, table, "stand-in", seat=1, bot="counter")
    play_until(chairs[1:])

    seat = call(api, "get", f"tables/{table.pk}/")["seats"][0]
    assert (seat["stand_in"], seat["stand_in_rounds"]) == ("counter", 3)
    for page in (players[0], table):
        assert "bot counter stood in for 3 rounds" in client.get(page.get_absolute_url()).text
    check_record(api, table, version=1)
