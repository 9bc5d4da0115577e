import datetime as dt
import io
import json
import os
import signal
from zipfile import ZipFile

import pytest
from django.utils import timezone

from league.clubs.models import User
from league.competitions.nights.closing import close_night, reopen_night
from league.competitions.setup.finishing import finish_season
from league.hosting.backups import automatic, copies, writing
from tests.support.bots import play_bracket
from tests.support.servers import ROOT, wait_for
from tests.support.streams import seat_a_night
from tests.support.tables import score

NOON = dt.datetime(2027, 3, 1, 12, tzinfo=dt.UTC)


class Backups:
    """The automatic backups, with a clock that the test moves. Their files are tiny, and have only a manifest."""

    def __init__(self, settings):
        self.settings = settings
        self.now = NOON

    def write(self, path, key=None):
        with ZipFile(path, "w") as archive:
            manifest = {"format": "garbage-league backup", "secret_key": key or self.settings.SECRET_KEY}
            archive.writestr("manifest.json", json.dumps(manifest))

    def add(self, *days_old, folder=None, ending="", key=None):
        for days in days_old:
            name = f"league-{self.now - dt.timedelta(days=days):%Y-%m-%d-%H%M%S}{ending}.zip"
            self.write((folder or automatic.folder()) / name, key)

    def after(self, **time):
        """Let time pass, have the scheduler look, and return how many days old each backup is."""
        self.now += dt.timedelta(**time)
        automatic.catch_up()
        return self.ages(automatic.folder())

    def ages(self, folder):
        return sorted(
            round((self.now - copy.made_at) / dt.timedelta(days=1), 1) for copy in copies.in_folder(folder)
        )


@pytest.fixture
def backups(settings, tmp_path, owner, monkeypatch):
    settings.DATA_DIR = tmp_path
    backups = Backups(settings)
    monkeypatch.setattr(writing, "back_up", backups.write)
    monkeypatch.setattr(timezone, "now", lambda: backups.now)
    automatic.folder().mkdir()
    automatic.Notes(endings=automatic._endings()).save(settings.DATA_DIR)
    return backups


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([], [0]),
        ([0.5], [0.5]),
        ([1, 27, 29.5], [0, 1, 27]),
        ([365, 372, 379], [0, 365, 372, 379]),  # the clock may have jumped
        ([1, 365, 372], [0, 1]),
        (range(1, 11), list(range(11))),
        ([-400], [-400, 0]),
    ],
)
def test_one_is_made_a_day_and_kept_for_four_weeks(backups, before, after):
    own = automatic.folder() / "league-before-the-final.zip"
    own.touch()
    backups.add(*before)
    assert (backups.after(), own.exists()) == (after, True)


def test_a_busy_evening_pushes_out_neither_last_weeks_nor_the_one_before_a_restore(backups):
    backups.add(7, 7.1, *(minutes / 1440 for minutes in range(30)))
    backups.add(0.3, ending="-before-restore")
    assert backups.after() == [0] * 5 + [0.3, 7]


def test_one_dated_in_the_future_goes_four_weeks_after_it_is_first_seen(backups):
    backups.add(-400)
    backups.after()
    assert (backups.after(days=29), backups.after(days=1)) == ([-371, 0, 29], [0, 1])


def test_each_ending_gets_one(backups, owner, season, night, sitting, bracket):
    def count():
        return len(backups.after(minutes=1))

    for table in sitting.tables.all():
        score(owner, table, [1], stop=True)
    assert (count(), count()) == (1, 1)
    close_night(owner, night, {})
    assert (count(), count()) == (2, 2)
    reopen_night(owner, night)
    close_night(owner, night, {})
    assert count() == 3
    finish_season(owner, season)
    assert count() == 4
    play_bracket(owner, bracket, "greedy", "random")
    assert (count(), count()) == (5, 5)


def test_while_backups_fail_the_old_ones_stay_and_the_host_is_told(backups, client, owner, club, monkeypatch):
    backups.add(40, 50)
    User.objects.update(is_host=True)
    client.force_login(owner)

    def fail(path):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(writing, "back_up", fail)
    assert backups.after() == [40, 50]
    assert "backups need your attention" in client.get(club.get_absolute_url()).text
    assert "every few seconds: The disk is full." in client.get("/status/").text


