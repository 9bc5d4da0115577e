"""Starting friendlies from the site's pages, and the pad of one that is played with real cards."""

import re
from html import unescape
from random import Random

import pytest
from rest_framework.test import APIClient

from league.online.models import FriendlySheet, OnlineGame
from tests.support.api import call, pad_of
from tests.support.online import Chair, friendly, play_until

pytestmark = pytest.mark.django_db


def _pad(client, *names, preset="tournament", **options):
    seats = {f"seat_{number}": name for number, name in enumerate(names, 1)}
    key = client.post("/play/pad/", {"preset": preset, **seats, **options}).url.partition("#")[2]
    return APIClient(headers={"Authorization": f"Bearer {key}"})


def test_each_friend_gets_a_link_that_only_the_starter_is_shown(client):
    form = {"preset": "kids", "seat_2": "person", "seat_4": "expert", "seat_6": "person"}
    page = client.post("/play/new/", form, follow=True)
    *theirs, own = dict.fromkeys(re.findall(r'/play/(?:\?[^#"]*)?#([\w-]+)', page.text))
    states = [Chair(key).look() for key in (own, *theirs)]

    assert [state["seat"] for state in states] == [1, 2, 4]
    assert [player["name"] for player in states[0]["players"]] == ["Fox", "Owl", "expert (bot)", "Otter"]
    for key in (theirs[0], states[0]["watch_key"]):
        assert client.get(f"/play/links/{key}/").status_code == 403


@pytest.mark.parametrize(
    ("path", "form", "words"),
    [
        ("new", {}, "Choose at least one opponent"),
        ("new", {"seat_2": "greedy", "preset": "team"}, "four or six"),
        ("pad", {"seat_3": "Mum"}, "at least two names"),
        ("pad", {"seat_1": "Sam", "seat_2": " sam"}, "Two players are called Sam"),
        ("pad", {"seat_1": "Sam", "seat_2": "x" * 31}, "30 characters"),
    ],
)
def test_a_form_that_cannot_start_a_game_says_why(client, path, form, words):
    assert words in client.post(f"/play/{path}/", {"preset": "classic", **form}).text
    assert not OnlineGame.objects.exists()
    assert not FriendlySheet.objects.exists()


def test_a_replay_opens_only_once_the_game_is_over(client):
    [chair] = friendly("person", "greedy")
    replay = f"/play/replay/{chair.look()['watch_key']}/"
    assert [client.get(replay + end).status_code for end in ("", "record.json")] == [404, 404]

    play_until([chair])
    assert "Round by round" in client.get(replay).text
    assert client.get(f"{replay}record.json").json() == chair.record()


def test_a_familys_pad_scores_undoes_and_names_the_winner(client):
    pad = _pad(client, "Mum", "", "Sam", rounds="2")
    for deal, cleared, key in [(1, [2], "a"), (1, [2], "b"), (2, [1], "c"), (2, [1], "c")]:
        state = call(pad, "post", "friendly-pad/rounds/", deal=deal, cleared=cleared, key=key)
    assert (state["names"], state["winners"]) == (["Mum", "Sam"], [1, 2])

    call(pad, "post", "friendly-pad/undo/", 409, deal=1, cleared=[2], reports=2)
    call(pad, "post", "friendly-pad/undo/", deal=2, cleared=[1])
    assert call(pad, "post", "friendly-pad/rounds/", deal=2, cleared=[2])["winners"] == [2]


@pytest.mark.parametrize(
    ("path", "body", "rounds"),
    [
        ("settle", {"keep_saved": True}, [[1]]),
        ("settle", {"keep_saved": False}, [[2]]),
        ("keep-both", {}, [[2], [1]]),
        ("undo", {"deal": 1, "cleared": [2]}, [[1]]),
    ],
)
def test_two_phones_that_disagree_about_a_friendly_are_asked(client, path, body, rounds):
    pad = _pad(client, "Mum", "Sam")
    call(pad, "post", "pad/rounds/", deal=1, cleared=[1], key="mums")
    [conflict] = call(pad, "post", "pad/rounds/", deal=1, cleared=[2], key="sams")["conflicts"]
    state = call(pad, "post", f"pad/{path}/", conflict=conflict["id"], **body)
    assert ([row["cleared"] for row in state["sheet"]["rounds"]], state["conflicts"]) == (rounds, [])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.slow
