"""Record a release's fixtures: `python -m tests.release.record CHECKOUT NAME`, with the release in CHECKOUT."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.release.replies import SITE_URL, fetch
from tests.release.sample_site import SampleSite
from tests.support.remote_bots import greedily, serving
from tests.support.servers import ROOT, Site

HERE = Path(__file__).parent
LISTS = ("clubs", "players", "competitions", "entries", "nights", "sittings", "bots", "divisions")
OWNERS_LISTS = ("players", "bots", "versions", "entrants", "wishes", "organisers", "adjustments")


def requests_to_record(api):
    """Who asks, and for what."""
    yield from (("visitor", f"{rows}/?page_size=500") for rows in LISTS)
    yield from (("owner", f"{rows}/?page_size=500") for rows in OWNERS_LISTS)
    yield "visitor", "bots/leaderboard/"
    yield "pad", "pad/table/"
    yield "seat", "play/"
    for club in api.all("clubs/"):
        yield "owner", f"clubs/{club['id']}/audit/?page_size=500"
        yield "owner", f"clubs/{club['id']}/link/"
        yield "visitor", f"clubs/{club['id']}/records/"
    for player in api.all("players/"):
        yield "visitor", f"players/{player['id']}/history/"
        yield "visitor", f"players/{player['id']}/head-to-head/"
    for night in api.all("nights/"):
        yield "visitor", f"nights/{night['id']}/results/"
        if not night["is_closed"]:
            yield "owner", f"nights/{night['id']}/draft/"
    for competition in api.all("competitions/"):
        path = f"competitions/{competition['id']}"
        yield "visitor", f"{path}/standings/"
        yield "visitor", f"{path}/honours/"
        yield "visitor", f"{path}/export/standings.csv/"
        yield "owner", f"{path}/export/{'owners' if competition['has_bots'] else 'rounds'}.csv/"
        yield "visitor", f"tables/?competition={competition['id']}"
    series = next(table for table in api.all("tables/") if table["series"])
    yield from (("visitor", f"tables/{series['id']}/games/{end}") for end in ("", "1/", "1/record/"))


def record(checkout, folder, scratch):
    site = Site(
        scratch,
        command=(sys.executable, str(checkout / "manage.py")),
        PYTHONPATH=str(checkout),
        GARBAGE_ALLOW_PRIVATE_BOTS="true",
        GARBAGE_SANDBOX_DIR=str(ROOT / ".cache/sandbox"),
        GARBAGE_SITE_URL=SITE_URL,
    ).start("--workers", "1")
    try:
        owner = site.api("owner")
        with serving(greedily) as remote:
            sample = SampleSite(owner, site.api("pupil"), remote.url)
            sample.fill()
        keys = {
            "owner": owner.headers["Authorization"].split()[1],
            "pad": sample.pad_key,
            "seat": sample.seat_key,
        }
        replies = {
            f"{who} {path}": fetch(site.url, keys, f"{who} {path}") for who, path in requests_to_record(owner)
        }
        openapi = site.api().get("schema/?format=json")
    finally:
        site.stop()

    folder.mkdir()
    site.run("backup", folder / "backup.zip")
    (folder / "keys.json").write_text(json.dumps(keys, indent=1) + "\n")
    (folder / "corrections.json").write_text("{}\n")
    (folder / "openapi.json").write_text(json.dumps(openapi) + "\n")
    lines = [json.dumps([request, reply]) + "\n" for request, reply in replies.items()]
    (folder / "replies.jsonl").write_text("".join(lines))
    with (folder / "surface.json").open("w") as file:
        env = site.env | {"DJANGO_SETTINGS_MODULE": "league.settings"}
        subprocess.run([sys.executable, "-P", HERE / "surface.py"], env=env, stdout=file, check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record(Path(sys.argv[1]).resolve(), HERE / sys.argv[2], scratch)
