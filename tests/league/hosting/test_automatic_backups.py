import datetime as dt
import io
import json
from zipfile import ZipFile

import pytest
from django.utils import timezone

from league.clubs.models import User
from league.hosting.backups import automatic
from tests.support.servers import ROOT


@pytest.fixture
def copies(settings, tmp_path, owner, monkeypatch):
    """Makes copies that are so many days old, runs the daily check, and gives the ages that are left."""
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(automatic, "back_up", lambda path: path.touch())
    automatic.folder().mkdir()

    def after(*ages):
        for days in ages:
            (
                automatic.folder() / f"league-{timezone.now() - dt.timedelta(days=days):%Y-%m-%d-%H%M%S}.zip"
            ).touch()
        automatic.back_up_if_due()
        return sorted((timezone.now() - made_at).days for made_at in automatic.copies())

    return after


@pytest.mark.parametrize(
    ("before", "after"),
    [([], [0]), ([0.5], [0]), ([1, 27, 29], [0, 1, 27]), (range(1, 11), list(range(7))), ([90], [0])],
)
def test_one_is_made_a_day_and_the_last_few_are_kept(copies, before, after):
    own = automatic.folder() / "league-before-the-final.zip"
    own.touch()
    assert (copies(*before), own.exists()) == (after, True)


def test_erasing_says_when_the_last_copy_expires(copies, client, owner, players):
    copies(0.5)
    expires = timezone.now() + dt.timedelta(days=27.5)
    client.force_login(owner)
    page = client.post(f"/players/{players[0].pk}/erase/", follow=True).text
    assert f"expires on {expires.day} {expires:%B %Y}" in page


def test_serve_backs_up_before_it_migrates_and_the_copy_restores(new_site):
    site = new_site().start("--workers", "0")
    site.api("pat").post("clubs/", name="The Crown")
    site.stop()
    site.run("migrate", "competitions", "0006")
    site.start("--workers", "0").stop()
    [copy] = (site.folder / "data/backups").iterdir()
    migrations = json.loads(ZipFile(copy).read("manifest.json"))["migrations"]
    assert max(name for app, name in migrations if app == "competitions").startswith("0006")
    other = new_site()
    other.run("restore", copy)
    assert other.shell("print(Club.objects.get().name)") == "The Crown"


def test_the_host_downloads_a_backup_with_their_password_and_not_over_the_wifi(new_site):
    site = new_site().start("--workers", "0")
    site.shell("User.objects.create_user('host', password='three blind mice', is_host=True)")
    browser = site.signed_in("host")

    def download(password, **headers):
        form = {"password": password, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        return browser.post(f"{site.url}/status/backup/", form, headers=headers)

    assert download("three blind mice", **{"X-Forwarded-For": "192.168.1.9"}).status_code == 403
    assert "not your password" in download("wrong").text
    browser.cookies.clear(domain="127.0.0.1")
    assert "tables/clubs_user.jsonl" in ZipFile(io.BytesIO(download("three blind mice").content)).namelist()


def test_another_machine_cannot_download_over_plain_http(client, owner):
    User.objects.update(is_host=True)
    client.force_login(owner)
    asked = [
        client.get("/status/backup/", REMOTE_ADDR="192.168.1.9", secure=secure) for secure in (False, True)
    ]
    assert [reply.status_code for reply in asked] == [403, 200]


def test_restore_does_not_blame_the_file_for_a_bug_of_ours(new_site):
    site = new_site()
    script = (
        "from league.hosting.backups import reading; from pathlib import Path;"
        "reading._upgrade = lambda: {}['bug'];"
        f"reading.restore(Path({str(ROOT / 'tests/release/1095d5b/backup.zip')!r}), replace=False)"
    )
    said = site.run("shell", "-c", script, check=False).stderr
    assert ("KeyError: 'bug'" in said, "damaged" in said) == (True, False)