def test_a_friendlys_pad_answers_two_careless_phones_as_a_tables_does(client, api, table, seed):
    pads = [pad_of(api, table), _pad(client, *"ABCD")]
    draw = Random(seed)
    states = [call(pad, "get", "pad/table/") for pad in pads]
    for _ in range(25):
        deal = max(1, len(states[0]["reports"]) + draw.choice([-1, 0, 0, 1, 1, 1]))
        path = draw.choice(["rounds", "rounds", "rounds", "undo", "settle", "keep-both"])
        body = {"deal": deal, "cleared": [draw.randint(1, 2)], "key": f"key{draw.randrange(40)}"}
        body["keep_saved"] = draw.random() < 0.5
        statuses = set()
        for index, pad in enumerate(pads):
            conflict = next((each["id"] for each in states[index]["conflicts"]), 0)
            statuses.add(pad.post(f"/api/v1/pad/{path}/", {**body, "conflict": conflict}).status_code)
            states[index] = call(pad, "get", "pad/table/")
        at_the_club, at_home = (
            [
                state["sheet"],
                state["reports"],
                state["inserted"],
                [each | {"id": 0} for each in state["conflicts"]],
            ]
            for state in states
        )
        assert (len(statuses), at_home) == (1, at_the_club)


def test_a_friendlys_pad_keeps_only_its_latest_receipts(client, monkeypatch):
    monkeypatch.setattr("league.online.friendly_pad._MOST_RECEIPTS", 2)
    pad = _pad(client, "Mum", "Sam")
    for key in "abcde":
        call(pad, "post", "pad/rounds/", deal=1, cleared=[1], key=key)
    assert sorted(FriendlySheet.objects.get().receipts.values_list("key", flat=True)) == ["c", "d", "e"]


def test_a_pad_leads_to_its_own_link_and_to_another_game_with_its_names_and_rules(client):
    links = call(_pad(client, "Mum", "Sam", preset="kids", rounds="3"), "get", "pad/table/")["links"]
    first = FriendlySheet.objects.get()
    assert f'data-share="http://testserver/pad/#{first.key}"' in client.get(links["share"]).text

    form = client.get(links["again"]).context["form"]
    client.post(links["again"], {field.name: field.value() or "" for field in form})
    second = FriendlySheet.objects.exclude(pk=first.pk).get()
    assert (second.names, second.preset, second.rules) == (["Mum", "Sam"], "kids", first.rules)

    first.delete()
    empty = client.get(links["again"])
    assert empty.context["form"]["seat_1"].value() is None
    assert "The earlier game was not found" in empty.text
    assert client.get(links["share"]).status_code == 403


def test_a_pads_rules_are_its_own(client):
    rules = call(_pad(client, "Mum", "Sam", wild="K"), "get", "friendly-pad/table/")["links"]["rules"]
    page = client.get(rules).text
    assert "Kings are wild" in page
    mat = unescape(re.search(r'href="\.\./(mat/[^"]*)"', page)[1])
    assert client.get(f"/play/{mat}").status_code == 200


@pytest.mark.parametrize("options", ["[1]", "{", '{"wild": 7}', '{"wild": []}', '{"nope": 1}', "[" * 3000])
def test_rules_that_cannot_be_read_are_not_found(client, options):
    assert client.get("/play/rules/", {"preset": "classic", "options": options}).status_code == 404


def test_the_links_are_those_of_the_latest_game_and_say_who_is_a_partner(client, db):
    seats = {"seat_2": "person", "seat_3": "person", "seat_4": "greedy"}
    links = client.post("/play/new/", {"preset": "team", "rounds": "1", **seats})["Location"]
    page = client.get(links).text
    assert re.findall(r'(\w+)’s seat <span class="tag">(.*?)<', page) == [
        ("Owl", "an opponent"),
        ("Panda", "your partner"),
    ]

    def chairs_on(page):
        return [Chair(key) for key in dict.fromkeys(re.findall(r"#(\d+-[1-9]-\w+)", page))]

    chairs = chairs_on(page)
    play_until(chairs)
    chairs[0].call("post", "play/again/")
    assert [chair.key for chair in chairs_on(client.get(links).text)] == [
        chair.look()["next_key"] for chair in chairs
    ]
