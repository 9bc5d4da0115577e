"""Workers that are alive, but might take no more work."""

import subprocess
import time

from tests.faults.test_ladders import games_of_each, start_ladder
from tests.league.management.test_serve import start_cup
from tests.support.servers import ROOT, wait_for

# A task ends after five seconds, and its message is acknowledged then.
_OUTAGE_SECONDS = 7


def test_workers_carry_on_after_redis_was_down_while_they_had_a_task(server):
    api, workers = server.api, server.workers
    ladder = start_ladder(api, daily_games=1_000_000)
    try:
        for _ in range(2):
            before = games_of_each(api, ladder)
            wait_for(lambda before=before: games_of_each(api, ladder) != before)
            server.redis.stop()
            try:
                time.sleep(_OUTAGE_SECONDS)
            finally:
                server.redis.start()
    finally:
        api.call("DELETE", f"competitions/{ladder}/")
    server.play()
    assert (server.workers, "stopped taking work" in server.site.output) == (workers, False)


def test_a_worker_that_stops_taking_work_says_so_and_recovers_by_itself(new_site):
    site = new_site(PYTHONPATH=str(ROOT)).start("--workers", "0")
    site.shell("User.objects.create(username='host', is_host=True)")
    host, api = site.signed_in("host"), site.api("host")
    (site.folder / "data/go-deaf").touch()
    deaf = site.env | {"DJANGO_SETTINGS_MODULE": "tests.support.deaf_worker"}
    worker = subprocess.Popen([*site.command, "worker"], env=deaf)
    try:
        wait_for(lambda: not (site.folder / "data/go-deaf").exists())
        cup = start_cup(api, "random", "greedy", series_games=2)
        wait_for(lambda: "No worker is taking work" in host.get(f"{site.url}/status/").text)
        api.finished(cup)
        wait_for(lambda: "taking work" not in host.get(f"{site.url}/status/").text)
        assert worker.poll() is None
    finally:
        worker.kill()
        worker.wait()
