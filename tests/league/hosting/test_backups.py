"""`backup` and `restore` as real processes."""

import json
import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from league.core.errors import RefusedError
from league.hosting.backups.reading import restore
from league.hosting.backups.writing import back_up
from tests.support.servers import ROOT, Site

pytestmark = pytest.mark.slow

# Every row by way of the code's own models, and so by another road than the backup's.
DUMP = """
from django.apps import apps
from django.conf import settings
import json
print(json.dumps({"key": settings.SECRET_KEY} | {
    model._meta.label: list(model._base_manager.order_by("pk").values())
    for model in apps.get_models(include_auto_created=True)
    if model.__name__ not in ("RateCount", "Heartbeat")
}, default=str))
"""
FILL = """
from django.core.management import call_command
from league import demo
from league.arena.queue.scheduling import work_once
from league.clubs import accounts, models, rate_limits
from league.competitions.models import Competition
call_command("migrate", verbosity=0)
demo.ensure_demo()
Competition.objects.update(series_games=2, daily_games=400)
while work_once(): pass
accounts.create_token(models.User.objects.get(), "Zoë's")
models.User.objects.create(pk=70, username="gone").delete()
rate_limits.spend(rate_limits.CODES, "somebody")
"""
# One process does it all, since starting one is the slow part.
OVERWRITE = f"""
from io import StringIO
from django.core.management import call_command
from django.utils import timezone
from league.arena.models import Heartbeat
from league.clubs.models import User
from league.core.errors import RefusedError

def restore(*arguments):
    try:
        call_command("restore", *arguments)
    except RefusedError as refusal:
        print(refusal)

call_command("backup", own, stdout=StringIO())
print(User.objects.create(username="next").pk)
{DUMP}
restore(own)
restore(short, "--replace")
Heartbeat.objects.create(name="attic", role="worker", at=timezone.now())
restore(own, "--replace")
Heartbeat.objects.all().delete()
{DUMP}
restore(own, "--replace")
{DUMP}
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("original"))
    site.rows, site.backup = json.loads(site.shell(FILL + DUMP)), site.folder / "site.zip"
    # A backup neither waits for a change that is under way, nor sees it.
    with closing(sqlite3.connect(site.folder / "data/league.sqlite3")) as writer:
        writer.execute("UPDATE clubs_club SET name = 'Half changed'")
        site.run("backup", site.backup)
    return site


def altered(source, target, name, change):
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return target


def test_a_backup_is_private_and_leaves_out_what_passes(original):
    assert original.backup.stat().st_mode & 0o777 == 0o600
    with ZipFile(original.backup) as archive:
        assert [name for name in archive.namelist() if "ratecount" in name or "cache" in name] == []


def test_a_site_moves_whole_and_is_overwritten_only_on_purpose(original, new_site, postgres, tmp_path):
    assert all(original.rows[label] for label in ("arena.Chunk", "competitions.Round", "clubs.ApiToken"))
    assert all(
        original.rows[label]
        for label in (
            "competitions.Adjustment",
            "clubs.TableCard",
            "clubs.Division",
            "competitions.Contestant",
        )
    )
    rounds = "tables/competitions_round.jsonl"
    short = altered(original.backup, tmp_path / "short.zip", rounds, lambda data: data.partition(b"\n")[2])
    backup = original.backup
    # From SQLite into PostgreSQL, and from there back again.
    for site in (new_site(DATABASE_URL=postgres.new_database(migrated=False)), new_site()):
        site.run("restore", backup)
        backup = site.folder / "own.zip"
        paths = f"own, short = {str(backup)!r}, {str(short)!r}"
        restored, next_id, changed, *refusals, kept, _, where, replaced = site.shell(
            paths + DUMP + OVERWRITE
        ).splitlines()
        assert (json.loads(restored), next_id) == (original.rows, "71")
        for refusal, words in zip(
            refusals, ["This site already has", f"{short} is damaged", "This site is running"], strict=True
        ):
            assert refusal.startswith(words)
        assert kept == changed != restored == replaced
        undone = new_site()
        undone.run("restore", where.partition(" days in ")[2])
        assert undone.shell(DUMP) == changed


def test_a_file_that_cannot_be_restored_is_refused_before_the_database_is_opened(original, tmp_path):
    (tmp_path / "cut").write_bytes(original.backup.read_bytes()[:-100])
    (tmp_path / "text").write_text("Ada, Bao")
    ZipFile(tmp_path / "foreign", "w").close()
    for name, change in {"version": {"version": 2}, "steps": {"migrations": [["clubs", "0099"]]}}.items():
        altered(
            original.backup,
            tmp_path / name,
            "manifest.json",
            lambda data, change=change: json.dumps(json.loads(data) | change),
        )
    for path in tmp_path.iterdir():
        with pytest.raises(
            RefusedError, match="^A later release" if path.name in ("version", "steps") else "damaged"
        ):
            restore(path, replace=True)


@pytest.mark.parametrize("manifest", [None, "[]", '{"format": "something else"}'])
def test_a_backup_never_replaces_another_kind_of_file(tmp_path, manifest):
    (tmp_path / "roster.csv").write_text("Ada, Bao")
    with ZipFile(tmp_path / "roster.xlsx", "w") as workbook:
        workbook.writestr("manifest.json" if manifest else "xl/workbook.xml", manifest or "<workbook/>")
    for path in list(tmp_path.iterdir()):
        before = path.read_bytes()
        with pytest.raises(RefusedError, match="is no backup"):
            back_up(path)
        assert path.read_bytes() == before


def test_a_backup_replaces_an_earlier_one(original, tmp_path):
    earlier = shutil.copy(ROOT / "tests/release/96b5801/backup.zip", tmp_path)
    original.run("backup", earlier)
    assert "tables/clubs_wifisignin.jsonl" in ZipFile(earlier).namelist()


LATER = """
from django.db import migrations, models

def shout(apps, editor):
    apps.get_model("clubs", "Player").objects.update(full_name=models.functions.Upper("full_name"))

class Migration(migrations.Migration):
    dependencies = [("clubs", "%s")]
    operations = [
        migrations.RenameField("Player", "name", "full_name"),
        migrations.AddField("Player", "handicap", models.IntegerField(default=3)),
        migrations.RunPython(shout),
    ]
"""


def test_a_later_release_restores_todays_backup(original, new_site, tmp_path):
    steps = shutil.copytree(ROOT / "league/clubs/migrations", tmp_path / "later_clubs")
    (steps / "9999_later.py").write_text(LATER % max(steps.glob("0*.py")).stem)
    (tmp_path / "later.py").write_text(
        "from league.settings import *\nMIGRATION_MODULES = {'clubs': 'later_clubs'}"
    )
    site = new_site(PYTHONPATH=str(tmp_path), GARBAGE_SECRET_KEY="another")
    assert "another secret key" in site.run("restore", original.backup, "--settings=later").stdout
    with closing(sqlite3.connect(site.folder / "data/league.sqlite3")) as database:
        first = database.execute("SELECT full_name, handicap FROM clubs_player ORDER BY id").fetchone()
    assert first == (original.rows["clubs.Player"][0]["name"].upper(), 3)
