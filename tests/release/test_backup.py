"""A backup that a release made still opens whole, and the API says of it what that release said."""

import json
from pathlib import Path

import pytest

from tests.release.replies import SITE_URL, differences, fetch

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_restored_site_gives_the_recorded_replies(release, site_of_each_size):
    site = site_of_each_size
    site.env["GARBAGE_SITE_URL"] = SITE_URL
    site.run("restore", release / "backup.zip")
    site.start("--workers", "0")
    keys = json.loads((release / "keys.json").read_text())

    changed = []
    replies = dict(json.loads(line) for line in (release / "replies.jsonl").read_text().splitlines())
    for request, recorded in replies.items():
        changed += differences(recorded, fetch(site.url, keys, request), request)
    # Each wrong result that has since been corrected is listed under its reason, with its old and new values.
    corrections = json.loads((release / "corrections.json").read_text())
    listed = {where: (old, new) for changes in corrections.values() for where, old, new in changes}
    assert {where: (old, new) for where, old, new in changed} == listed

    api = site.api()
    for competition in api.all("competitions/"):
        path = f"competitions/{competition['id']}/standings/"
        if competition["status"] == "finished":
            champions = {row["entry"] for row in api.all(path) if row["is_champion"]}
            assert champions == recorded_champions(replies[f"visitor {path}"]["results"]), competition["name"]


def recorded_champions(rows):
    """The first release marked no row as the champion's, and its pages named the first."""
    if "is_champion" not in rows[0]:
        return {rows[0]["entry"]}
    return {row["entry"] for row in rows if row["is_champion"]}


UPGRADE_TWO_CLUBS = """
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
call_command("migrate", "clubs", "0004", verbosity=0)
OldClub = MigrationLoader(connection).project_state(("clubs", "0004_fill_names")).apps.get_model("clubs", "Club")
for name in "AB":
    OldClub.objects.create(name=name)
call_command("migrate", verbosity=0)
print(*Club.objects.values_list("code_key", flat=True))
"""


def test_each_upgraded_club_has_a_code_key_of_its_own(new_site):
    assert len(set(new_site().shell(UPGRADE_TWO_CLUBS).split())) == 2


UPGRADE_NAMES_AND_ACCOUNTS = """
from league.clubs.services import update_club
def public_names():
    return list(Player.objects.order_by("pk").values_list("public_name", flat=True))
before = public_names()
for club in Club.objects.all():
    assert club.name_order is None
    update_club(club.organisers.get(is_owner=True).user, club, name_order="first_name_first")
assert public_names() == before and any(len(name) > len("A. B.") for name in before)
pupils = User.objects.filter(can_make_clubs=False)
print(pupils.exists(), pupils.filter(entrants=None).exists(), pupils.exclude(roles=None).exists())
"""


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_an_upgrade_keeps_public_names_and_marks_only_pupils(release, new_site):
    site = new_site()
    site.run("restore", release / "backup.zip")
    assert site.shell(UPGRADE_NAMES_AND_ACCOUNTS) == "True False False"


def test_a_changed_or_missing_value_is_a_difference_and_a_new_one_is_not():
    old = {"rows": [{"rank": 1, "name": "Ada"}], "count": 1}
    new = {"rows": [{"rank": 2, "name": "Ada", "extra": True}]}
    assert list(differences(old, new)) == [(".rows[0].rank", 1, 2), (".count", 1, "(missing)")]
