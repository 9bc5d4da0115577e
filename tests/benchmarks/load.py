"""The site under load, on loopback. Run: python -m tests.benchmarks.load [--production]

With --production it is the Compose stack as plain processes: Caddy with TLS, `web`, PostgreSQL and Redis.
"""

import asyncio
import json
import resource
import ssl
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from random import Random
from statistics import quantiles
from types import SimpleNamespace

import psutil

from tests.benchmarks.phones import Pad, Phone, rounds_shown
from tests.support.compose import Compose
from tests.support.servers import ROOT, Postgres, Redis, Site, wait_for

BUILD = f"""
import json, sys
sys.path.insert(0, {str(ROOT)!r})
from django.db import transaction
from django.test import Client
from league.keys.tables import key_of
from tests.support.big_season import big_season
owner = User.objects.create(username="owner")
with transaction.atomic():
    night = big_season(owner, 500, 30)
client = Client()
client.force_login(owner)
keys = [key_of(table) for table in night.sittings.last().tables.all()]
print(json.dumps([night.pk, keys, client.cookies["sessionid"].value]))
"""
ANALYSE = "from django.db import connection; connection.cursor().execute('ANALYZE')"
PHONES, TABLES, SECONDS = 1000, 50, 40
SECONDS_A_ROUND = 10  # for each table; people take minutes


