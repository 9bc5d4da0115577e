"""What a second worker gains, what a worker weighs, and how soon work resumes after a fault. Linux only.

Run: python -m tests.benchmarks.workers [games in a series] [runs]
"""

import os
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from games import Rules
from games.bots.house import HouseBot
from games.bots.sandbox.build import ensure_built
from games.series.chunks import play_chunk
from games.series.plan import Plan
from tests.support import stage as faults
from tests.support.bot_sources import COUNTER
from tests.support.servers import ROOT, Postgres, Redis, wait_for

GAMES = int(sys.argv[1]) if sys.argv[1:] else 4000
RUNS = int(sys.argv[2]) if sys.argv[2:] else 3
ANYWHERE = [faults.kill_workers, faults.kill_serve, faults.deliver_twice]
ON_SERVERS = [faults.flush_redis, faults.restart_redis, faults.restart_postgres]


def plain_seconds(processes):
    """The bracket's games, with no site."""
    plan = Plan(Rules(), 2, "benchmark", GAMES, early_stop=False)
    play = partial(play_chunk, plan, bots=[HouseBot("greedy"), HouseBot("random")])
    with ProcessPoolExecutor(processes) as pool:
        start = perf_counter()
        list(pool.map(play, list(range(plan.chunks)) * 3))
        return perf_counter() - start


def bracket_seconds(stage, workers):
    stage.site.stop()
    stage.site.start("--workers", str(workers))
    sleep(4)  # for the workers to start
    start, cup = perf_counter(), stage.start_cup()
    stage.api.finished(cup)
    return perf_counter() - start


def peaks(stage):
    statuses = (Path(f"/proc/{worker.pid}/status").read_text() for worker in stage.workers)
    return " and ".join(str(int(re.search(r"VmHWM:\s+(\d+)", each)[1]) // 1024) for each in statuses)


def play_uploaded_bots(stage):
    api = stage.api
    shape = {"format": "knockout", "has_bots": True, "table_size": 6, "series_games": 600}
    cup = api.post("competitions/", club=stage.club, name="Uploads", **shape)["id"]
    for number in range(6):
        [version] = api.post("bots/", name=f"Bot {number}", source=f"{COUNTER}\n# {number}")["versions"]
        wait_for(lambda version=version: api.get(f"versions/{version}/")["status"] == "working")
        api.post("entries/", competition=cup, version=version)
    api.post(f"competitions/{cup}/start/")
    api.finished(cup)


def measure(stage, its_faults):
    runs = [
        (plain_seconds(1) / plain_seconds(2), bracket_seconds(stage, 1) / bracket_seconds(stage, 2))
        for _ in range(RUNS)
    ]
    print("  Speed-up of two plain processes:", *(f"{plain:.2f}" for plain, _ in runs))
    print("  Speed-up of two workers:        ", *(f"{workers:.2f}" for _, workers in runs))
    print(f"  Median ratio: {median(workers / plain for plain, workers in runs):.2f}")
    print(f"  Peak memory with house bots: {peaks(stage)} MB")
    play_uploaded_bots(stage)
    print(f"  Peak memory with six uploaded bots at a table: {peaks(stage)} MB")
    undisturbed, stall = stage.play()
    print(f"  Longest standstill, undisturbed: {stall:.1f} s")
    for fault in its_faults:
        results, stall = stage.play(fault)
        assert results == undisturbed
        print(f"  Longest standstill after {fault.__name__}: {stall:.1f} s, with the same results")


if __name__ == "__main__":
    os.environ["GARBAGE_SANDBOX_DIR"] = str(ROOT / ".cache/sandbox")
    ensure_built(ROOT / ".cache/sandbox")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        stack.callback((postgres := Postgres()).close)
        stack.callback((redis := Redis()).stop)
        for name, servers in {"SQLite": (), "PostgreSQL and Redis": (postgres, redis)}.items():
            print(f"{name}: a knock-out of three series of {GAMES:,} games", flush=True)
            stage = faults.Stage(folder / name, *servers, lease=12, series_games=GAMES, early_stop=False)
            stack.callback(stage.site.stop)
            measure(stage, ANYWHERE + ON_SERVERS * bool(servers))
            stage.site.stop()
