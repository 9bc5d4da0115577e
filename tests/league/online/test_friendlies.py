"""Friendlies, as a program plays them."""

import datetime as dt

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from games import verify
from games.rules import PRESETS
from league.arena.sweeping import sweep
from league.bots.services import create_bot
from league.clubs import rate_limits
from league.keys.kinds import resolve
from league.online import moves
from league.online.models import OnlineGame
from tests.support.api import call
from tests.support.bots import GREEDY, do_all_work
from tests.support.online import Chair, friendly, hidden_cards_in, play_until

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.slow
def test_every_preset_plays_to_a_record_that_verifies_and_shows_no_hidden_card(preset):
    chairs = friendly("person", "expert", "person", "random", preset=preset, rounds=2)
    watcher = Chair(chairs[0].look()["watch_key"])
    end = play_until([watcher, *chairs])

    record = chairs[0].record()
    assert record["version"] == 1
    assert verify(record).sheet.places() == [player["place"] for player in end["players"]]
    assert end["table"]["points"] == record["deals"][-1]["points"]
    assert hidden_cards_in([state for each in (watcher, *chairs) for state in each.replies], record) == []


def test_the_search_for_hidden_cards_finds_one():
    [chair] = friendly("person", "greedy")
    first = chair.look()
    play_until([chair])
    record = chair.record()
    card = record["deals"][0]["layouts"][1][0]

    assert hidden_cards_in([first | {"title": card}], record) == [(first["step"], card)]
    assert hidden_cards_in([first | {"title": record["seed"]}], record) == [(first["step"], "the seed")]


def test_a_person_makes_even_a_forced_draw():
    [chair] = friendly("person", "greedy")
    state = chair.look()
    assert (state["moves"], state["table"]["hands"]) == (["stock"], [None, None])

    play_until([chair])
    draws = [move for deal in chair.record()["deals"] for move in deal["moves"] if move["action"] == "draw"]
    offers = {state["step"] for state in chair.replies if "stock" in state["moves"]}
    assert len(offers) == len([draw for draw in draws if draw["seat"] == 1])


def test_speed_waits_only_for_a_real_choice():
    [chair] = friendly("person", "greedy", preset="speed", rounds=3)
    play_until([chair])
    assert all(len(state["moves"]) != 1 for state in chair.replies)


def test_the_same_step_sent_again_plays_nothing():
    [chair] = friendly("person", "greedy")
    step = chair.look()["step"]
    first, second = (chair.call("post", "play/", step=step, move="stock") for _ in range(2))
    assert (first["played"], second["played"]) == (True, False)
    assert first | {"played": False} == second


def test_two_tabs_that_move_at_once_play_one_move():
    chair, _ = friendly("person", "person")
    step = chair.look()["step"]
    one, other = resolve(chair.key).viewer, resolve(chair.key).viewer

    played = moves.make_move(one, step, "stock")
    assert moves.make_move(other, step, "stock") is None
    assert chair.look()["step"] == played.step


def test_a_wrong_move_says_why_and_changes_nothing():
    first, second = friendly("person", "person")
    before = first.look()
    step = before["step"]
    watcher = Chair(before["watch_key"])

    assert "not your turn" in second.call("post", "play/", 409, step=step, move="stock")["detail"]
    assert f"at step {step}" in first.call("post", "play/", 409, step=step + 1, move="stock")["detail"]
    assert "not one of the moves" in first.call("post", "play/", 400, step=step, move=3)["detail"]
    assert "A move is" in str(first.call("post", "play/", 400, step=step, move=True))
    assert "only for watching" in watcher.call("post", "play/", 403, step=step, move="stock")["detail"]
    assert "not over" in first.call("get", "play/record/", 409)["detail"]
    assert "not over" in first.call("post", "play/review/", 409)["detail"]
    assert "not over" in first.call("post", "play/again/", 400)["detail"]
    assert first.look() == before
    assert second.look()["moves"] == []


def test_a_seat_is_never_sent_anothers_key():
    first, second = friendly("person", "person")
    play_until([first, second])
    assert second.key not in str(first.replies)
    Chair(first.key.replace("-1-", "-2-")).call("get", "play/", 401)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"seats": ["greedy", "expert"]}, "at least one person"),
        ({"seats": ["person", "Hello there"]}, "person or a house bot"),
        ({"seats": ["person"]}, "2"),
        ({"seats": ["person"] * 7}, "no more than 6"),
        ({"seats": ["person"] * 3, "preset": "team"}, "four or six"),
        ({"seats": ["person"] * 2, "options": {"rounds": 31}}, "30 rounds"),
    ],
)
def test_a_friendly_that_cannot_be_played_is_refused(body, words):
    assert words in str(call(APIClient(), "post", "friendlies/", 400, **body))
    assert not OnlineGame.objects.exists()