def percentile_95(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def p95(times):
    return f"p95 {percentile_95(times):6.0f} ms of {len(times):,}"


async def three_runs(title, run):
    """`run` is given its number, and returns some named figures. Print the median and the range of each."""
    runs = [await run(number) for number in range(3)]
    print(title)
    for name in runs[0]:
        least, middle, most = (
            f"{figure:,.{0 if figure > 20 else 2}f}" for figure in sorted(each[name] for each in runs)
        )
        print(f"  {name}: {middle} ({least} to {most})", flush=True)


def cpu_seconds(processes):
    return sum(process.cpu_times().user + process.cpu_times().system for process in processes)


async def score_in_turn(pads, seconds, saved_at=None):
    """Each pad saves a round every 10 s. Times count from when it was due, so falling behind cannot flatter them."""
    began = time.monotonic()
    times = []

    async def score(pad, due):
        while due < began + seconds:
            await asyncio.sleep(due - time.monotonic())
            if saved_at is not None:
                saved_at[pad.table, pad.deals + 1] = due
            await pad.score()
            times.append(1000 * (time.monotonic() - due))
            due += SECONDS_A_ROUND

    await asyncio.gather(
        *(score(pad, began + Random(n).random() * SECONDS_A_ROUND) for n, pad in enumerate(pads))
    )
    return times


async def a_full_room(room, pads, other_pages=()):
    """`other_pages` are each watched by one more phone."""
    saved_at, lags, errors, connected = {}, [], [], set()
    # Every phone of one language gets the same bytes, so they are parsed once.
    parsed = lru_cache(maxsize=64)(rounds_shown)

    async def follow(phone, path, delay):
        await asyncio.sleep(delay)
        shown = defaultdict(int)
        try:
            async for event in phone.events(path):
                connected.add(phone)
                for table, rounds in parsed(event).items() if path == room.night else ():
                    for deal in range(shown[table] + 1, rounds + 1):
                        if (table, deal) in saved_at:
                            lags.append(1000 * (time.monotonic() - saved_at[table, deal]))
                    shown[table] = rounds
        except (OSError, AssertionError, ValueError, EOFError) as error:
            errors.append(error)
        finally:
            phone.hang_up()

    watchers = [(Phone(room), room.night) for _ in range(PHONES - 1)] + [(room.organiser(), room.night)]
    watchers += [(Phone(room), path) for path in other_pages]
    watchers += [(Phone(room, **pad.headers), "/api/v1/pad/table/") for pad in room.pads]
    for number, (phone, _) in enumerate(watchers):
        phone.speak(number)
    tasks = [asyncio.create_task(follow(*watcher, number / 100)) for number, watcher in enumerate(watchers)]
    while len(connected) + len(errors) < len(watchers):
        await asyncio.sleep(0.5)
    await asyncio.sleep(2)
    before = {name: cpu_seconds(processes()) for name, processes in room.processes.items()}
    saves = await score_in_turn(pads, SECONDS, saved_at)
    cores = {
        name: (cpu_seconds(processes()) - before[name]) / SECONDS
        for name, processes in room.processes.items()
    }
    await asyncio.sleep(3)
    for task in tasks:
        task.cancel()
    missed = PHONES * len(saved_at) - len(lags)
    print(
        f"{PHONES:,} phones, {len(room.pads)} pads and {len(other_pages)} other pages watching:",
        f"{len(errors)} errors, {missed} changes missed",
        *errors[:1],
    )
    print("  a change shows:              ", p95(lags))
    print("  saving a round meanwhile:    ", p95(saves))
    print(
        "  cores used:                  ", ", ".join(f"{name} {share:.2f}" for name, share in cores.items())
    )


async def all_arrive(room, pads):
    async def arrive(number):
        await asyncio.sleep(Random(number).random() * 10)
        phones = [Phone(room), Phone(room)]
        for phone in phones:
            phone.speak(number)
        milliseconds = await phones[0].ask(room.night)
        await anext(phones[1].events(room.night))
        return milliseconds, phones

    scoring = asyncio.create_task(score_in_turn(pads, 10))
    arrivals = await asyncio.gather(*map(arrive, range(300)))
    await scoring
    for _, phones in arrivals:
        for phone in phones:
            phone.hang_up()
    print("300 phones open the night:     ", p95([milliseconds for milliseconds, _ in arrivals]))


async def export(room, path):
    organiser, visitor = room.organiser(), Phone(room)
    organiser.headers["Accept-Encoding"] = "identity"
    download = asyncio.create_task(organiser.ask(path))
    others, peak = [], 0
    while not download.done() or len(others) < 2:
        others.append(await visitor.ask(room.night))
        peak = max(peak, *(process.memory_info().rss for process in room.processes["web"]()))
        await asyncio.sleep(0.1)
    took = f"{await download / 1000:4.1f} s, {organiser.size / 1e6:4.1f} MB"
    print(
        f"  {path.strip('/').split('/')[-1]:15}{took}; web process {peak / 1e6:.0f} MB; the night's page {p95(others)}"
    )


async def standings(room, pads):
    for who, reader in (("a visitor", Phone(room)), ("an organiser", room.organiser())):
        unchanged = [await reader.ask("/competitions/1/") for _ in range(50)]
        changed = []
        for pad in pads[:20]:
            await pad.score()
            changed.append(await reader.ask("/competitions/1/"))
        print(f"Standings for {who + ':':17}", p95(unchanged), "; just after a change", p95(changed))


async def players_pages(room, pads):
    reader = Phone(room)
    for path in (
        "/clubs/1/",
        "/clubs/1/seating/",
        "/clubs/1/screen/",
        "/clubs/1/honours/",
        "/players/1/",
        f"{room.night}?by=results",
    ):
        times = []
        for pad in pads[:20]:
            await pad.score()
            times.append(await reader.ask(path))
        print(f"  {path:24}", p95(times))


async def measure(room):
    scoring, spare = room.pads[:TABLES], room.pads[TABLES:]
    for pad in spare[:20]:
        await pad.score()
        await Phone(room).ask(room.night)
    print("Saving a round in an empty room:", p95(await score_in_turn(scoring, SECONDS)))
    await a_full_room(room, scoring)
    await all_arrive(room, scoring)
    await standings(room, spare)
    print("Exports:")
    for name in ("standings.xlsx", "rounds.csv", "rounds.xlsx", "results.html"):
        await export(room, f"/competitions/1/export/{name}")
    await export(room, "/clubs/1/download/")
    print("Players' pages, just after a change:")
    await players_pages(room, spare)
    families = ["/clubs/1/seating/"] * 500 + ["/clubs/1/"] * 100 + [f"{room.night}?by=results"] * 100
    await a_full_room(room, spare[25:], [*families, "/clubs/1/screen/"])
    largest = max(process.memory_info().rss for process in room.processes["web"]())
    print(f"  web process afterwards:       {largest / 1e6:.0f} MB")


def on_serve(folder, stack, build):
    site = Site(folder)
    site.run("migrate")
    built = site.shell(build)
    site.start("--workers", "1")
    stack.callback(site.stop)
    # `serve` begins with its daily backup.
    wait_for(lambda: list(folder.glob("data/backups/*.zip")))
    web = psutil.Process(site.process.pid)
    processes = {"web": lambda: [web], "worker": web.children}
    return built, SimpleNamespace(url=site.url, tls=None, shell=site.shell, processes=processes)


def in_production(folder, stack, build):
    postgres, redis = Postgres(), Redis()
    stack.callback(postgres.close)
    stack.callback(redis.stop)
    compose = Compose(folder, postgres, redis)
    stack.callback(compose.stop_all)
    tls = ssl.create_default_context(cafile=compose.start())
    built = compose.shell(build)
    # PostgreSQL would gather these figures by itself within a minute or so.
    compose.shell(ANALYSE)

    def family(pid):
        parent = psutil.Process(pid)
        return lambda: [parent, *parent.children()]

    processes = {name: family(compose.processes[name].pid) for name in ("web", "worker", "proxy")}
    return built, SimpleNamespace(
        url=compose.url,
        tls=tls,
        shell=compose.shell,
        processes=processes | {"PostgreSQL": family(postgres.pid)},
    )


def allow_many_connections():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))


def main():
    allow_many_connections()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        built, room = (in_production if "--production" in sys.argv else on_serve)(Path(folder), stack, BUILD)
        night, keys, session = json.loads(built)
        room.night = f"/nights/{night}/"
        room.pads = [Pad(room, key) for key in keys]
        room.organiser = lambda: Phone(room, Cookie=f"sessionid={session}")
        asyncio.run(measure(room))


if __name__ == "__main__":
    main()
