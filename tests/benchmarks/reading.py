"""Players' pages and ladders, on loopback.

Run: python -m tests.benchmarks.reading [--production] [players] [ladders]
"""

import asyncio
import json
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median

from tests.benchmarks.load import (
    allow_many_connections,
    cpu_seconds,
    in_production,
    on_serve,
    p95,
    score_in_turn,
)
from tests.benchmarks.phones import Pad, Phone
from tests.support.servers import ROOT

PLAYERS, ENTRANTS, RESTING_LADDERS, SECONDS = 500, 60, 100, 30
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


async def players_pages(room, built):
    pads = [Pad(room, key) for key in json.loads(built)]
    # Each web process ranks the ten seasons once.
    first = await asyncio.gather(*(Phone(room).ask(f"/players/{number}/") for number in range(1, 9)))
    print(f"The first player's page after a restart: {max(first) / 1000:.1f} s")
    reader = Phone(room)
    for when in ("opened for the first time", "opened again"):
        times = [await reader.ask(f"/players/{number}/") for number in range(10, 50)]
        print(f"A player's page, {when}: median {median(times):.0f} ms,", p95(times))

    streams = []

    async def open_page(number):
        await asyncio.sleep(Random(number).random() * 10)
        milliseconds = await Phone(room).ask(f"/players/{number}/")
        streams.append(asyncio.create_task(listen(Phone(room), f"/players/{number}/", [])))
        return milliseconds

    opening = asyncio.gather(*map(open_page, range(1, PLAYERS + 1)))
    saves = await score_in_turn(pads[:50], SECONDS)
    print(f"Saving a round while {PLAYERS} phones open different players' pages:", p95(saves))
    print("Opening one of those pages:", p95(await opening))
    for stream in streams:
        stream.cancel()


async def watch_ladder(room, path, phones):
    heard = []
    streams = [asyncio.create_task(listen(phone, path, heard)) for phone in phones]
    while len(heard) < len(phones):
        await asyncio.sleep(1)
    await asyncio.sleep(10)
    heard.clear()
    cores = await cores_used(room.processes["web"])
    for stream in streams:
        stream.cancel()
    return f"{cores:.3f} cores, for {sum(heard) / len(phones):.0f} updates each"


async def ladders(room, built):
    while await asyncio.to_thread(room.shell, AWAKE) != "0":
        await asyncio.sleep(3)
    cores = await cores_used(room.processes["worker"])
    print(f"An idle worker with {RESTING_LADDERS} resting ladders: {cores:.2%} of a core")

    ladder, sessions = json.loads(await asyncio.to_thread(room.shell, START_CLASS))
    path = f"/competitions/{ladder}/"
    await asyncio.sleep(10)
    print(
        f"{ENTRANTS} visitors watch a ladder:",
        await watch_ladder(room, path, [Phone(room) for _ in sessions]),
    )
    entrants = [Phone(room, Cookie=f"sessionid={session}") for session in sessions]
    print(f"{ENTRANTS} signed-in entrants watch it:", await watch_ladder(room, path, entrants))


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
