"""Faults in the middle of a bot bracket. tests/benchmarks/workers.py times the recovery."""

import sqlite3
from contextlib import closing

import pytest

from tests.support import stage as faults
from tests.support.servers import wait_for


@pytest.fixture(scope="module")
def undisturbed(laptop):
    standings, series = results = laptop.play()[0]
    assert (len(standings), [each["games"] for each in series]) == (4, [600] * 3)
    return results


@pytest.mark.parametrize(
    ("size", "fault"),
    [
        ("laptop", faults.deliver_twice),
        ("laptop", faults.kill_serve),
        ("server", faults.deliver_twice),
        ("server", faults.flush_redis),
        ("server", faults.restart_redis),
        ("server", faults.restart_postgres),
        ("server", faults.kill_workers),
    ],
)
def test_a_fault_changes_no_result(request, undisturbed, size, fault):
    assert request.getfixturevalue(size).play(fault)[0] == undisturbed


def test_people_play_on_with_redis_and_the_workers_down(server):
    api, workers = server.api, server.workers
    server.redis.stop()
    try:
        # Suspended, because `serve` would replace dead ones.
        for worker in workers:
            worker.suspend()
        table = server.new_table()
        api.post(f"tables/{table}/rounds/", cleared=[2])
        assert api.post(f"tables/{table}/stop/")["seats"][1]["place"] == 1
        cup = server.start_cup()
    finally:
        server.redis.start()
        for worker in workers:
            worker.resume()
    # The message about this bracket was lost, so only the sweep can have got it played.
    api.finished(cup)


def test_idle_workers_on_the_file_queue_go_on_beating(laptop):
    with closing(sqlite3.connect(laptop.site.folder / "data/league.sqlite3")) as database:
        [now] = database.execute("SELECT datetime('now', '+1 second')").fetchone()
        later = "SELECT name FROM arena_heartbeat WHERE role = 'worker' AND at > ?"
        wait_for(lambda: len(database.execute(later, [now]).fetchall()) == 2)
