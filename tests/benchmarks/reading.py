"""Players' pages and ladders, on loopback.

Run: python -m tests.benchmarks.reading [--production] [players] [ladders]
"""

import asyncio
import json
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from tests.benchmarks.load import (
    allow_many_connections,
    cpu_seconds,
    in_production,
    on_serve,
    percentile_95,
    score_in_turn,
    three_runs,
)
from tests.benchmarks.phones import Pad, Phone
from tests.support.servers import ROOT

PLAYERS, ENTRANTS, RESTING_LADDERS, SECONDS = 500, 60, 100, 20
PREAMBLE = f"import json, sys; sys.path.insert(0, {str(ROOT)!r})"
BUILD_SEASONS = f"""{PREAMBLE}
from django.db import transaction
from league.keys.tables import key_of
from tests.support.big_season import big_season
with transaction.atomic():
    night = big_season(User.objects.create(username="owner"), {PLAYERS}, 30, earlier_seasons=9)
print(json.dumps([key_of(table) for table in night.sittings.last().tables.all()]))
"""
BUILD_LADDERS = f"""{PREAMBLE}
from tests.support.many_ladders import resting_ladders
resting_ladders({RESTING_LADDERS})
"""
START_CLASS = f"""{PREAMBLE}
from tests.support.many_ladders import class_ladder
print(json.dumps(class_ladder({ENTRANTS})))
"""
AWAKE = "from league.arena.queue.scheduling import waiting_work; print(sum(waiting_work().values()))"


async def cores_used(processes, seconds=SECONDS):
    before = cpu_seconds(processes())
    await asyncio.sleep(seconds)
    return (cpu_seconds(processes()) - before) / seconds


async def listen(phone, path, heard):
    try:
        async for event in phone.events(path):
            heard.append(event.startswith(b"data: "))
    finally:
        phone.hang_up()


async def one_at_a_time(room, run):
    reader = Phone(room)
    paths = [f"/players/{number}/" for number in range(10 + 30 * run, 40 + 30 * run)]
    return {
        f"{when}, median ms": median([await reader.ask(path) for path in paths])
        for when in ("opened for the first time", "opened again")
    }


async def all_together(room, pads, run):
    streams = []

    async def open_page(number):
        # The query keeps an earlier run's pages from being used again.
        path = f"/players/{number}/?run={run}"
        await asyncio.sleep(Random(number).random() * 10)
        milliseconds = await Phone(room).ask(path)
        streams.append(asyncio.create_task(listen(Phone(room), path, [])))
        return milliseconds

    opening = asyncio.gather(*map(open_page, range(1, PLAYERS + 1)))
    saves = await score_in_turn(pads, SECONDS)
    # The server would close these idle connections before the next run.
    for pad in pads:
        pad.hang_up()
    openings = await opening
    for stream in streams:
        stream.cancel()
    return {"saving a round, p95 ms": percentile_95(saves), "opening a page, p95 ms": percentile_95(openings)}


async def players_pages(room, built):
    pads = [Pad(room, key) for key in json.loads(built)]
    # Each web process ranks the ten seasons once.
    first = await asyncio.gather(*(Phone(room).ask(f"/players/{number}/") for number in range(1, 9)))
    print(f"The first player's page after a restart: {max(first) / 1000:.1f} s")
    await three_runs("A player's page:", partial(one_at_a_time, room))
    await three_runs(
        f"{PLAYERS} phones open different players' pages:", partial(all_together, room, pads[:50])
    )


async def watch_ladder(room, path, phones):
    heard = []
    streams = [asyncio.create_task(listen(phone, path, heard)) for phone in phones]
    while len(heard) < len(phones):
        await asyncio.sleep(1)
    await asyncio.sleep(3)
    heard.clear()
    cores = await cores_used(room.processes["web"])
    for stream in streams:
        stream.cancel()
    return 100 * cores, sum(heard) / len(phones)


async def visitors_and_entrants(room, path, sessions, run):
    visitors = [Phone(room) for _ in sessions]
    entrants = [Phone(room, Cookie=f"sessionid={session}") for session in sessions]
    figures = {}
    for who, phones in (("visitors", visitors), ("entrants", entrants)):
        figures[f"{who}, % of a core"], figures[f"updates for each of the {who}"] = await watch_ladder(
            room, path, phones
        )
    return figures | {"ratio": figures["entrants, % of a core"] / figures["visitors, % of a core"]}


async def idle_worker(room, run):
    return {"% of a core": 100 * await cores_used(room.processes["worker"], 12)}


async def ladders(room, built):
    while await asyncio.to_thread(room.shell, AWAKE) != "0":
        await asyncio.sleep(3)
    await three_runs(f"An idle worker with {RESTING_LADDERS} resting ladders:", partial(idle_worker, room))

    ladder, sessions = json.loads(await asyncio.to_thread(room.shell, START_CLASS))
    await asyncio.sleep(10)
    watching = partial(visitors_and_entrants, room, f"/competitions/{ladder}/", sessions)
    await three_runs(f"{ENTRANTS} people watch a ladder that is playing:", watching)


def main():
    allow_many_connections()
    parts = {"players": (BUILD_SEASONS, players_pages), "ladders": (BUILD_LADDERS, ladders)}
    for name in [name for name in parts if name in sys.argv] or parts:
        build, measure = parts[name]
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            built, room = (in_production if "--production" in sys.argv else on_serve)(
                Path(folder), stack, build
            )
            asyncio.run(measure(room, built))


if __name__ == "__main__":
    main()
