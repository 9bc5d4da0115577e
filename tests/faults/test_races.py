"""Many clients at once, on each database."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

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
