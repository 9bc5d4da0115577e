"""Many clients at once, on each database."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

import pytest

from tests.support.servers import Api


def at_once(send, count=20):
    """The status of each reply, by client."""
    barrier = Barrier(count)

    def client(number):
        barrier.wait()
        return send(number).status_code

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(client, range(count)))


@pytest.fixture
def table(stage):
    return stage.new_table()


@pytest.fixture
def post_round(stage, table):
    """Even clients use the API, and odd ones the table's link."""
    pad = Api(stage.site.url, stage.api.get(f"tables/{table}/link/")["key"])

    def post(client, **body):
        if client % 2:
            return pad.send("POST", "pad/rounds/", **body)
        return stage.api.send("POST", f"tables/{table}/rounds/", **body)

    return post


def consistent(stage, table):
    """The table, once its saved totals are seen to be those that its rounds give."""
    saved = stage.api.get(f"tables/{table}/")
    rows = saved["sheet"]["rounds"]
    assert [row["deal"] for row in rows] == list(range(1, len(rows) + 1))
    assert [seat["points"] for seat in saved["seats"]] == rows[-1]["points"]
    return [row["cleared"] for row in rows], saved


def test_the_same_round_twenty_times_is_one_round(stage, table, post_round):
    assert at_once(lambda client: post_round(client, deal=1, cleared=[2])) == [201, 200] * 10
    rounds, saved = consistent(stage, table)
    assert (rounds, saved["conflicts"]) == ([[2]], [])


def test_of_differing_accounts_one_is_saved_and_each_other_is_kept_once(stage, table, post_round):
    replies = at_once(lambda client: post_round(client, deal=1, cleared=[client % 4 + 1]))
    assert set(replies) <= {200, 201, 409}
    [first], saved = consistent(stage, table)
    assert sorted([first, *(each["cleared"] for each in saved["conflicts"])]) == [[1], [2], [3], [4]]


def test_different_rounds_are_each_saved_or_refused(stage, table, post_round):
    replies = at_once(lambda client: post_round(client, deal=client // 2 + 1, cleared=[client // 2 % 4 + 1]))
    assert set(replies) <= {200, 201, 409}
    taken = sorted({client // 2 for client, status in enumerate(replies) if status != 409})
    assert consistent(stage, table)[0] == [[deal % 4 + 1] for deal in taken] != []


def test_twenty_next_rounds_fill_the_game_and_no_more(stage, table, post_round):
    replies = at_once(lambda client: post_round(0, cleared=[client % 4 + 1]))
    rounds, saved = consistent(stage, table)
    assert (Counter(replies), saved["status"]) == ({201: 10, 400: 10}, "finished")
    assert sorted(rounds) == sorted([client % 4 + 1] for client in range(20) if replies[client] == 201)


@pytest.mark.parametrize("drafted", [True, False])
def test_two_organisers_publish_one_sitting(stage, drafted):
    night, organisers = stage.new_night(), [stage.api, stage.deputy]
    draft = {"revision": stage.api.post(f"nights/{night}/draft/")["revision"]} if drafted else {}
    replies = at_once(lambda client: organisers[client].send("POST", "sittings/", night=night, **draft), 2)
    assert sorted(replies) in ([201, 400], [201, 409])
    assert [len(each["tables"]) for each in stage.api.all(f"sittings/?night={night}")] == [2]


def new_knockout(stage, **fields):
    fields |= {"name": uuid4().hex, "format": "knockout", "table_size": 2, "options": {"rounds": 2}}
    return stage.api.post("competitions/", club=stage.club, **fields)["id"]


@pytest.fixture
def home_game(stage):
    """A knock-out's only table, and its two players' own links."""
    api, cup = stage.api, new_knockout(stage)
    players = [api.post("players/", club=stage.club, name=uuid4().hex)["id"] for _ in range(2)]
    for player in players:
        api.post("entries/", competition=cup, player=player)
    api.post(f"competitions/{cup}/start/")
    [table] = api.all(f"tables/?competition={cup}")
    return table["id"], [Api(stage.site.url, api.post(f"players/{each}/link/")["key"]) for each in players]


def test_of_two_opponents_who_report_at_once_one_is_asked_to_confirm(stage, home_game):
    table, links = home_game
    claims = [[19, 0], [0, 19]]
    replies = at_once(
        lambda side: links[side].send("POST", f"me/tables/{table}/report/", totals=claims[side]), 2
    )
    assert sorted(replies) == [200, 409]
    opponent = links[replies.index(409)]
    confirmations = at_once(lambda _: opponent.send("POST", f"me/tables/{table}/confirm/"), 6)
    assert Counter(confirmations) == {200: 1, 409: 5}
    seats = stage.api.get(f"tables/{table}/")["seats"]
    assert [seat["points"] for seat in seats] == claims[replies.index(200)]


def test_two_organisers_who_accept_at_once_keep_to_the_limit(stage):
    cup, organisers = new_knockout(stage), [stage.api, stage.deputy]
    link = stage.api.post("sign-up-links/", club=stage.club, competition=cup, limit=2)
    stranger, names = Api(stage.site.url, link["key"]), [uuid4().hex for _ in range(6)]
    sent_twice = at_once(lambda client: stranger.send("POST", "sign-up/", first_name=names[client // 2]), 12)
    requests = stage.api.all(f"sign-up-links/{link['id']}/requests/")
    assert (set(sent_twice), sorted(each["name"] for each in requests)) == ({202}, sorted(names))
    accept = f"sign-up-links/{link['id']}/accept/"
    replies = at_once(
        lambda client: organisers[client % 2].send("POST", accept, request=requests[client]["id"]), 6
    )
    assert Counter(replies) == {200: 2, 409: 4}
    assert len(stage.api.all(f"entries/?competition={cup}")) == 2


def test_the_same_sheet_sent_four_times_at_once_is_imported_once(stage):
    season = stage.api.post("competitions/", club=stage.club, name=uuid4().hex, format="season")["id"]
    sheet = "Name,2025-01-07,2025-01-14\nIvy Marsh,30,45\nOmar Reed,19,-\n"
    replies = at_once(lambda _: stage.api.send("POST", f"competitions/{season}/results/", text=sheet), 4)
    assert 200 in replies and set(replies) <= {200, 409}
    rows = stage.api.all(f"competitions/{season}/standings/")
    assert [row["tournament_points"] for row in rows] == [75, 19]
    assert len(stage.api.all(f"nights/?competition={season}")) == 2


def test_two_clubs_send_players_to_each_others_finals_at_once(stage):
    """Each request locks both clubs, so they must be locked in one order."""
    api = stage.api
    clubs = [stage.club, api.post("clubs/", name=uuid4().hex)["id"]]
    seasons, finals = (
        [api.post("competitions/", club=club, name=uuid4().hex, format=format)["id"] for club in clubs]
        for format in ("season", "knockout")
    )
    keys = [api.post(f"competitions/{final}/invitation/", places=2)["key"] for final in finals]

    def send(client):
        return api.send("POST", f"competitions/{seasons[client % 2]}/send/", key=keys[1 - client % 2])

    assert at_once(send, 8) == [204] * 8
    assert [len(api.get(f"competitions/{final}/")["feeds"]) for final in finals] == [1, 1]
