"""A real site with two workers, identical brackets to play on it, and things to do to it meanwhile."""

import json
import time
from contextlib import suppress
from uuid import uuid4

import psutil
from redis import Redis as RedisClient

from tests.support.servers import ROOT, Api, Site, wait_for

_CAST = """
import json
from league.bots.models import Version
from league.clubs.accounts import create_token
from league.clubs.models import Organiser, User
from league.clubs.services import create_club
from league.competitions.brackets.entries import enter_bots
from league.competitions.setup.creating import create_competition

owner, deputy = (User.objects.create_user(name) for name in ("owner", "deputy"))
club = create_club(owner, name="The Crown", visibility="listed")
Organiser.objects.create(club=club, user=deputy)
bots = [Version.objects.get(bot__name=name) for name in ("random", "greedy", "random", "random")]
cups = [
    create_competition(
        owner, club, name=f"Cup {number}", format="knockout", has_bots=True, table_size=2, seed="faults", **%r
    )
    for number in range(16)
]
for cup in cups:
    enter_bots(owner, cup, bots)
print(json.dumps([create_token(owner, "t"), create_token(deputy, "t"), club.pk, [cup.pk for cup in cups]]))
"""


class Stage:
    def __init__(self, folder, postgres=None, redis=None, *, lease, **series):
        self.postgres, self.redis = postgres, redis
        servers = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url} if postgres else {}
        self.site = Site(folder, GARBAGE_LEASE_SECONDS=str(lease), PYTHONPATH=str(ROOT), **servers)
        self.site.env["DJANGO_SETTINGS_MODULE"] = "tests.support.doubling"
        self.site.start("--workers", "2")
        *self._tokens, self.club, self._cups = json.loads(self.site.shell(_CAST % series))

    @property
    def api(self):
        return Api(self.site.url, self._tokens[0])

    @property
    def deputy(self):
        return Api(self.site.url, self._tokens[1])

    @property
    def workers(self):
        return psutil.Process(self.site.process.pid).children()

    def new_night(self):
        """The id of a new season's first night, with eight people there."""
        api, club = self.api, self.club
        players = [api.post("players/", club=club, name=uuid4().hex)["id"] for _ in range(8)]
        season = api.post("competitions/", club=club, name=uuid4().hex, format="season")["id"]
        night = api.post("nights/", competition=season, date="2027-01-05", time="19:30")["id"]
        api.call("PUT", f"nights/{night}/attendance/", players=players)
        return night

    def new_table(self):
        return self.api.post("sittings/", night=self.new_night())["tables"][0]["id"]

    def start_cup(self):
        cup = self._cups.pop()
        self.api.post(f"competitions/{cup}/start/")
        return cup

    def play(self, fault=None):
        """Play a bracket. Returns its results, and the most seconds for which it stood still after the fault."""
        cup = self.start_cup()
        games = wait_for(lambda: self._games(cup))
        assert not self._is_over(cup), "The bracket is too short to be disturbed."
        moved, stall = time.monotonic(), 0
        if fault:
            fault(self)

        def watch():
            nonlocal games, moved, stall
            if (now := self._games(cup)) != games:
                games, moved, stall = now, time.monotonic(), max(stall, time.monotonic() - moved)
            return self._is_over(cup)

        wait_for(watch)
        (self.site.folder / "data/twice").unlink(missing_ok=True)
        return self._results(cup), stall

    def _is_over(self, cup):
        return self.api.get(f"competitions/{cup}/")["status"] == "finished"

    def _games(self, cup):
        tables = self.api.all(f"tables/?competition={cup}")
        return sum(table["series"]["games"] or 0 for table in tables if table["series"])

    def _results(self, cup):
        standings = self.api.all(f"competitions/{cup}/standings/")
        series = [table["series"] for table in self.api.all(f"tables/?competition={cup}")]
        return _without_ids([standings, series])


def _without_ids(value):
    if isinstance(value, dict):
        return {key: _without_ids(each) for key, each in value.items() if key not in ("id", "entry")}
    return list(map(_without_ids, value)) if isinstance(value, list) else value


def kill_workers(stage):
    # Both, so that one of them surely holds a lease.
    for worker in stage.workers:
        worker.kill()


def kill_serve(stage):
    workers = stage.workers
    stage.site.process.kill()
    stage.site.process.wait()
    for worker in workers:
        with suppress(psutil.NoSuchProcess):
            worker.kill()
    stage.site.start("--workers", "2")


def flush_redis(stage):
    with RedisClient.from_url(stage.redis.url) as client:
        client.flushall()


def restart_redis(stage):
    stage.redis.stop()
    stage.redis.start()


def restart_postgres(stage):
    stage.postgres.stop()
    stage.postgres.start()


def deliver_twice(stage):
    (flag := stage.site.folder / "data/twice").touch()
    wait_for(flag.read_text)