def test_playing_again_gives_everyone_the_same_new_game():
    chairs = friendly("person", "greedy", "person")
    play_until(chairs)
    keys = [chair.call("post", "play/again/")["next_key"] for chair in chairs]

    assert OnlineGame.objects.count() == 2
    assert [(state["seat"], state["over"]) for state in (Chair(key).look() for key in keys)] == [
        (1, False),
        (3, False),
    ]


def test_a_bot_can_play_for_a_friend_who_has_gone_until_they_are_back():
    first, second = friendly("person", "person", preset="classic")
    step = first.look()["step"]
    first.call("post", "play/stand-in/", 400, step=step)

    state = second.call("post", "play/stand-in/", step=step)
    assert (state["players"][0]["stand_in"], state["turn"]["seat"]) == ("greedy", 2)
    assert first.call("delete", "play/stand-in/")["players"][0]["stand_in"] is None
    assert play_until([first, second], lambda state: state["moves"])["seat"] == 1


@pytest.mark.parametrize("preset", ["tournament", "team", "speed"])
@pytest.mark.slow
def test_the_review_gives_choices_that_the_replay_has(preset):
    [chair] = friendly("person", "greedy", "greedy", "greedy", preset=preset, rounds=3)
    while not (state := chair.look())["over"]:
        # It never takes a discard, which is a mistake that the review cannot miss.
        chair.call("post", "play/", step=state["step"], move=state["moves"][0])
    assert chair.call("post", "play/review/") == {"ready": False, "is_held_up": True, "points": []}
    do_all_work()

    points = chair.call("post", "play/review/")["points"]
    deals = chair.record()["deals"]
    assert 1 <= len(points) <= 5
    for point in points:
        after = deals[point["deal"] - 1]["moves"][point["move"] :]
        assert next(move for move in after if move["action"] != "reshuffle")["seat"] == 1


def test_a_friendly_expires_a_day_after_its_last_move():
    [old], [recent] = friendly("person", "greedy"), friendly("person", "greedy")
    OnlineGame.objects.filter(pk=old.key.split("-")[0]).update(
        moved_at=timezone.now() - dt.timedelta(hours=25)
    )

    assert "a day after" in old.call("get", "play/", 401)["detail"]
    sweep()
    assert OnlineGame.objects.count() == 1
    assert recent.look()["moves"] == ["stock"]


def test_friendlies_are_rate_limited(monkeypatch):
    monkeypatch.setattr(rate_limits, "FRIENDLIES", rate_limits.FRIENDLIES._replace(limit=0))
    refusal = call(APIClient(), "post", "friendlies/", 429, seats=["person", "greedy"])
    assert "new friendlies" in refusal["detail"]


def test_the_host_can_turn_friendlies_off(client, settings):
    [chair] = friendly("person", "greedy")
    assert all("/play/new/" in client.get(path).text for path in ("/", "/how-to-play/"))
    settings.HAS_FRIENDLIES = False

    assert "turned friendly games off" in chair.call("get", "play/", 401)["detail"]
    call(APIClient(), "post", "friendlies/", 403, seats=["person", "greedy"])
    assert [client.get(path).status_code for path in ("/play/new/", "/play/pad/")] == [403, 403]
    assert not any("/play/" in client.get(path).text for path in ("/", "/how-to-play/"))


def _against_own_bot(client, owner, source):
    version = create_bot(owner, "mine", source=source)
    client.force_login(owner)
    return Chair(client.post(f"/versions/{version.pk}/play/").url.partition("#")[2])


@pytest.mark.slow
def test_an_author_plays_their_own_bot(client, owner):
    chair = _against_own_bot(client, owner, GREEDY)
    state = play_until([chair], lambda state: state["table"]["round"] == 2)
    assert [player["name"] for player in state["players"]] == [
        "Fox",
        "mine v1 (bot)",
        "mine v1 #2 (bot)",
        "mine v1 #3 (bot)",
    ]
    assert not any(player["fault"] for player in state["players"])


def test_a_bot_that_crashes_shows_its_author_the_fault_and_the_game_goes_on(client, owner):
    chair = _against_own_bot(client, owner, "def choose(view):\n    return 1 / 0\n")
    state = play_until([chair], lambda state: state["table"]["round"] == 3)
    faults = [player["fault"] for player in state["players"] if player["fault"]]
    assert "Line 2" in faults[0]
