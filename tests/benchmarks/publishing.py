"""The time and memory that publishing and moving a club take, and how the site answers meanwhile. Linux only.

Run: python -m tests.benchmarks.publishing [small] [large]
"""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil
import requests

from tests.benchmarks.backups import measure
from tests.support.servers import ROOT, Postgres, Site

FILL = """
from django.db import transaction
from tests.support import big_season
big_season.SITTINGS = {games}
with transaction.atomic():
    big_season.big_season(User.objects.create_user("owner", is_host=True), {players}, 30)
print(Round.objects.count())
"""
CHOOSE_FOLDER = """
from pathlib import Path
from league.publishing.services import choose_folder
choose_folder(User.objects.get(), Club.objects.get(), Path({folder!r}), agrees=False)
"""


def filled_site(folder, players, games):
    site = Site(folder, PYTHONPATH=str(ROOT))
    site.copy_migrated_database()
    rounds = int(site.shell(FILL.format(players=players, games=games)))
    print(f"{players} players, 30 nights, games a night: {games}, rounds: {rounds:,}")
    return site


def small(folder):
    for games in (1, 2, 3):
        site = filled_site(folder / f"small{games}", 30, games)
        for _ in range(3):
            shutil.rmtree(site.folder / "pages", ignore_errors=True)
            measure("  publish", site, "publish", "1", site.folder / "pages")


def while_answering(what, site, work):
    """Do some work while a phone opens tonight's page twice a second, and a pad saves or undoes a round."""
    api = site.api("owner")
    table = api.all("tables/?night=30")[-1]["id"]
    pad = {"Authorization": f"Bearer {api.get(f'tables/{table}/link/')['key']}"}
    pages, saves = [], []
    began = perf_counter()
    with ThreadPoolExecutor() as pool:
        working = pool.submit(work)
        while not working.done():
            pages.append(requests.get(f"{site.url}/nights/30/"))
            for action in ("rounds", "undo"):
                body = {"deal": 1, "cleared": [1]}
                saves.append(requests.post(f"{site.url}/api/v1/pad/{action}/", json=body, headers=pad))
            sleep(0.5)
        working.result()
    serve = psutil.Process(site.process.pid)
    peaks = [_peak_megabytes(each) for each in (serve, *serve.children())]
    print(f"  {what}: {perf_counter() - began:.0f} s. Peak MB of the web process and its worker: {peaks}")
    for name, replies in {"a page": pages, "a save": saves}.items():
        times = sorted(1000 * reply.elapsed.total_seconds() for reply in replies)
        errors = len([reply for reply in replies if not reply.ok])
        print(
            f"    {name}: p95 {times[len(times) * 95 // 100]:.0f} ms, slowest {times[-1]:.0f} ms, errors {errors}"
        )


def _peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) // 1024


def large(folder):
    site = filled_site(folder / "large", 500, 3).start("--workers", "1")
    pages, synced, club_file = folder / "pages", folder / "synced", folder / "club.zip"

    def by_itself():
        synced.mkdir()
        site.shell(CHOOSE_FOLDER.format(folder=str(synced)))
        while not (synced / "index.html").exists():
            sleep(1)

    def download_zip():
        browser = site.signed_in("owner")
        reply = browser.post(f"{site.url}/clubs/1/publish/zip/", {"csrfmiddlewaretoken": "a" * 32})
        print(f"  The zip: {len(reply.content) / 1e6:.0f} MB")

    def import_again():
        measure("  import_club", site, "import_club", club_file, "--owner", "owner", "--again")

    try:
        while_answering("The command", site, lambda: measure("  publish", site, "publish", "1", pages))
        print(f"  Files: {len(list(pages.rglob('*.*'))):,}")
        while_answering("A worker", site, by_itself)
        while_answering("The zip", site, download_zip)
        measure("  export_club", site, "export_club", "1", club_file)
        print(f"  The club file: {club_file.stat().st_size / 1e6:.1f} MB")
        while_answering("An import", site, import_again)
    finally:
        site.stop()
    with closing(Postgres()) as postgres:
        server = Site(folder / "server", DATABASE_URL=postgres.new_database())
        server.shell("User.objects.create_user('owner')")
        measure("  import_club on PostgreSQL", server, "import_club", club_file, "--owner", "owner")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or ["small", "large"]:
            {"small": small, "large": large}[name](Path(scratch))