def test_a_missing_drive_is_reported_and_gets_every_backup_once_it_is_back(
    backups, settings, tmp_path, client, owner, caplog
):
    settings.SECOND_BACKUP_DIR = stick = tmp_path / "stick"
    User.objects.update(is_host=True)
    client.force_login(owner)
    backups.after()
    backups.after(days=1)
    assert (stick.exists(), caplog.text.count("Cannot copy backups")) == (False, 1)
    assert "Plug in its drive" in client.get("/status/").text
    stick.mkdir()
    backups.add(40, folder=stick)
    backups.add(50, folder=stick, key="that of a laptop which was lost")
    backups.after()
    (newest := max(stick.iterdir())).write_bytes(b"cut short")
    backups.after()
    assert (backups.ages(stick), writing.is_of_this_site(newest)) == ([0, 1, 50], True)
    assert "Plug in its drive" not in client.get("/status/").text


def test_erasing_says_when_the_last_copy_expires(backups, client, owner, players):
    backups.add(0.5)
    client.force_login(owner)
    assert "expires on 29 March 2027" in client.post(f"/players/{players[0].pk}/erase/", follow=True).text


def rounds_in_latest(folder):
    *_, latest = [None, *sorted(folder.glob("league-*.zip"))]
    return (
        latest and json.loads(ZipFile(latest).read("manifest.json"))["tables"]["competitions_round"]["rows"]
    )


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGHUP])
def test_serve_backs_up_when_a_night_closes_and_when_it_stops(new_site, tmp_path, stop):
    (stick := tmp_path / "stick").mkdir()
    site = new_site(GARBAGE_BACKUP_DIR=str(stick)).start("--workers", "0")
    api = seat_a_night(site)
    wait_for(lambda: rounds_in_latest(stick) == 0)
    for table in api.all("tables/"):
        api.post(f"tables/{table['id']}/rounds/", cleared=[1])
        api.post(f"tables/{table['id']}/stop/")
    api.post("nights/1/close/")
    played = wait_for(lambda: rounds_in_latest(stick))
    api.post("nights/1/reopen/")
    api.post("tables/1/resume/")
    api.post("tables/1/rounds/", cleared=[1])
    for _ in range(2):
        os.killpg(site.process.pid, stop)
    assert site.process.wait(60) == 0
    assert rounds_in_latest(site.folder / "data/backups") == rounds_in_latest(stick) == played + 1
    assert {path.stat().st_mode & 0o777 for path in stick.iterdir()} == {0o600}


def test_the_scheduler_clears_out_expired_sign_ins(new_site):
    site = new_site()
    site.run("migrate")
    new_session = "Session.objects.create(pk={0!r}, expire_date='{0}-01-01T00:00Z');"
    site.shell(new_session.format("2020") + new_session.format("2999"))
    site.start("--workers", "0")
    wait_for(lambda: site.shell("print(*Session.objects.all())") == "2999")


def test_serve_backs_up_before_it_migrates_and_the_copy_restores(new_site):
    site = new_site().start("--workers", "0")
    site.api("pat").post("clubs/", name="The Crown")
    site.stop()
    site.run("migrate", "competitions", "0006")
    site.start("--workers", "0").stop()
    [copy] = (site.folder / "data/backups").glob("*-before-upgrade.zip")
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

    assert "not your password" in download("wrong").text
    browser.cookies.clear(domain="127.0.0.1")
    assert "tables/clubs_user.jsonl" in ZipFile(io.BytesIO(download("three blind mice").content)).namelist()
    assert download("three blind mice", **{"X-Forwarded-For": "192.168.1.9"}).status_code == 403


def test_another_machine_cannot_download_over_plain_http(client, owner):
    User.objects.update(is_host=True)
    client.force_login(owner)
    asked = [
        client.get("/status/backup/", REMOTE_ADDR="192.168.1.9", secure=secure) for secure in (True, False)
    ]
    assert [reply.status_code for reply in asked] == [200, 403]


def test_restore_refuses_a_running_site_and_explains_a_damaged_one(new_site):
    site = new_site().start("--workers", "0")
    restore = ["restore", "--replace", ROOT / "tests/release/96b5801/backup.zip"]
    wait_for(lambda: site.shell("print(Heartbeat.objects.count())") == "1")
    assert "This site is running" in site.run(*restore, check=False).stderr
    site.stop()
    for path in site.folder.glob("data/league.sqlite3*"):
        path.write_bytes(b"Not a database. " * 1000)
    [line] = site.run(*restore, check=False).stderr.splitlines()
    assert "The database is damaged. Move" in line


def test_restore_does_not_blame_the_file_for_a_bug_of_ours(new_site):
    site = new_site()
    script = (
        "from league.hosting.backups import reading; from pathlib import Path;"
        "reading._upgrade = lambda: {}['bug'];"
        f"reading.restore(Path({str(ROOT / 'tests/release/1095d5b/backup.zip')!r}), replace=False)"
    )
    said = site.run("shell", "-c", script, check=False).stderr
    assert ("KeyError: 'bug'" in said, "damaged" in said) == (True, False)
