"""Record a club file of the present version: `python -m tests.release.club_files`."""

import json
import tempfile
from pathlib import Path

from tests.support.servers import Site

HERE = Path(__file__).parent
_ROW = ("rank", "name", "played", "wins", "score", "tournament_points", "is_champion")
_MORE_OF_A_CLUB = """
from league.clubs.services import add_players, update_club
from league.identities.merging import merge_players
club = Club.objects.get()
owner = club.organisers.get(is_owner=True).user
merge_players(owner, *add_players(owner, club, ["Ann Twice", "Anne Twice"]))
update_club(owner, club, time_zone="Europe/Paris")
"""
_FIELDS = """
import json
from league.club_files.columns import COLUMNS
print(json.dumps({name: [column.name for column in columns] for name, columns in COLUMNS.items()}, indent=1))
"""


def results_of(api, club):
    """Return what a club shows, with no ids, since an import changes those."""
    standings = {
        f"{number} {competition['name']}": [
            [row[key] for key in _ROW] for row in api.all(f"competitions/{competition['id']}/standings/")
        ]
        for number, competition in enumerate(api.all(f"competitions/?club={club}"))
    }
    histories = {
        player["name"]: [
            [game["points"], game["place"]] for game in api.all(f"players/{player['id']}/history/")
        ]
        for player in api.all(f"players/?club={club}")
    }
    return {"standings": standings, "histories": histories}


def record(scratch):
    site = Site(scratch)
    site.run("restore", HERE / "96b5801/backup.zip")
    site.shell(_MORE_OF_A_CLUB)
    version = site.shell("from league.club_files.parts import VERSION; print(VERSION)")
    folder = HERE / f"club-file-{version}"
    folder.mkdir()
    site.run("export_club", "1", folder / "club.zip")
    (folder / "fields.json").write_text(site.shell(_FIELDS))
    site.start("--workers", "0")
    try:
        (folder / "results.json").write_text(json.dumps(results_of(site.api(), 1)))
    finally:
        site.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record(scratch)
