"""The site under load, on loopback. Run: python -m tests.benchmarks.load [--postgres]"""

import http.client
import json
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import quantiles
from urllib.parse import urlsplit

import psutil

from tests.support.servers import ROOT, Postgres, Site

BUILD = """
import json, sys
sys.path.insert(0, {root!r})
from django.db import transaction
from django.test import Client
from league.competitions.scoring.links import key_of
from tests.support.big_season import big_season
owner = User.objects.create(username="owner")
with transaction.atomic():
    night = big_season(owner, {players}, {weeks})
client = Client()
client.force_login(owner)
keys = [key_of(table) for table in night.sittings.last().tables.all()]
print(json.dumps([night.pk, keys, client.cookies["sessionid"].value]))
"""
PHONES, TABLES, SECONDS = 300, 50, 40
SECONDS_A_ROUND = 10  # for each table; people take minutes


class Phone:
    def __init__(self, site, **headers):
        self.connection = http.client.HTTPConnection(urlsplit(site.url).netloc, timeout=30)
        self.headers = {"Accept-Encoding": "gzip", "Content-Type": "application/json", **headers}

    def ask(self, path, body=None):
        """The milliseconds that it took."""
        start = time.perf_counter()
        self.connection.request(
            "POST" if body else "GET", path, body and json.dumps(body).encode(), self.headers
        )
        self.response = self.connection.getresponse()
        self.body = self.response.read()
        assert self.response.status in (200, 304), (path, self.response.status, self.body[:300])
        return 1000 * (time.perf_counter() - start)


class Pad(Phone):
    def __init__(self, site, key):
        super().__init__(site, Authorization=f"Bearer {key}")
        self.deals = 0

    def score(self):
        self.deals += 1
        body = {"deal": self.deals, "cleared": [1 + self.deals % 2], "key": f"round{self.deals}"}
        return self.ask("/api/v1/pad/rounds/", body)


def p95(times):
    return f"p95 {quantiles(times, n=20)[-1]:6.1f} ms of {len(times):,}"


def total_points(site):
    return sum(row["tournament_points"] for row in site.api().all("competitions/1/standings/"))


def one_at_a_time(site, pads, session):
    print("  saving a round:               ", p95([pad.score() for _ in range(2) for pad in pads]))
    for who, reader in (("visitor", Phone(site)), ("organiser", Phone(site, Cookie=f"sessionid={session}"))):
        print(f"  standings, {who + ':':20}", p95([reader.ask("/competitions/1/") for _ in range(100)]))
        after = []
        for pad in (pads * 2)[:20]:
            pad.score()
            after.append(reader.ask("/competitions/1/"))
        print("    just after a change:        ", p95(after))
    before = total_points(site)
    pads[0].score()
    assert total_points(site) > before, "the standings are stale"


def a_full_room(site, night, pads):
    end, errors, polls, saves = time.monotonic() + SECONDS, [], [], []

    def every(seconds, action, times, seed):
        due = time.monotonic() + Random(seed).random() * seconds
        while due < end:
            time.sleep(max(0, due - time.monotonic()))
            try:
                # Counted from when it was due, so that falling behind cannot flatter the figure.
                action()
                times.append(1000 * (time.monotonic() - due))
            except (OSError, AssertionError, http.client.HTTPException) as error:
                errors.append(error)
            due += seconds

    def poller():
        phone = Phone(site, **{"HX-Request": "true"})

        def poll():
            phone.ask(f"/nights/{night}/")
            phone.headers["If-None-Match"] = (
                phone.response.getheader("ETag") or phone.headers["If-None-Match"]
            )

        return poll

    jobs = [(2, poller(), polls) for _ in range(PHONES)] + [
        (SECONDS_A_ROUND, pad.score, saves) for pad in pads
    ]
    web = psutil.Process(site.process.pid)
    web.cpu_percent()
    with ThreadPoolExecutor(len(jobs)) as pool:
        for done in [pool.submit(every, *job, seed) for seed, job in enumerate(jobs)]:
            done.result()
    print(
        f"  {PHONES} phones, {len(pads)} tables scoring: ",
        p95(polls),
        f"polls; {len(errors)} errors",
        *errors[:1],
    )
    print("    saving a round meanwhile:   ", p95(saves))
    print(f"    the web process used         {web.cpu_percent():.0f}% of a core")


def measure(players, weeks, postgres):
    print(f"{players} players, week {weeks}")
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, **{"DATABASE_URL": postgres.new_database()} if postgres else {})
        site.run("migrate")
        script = BUILD.format(root=str(ROOT), players=players, weeks=weeks)
        night, keys, session = json.loads(site.run("shell", "-v0", "-c", script).stdout)
        site.start("--workers", "1")
        try:
            pads = [Pad(site, key) for key in keys]
            one_at_a_time(site, pads[:TABLES], session)
            if len(pads) >= 2 * TABLES and weeks > 1:
                a_full_room(site, night, pads[TABLES : 2 * TABLES])
            print(
                f"  memory of the web process:     {psutil.Process(site.process.pid).memory_info().rss / 1e6:.0f} MB"
            )
        finally:
            site.stop()


if __name__ == "__main__":
    server = Postgres() if "--postgres" in sys.argv else None
    try:
        for size in [(500, 30), (500, 1), (50, 30)]:
            measure(*size, server)
    finally:
        if server:
            server.close()
