"""A backup that a release made still opens whole, and the API says of it what that release said."""

import json
from pathlib import Path

import pytest

from tests.release.replies import SITE_URL, differences, fetch

LEADERBOARD = "visitor bots/leaderboard/"
RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_restored_site_gives_the_recorded_replies(release, empty_site_of_each_size):
    site = empty_site_of_each_size
    site.env["GARBAGE_SITE_URL"] = SITE_URL
    site.run("restore", release / "backup.zip")
    site.start("--workers", "0")
    keys = json.loads((release / "keys.json").read_text())

    changed = []
    replies = dict(json.loads(line) for line in (release / "replies.jsonl").read_text().splitlines())
    check_the_leaderboard(replies.pop(LEADERBOARD), fetch(site.url, keys, LEADERBOARD))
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


def check_the_leaderboard(recorded, now):
    """Its scale has changed since, and it has gained the ladders. Every version is still there, with its fields."""
    rows = {row["version"]: row for row in now["results"]}
    for old in recorded["results"]:
        row = rows[old["version"]]
        assert (row["name"], row.keys() >= old.keys(), row["series"] >= old["series"]) == (
            old["name"],
            True,
            True,
        )
        assert row["rating"] == 50 if row["name"] == "counter" else 10 < row["rating"] < 60


def recorded_champions(rows):
    """The first release marked no row as the champion's, and its pages named the first."""
    if "is_champion" not in rows[0]:
        return {rows[0]["entry"]}
    return {row["entry"] for row in rows if row["is_champion"]}


# The releases' backups have neither two clubs from before code keys, nor a friendly's pad.
UPGRADE_TWO_CLUBS_AND_A_PAD = """
import json
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from games.rules import PRESETS
from league.api.pad import state_of
from league.keys.kinds import resolve

def model_at(app, migration, name):
    call_command("migrate", app, migration, verbosity=0)
    return MigrationLoader(connection).project_state((app, migration)).apps.get_model(app, name)

old_club = model_at("clubs", "0004_fill_names", "Club")
for name in "AB":
    old_club.objects.create(name=name)
model_at("online", "0001_initial", "FriendlyPad").objects.create(
    secret="a" * 32, preset="kids", options=PRESETS["kids"].as_dict(), names=["Mum", "Sam"],
    rounds=[[2], [], [1, 2]], receipts=["first", "undone"],
)
call_command("migrate", verbosity=0)
pad = resolve("friendly-1-" + "a" * 24).pad
pad.record_round([1], deal=4, key="undone")
rounds = [row["cleared"] for row in state_of(pad)["sheet"]["rounds"]]
print(json.dumps([Club.objects.values("code_key").distinct().count(), rounds]))
"""


def test_an_upgrade_gives_each_club_a_code_key_and_keeps_a_friendlys_pad(empty_site_of_each_size):
    assert json.loads(empty_site_of_each_size.shell(UPGRADE_TWO_CLUBS_AND_A_PAD)) == [2, [[2], [], [1, 2]]]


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
