"""The time and memory that a large season takes to back up and restore. Linux only.

Run: python -m tests.benchmarks.backups
"""

import os
import subprocess
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.support.servers import ROOT, Postgres, Site

FILL = """
from league.clubs.models import User
from league.competitions.models import Round
from tests.support.big_season import big_season
big_season(User.objects.create_user("owner"))
print(Round.objects.count())
"""


def measure(what, site, *arguments):
    start = perf_counter()
    process = subprocess.Popen([*site.command, *arguments], env=site.env, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    print(f"{what}: {perf_counter() - start:.1f} s, {usage.ru_maxrss // 1024} MB")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, closing(Postgres()) as postgres:
        laptop, file = Site(Path(folder, "laptop"), PYTHONPATH=str(ROOT)), Path(folder, "site.zip")
        server = Site(Path(folder, "server"), DATABASE_URL=postgres.new_database(migrated=False))
        laptop.run("migrate")
        print(f"A season of {int(laptop.shell(FILL)):,} rounds")
        measure("Back up SQLite", laptop, "backup", file)
        measure("Restore into PostgreSQL", server, "restore", file)
        measure("Back up PostgreSQL", server, "backup", file)
        measure("Restore over SQLite", laptop, "restore", "--replace", file)
        print(f"The file: {file.stat().st_size / 1e6:.1f} MB")
