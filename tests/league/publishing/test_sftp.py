"""Publishing to a real OpenSSH server."""

import io
import logging
from zipfile import ZipFile

import pytest
from django.utils import timezone

from league.clubs.services import update_club
from league.hosting.backups.writing import write_backup
from league.hosting.laptop import running
from league.publishing import services
from league.publishing.models import Credentials, Publication
from tests.support.bots import do_all_work
from tests.support.laptop import PretendServer
from tests.support.moving import exported
from tests.support.openssh import PASSWORD, USERNAME, new_key
from tests.support.published import faults_in, files_in
from tests.support.servers import free_port


@pytest.fixture
def give(sshd, owner, club, client, monkeypatch):
    """Fill in the form as the owner does at the laptop, and return the page that follows."""
    monkeypatch.setattr(running, "_current", running.Laptop(PretendServer("127.0.0.1")))
    client.force_login(owner)

    def give(**changes):
        usual = {"host": "127.0.0.1", "port": sshd.port, "username": USERNAME, "password": PASSWORD}
        form = usual | {"folder": "~/results/"} | changes
        return client.post(f"/clubs/{club.pk}/publish/server/", form, follow=True).text

    return give


def act(client, club, **button):
    page = client.post(f"/clubs/{club.pk}/publish/action/", button, follow=True).text
    do_all_work()
    return page


def test_the_test_sends_no_page_and_publishing_sends_them_all(give, sshd, client, club, table):
    assert "It works" in give()
    do_all_work()
    assert files_in(sshd.home) == {}
    act(client, club)
    files = files_in(sshd.home / "results")
    assert (f"tables/{table.pk}.html" in files, faults_in(files)) == (True, [])
    act(client, club, take_down="")
    assert (list((sshd.home / "results").iterdir()), Credentials.objects.count()) == ([], 0)


@pytest.mark.parametrize("passphrase", ["", "a phrase for the key"])
def test_a_private_key_signs_in(give, sshd, tmp_path, passphrase):
    key = new_key(tmp_path / "key", passphrase)
    sshd.authorised_keys.write_text(key.with_suffix(".pub").read_text())
    assert "It works" in give(password=passphrase, private_key=key.read_text().replace("\n", "\r\n"))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"password": "a wrong password"}, "did not accept the username"),
        ({"password": ""}, "Give the password"),
        ({"private_key": "ssh-ed25519 AAAA a wrong key"}, "The key cannot be read"),
        ({"folder": "pubic_html/results"}, "has no folder pubic_html"),
        ({"folder": "taken"}, "already has a file index.html"),
        ({"host": "me@127.0.0.1:22"}, "only the server&#x27;s name"),
    ],
)
def test_a_server_that_will_not_do_says_why_and_is_not_saved(give, sshd, changes, cause):
    (sshd.home / "taken").mkdir()
    (sshd.home / "taken/index.html").touch()
    page = give(**changes)
    assert (cause in page, "a wrong" in page, PASSWORD in page, Publication.objects.count()) == (
        True,
        False,
        False,
        0,
    )


def test_a_changed_key_is_sent_no_password_until_the_owner_trusts_it(give, sshd, client, club):
    give()
    sshd.stop()
    sshd.change_key()
    sshd.log.write_text("")
    sshd.start()
    act(client, club)
    assert "may be an impostor" in give()
    assert ("password" in sshd.log.read_text(), files_in(sshd.home)) == (False, {})
    assert "not the key that the server last showed" in act(client, club, trust="SHA256:another")
    act(client, club, trust=Publication.objects.get().offered_key)
    assert "results/index.html" in files_in(sshd.home)


def test_with_no_connection_it_waits_and_then_catches_up(give, sshd, client, owner, club):
    give()
    sshd.stop()
    update_club(owner, club, name="Renamed")
    do_all_work()
    assert "There may be no internet" in client.get(club.get_absolute_url()).text
    sshd.start()
    Publication.objects.filter(try_at__isnull=False).update(try_at=timezone.now())
    do_all_work()
    assert b"Renamed" in files_in(sshd.home)["results/index.html"]


def test_the_saved_password_goes_to_no_other_server(give):
    give()
    assert "It works" in give(password="", folder="elsewhere")
    assert "Give the password" in give(password="", port=free_port())


def test_the_password_is_in_no_backup_export_or_log(give, client, owner, club, caplog):
    caplog.set_level(logging.DEBUG)
    give()
    act(client, club)
    encrypted = Credentials.objects.get().encrypted
    write_backup(backup := io.BytesIO())
    spreadsheets = io.BytesIO(client.get(f"/clubs/{club.pk}/download/").getvalue())
    texts = [caplog.text, client.get(f"/clubs/{club.pk}/publish/server/").text]
    for archive in map(ZipFile, (backup, exported(club), spreadsheets)):
        texts += [archive.read(name).decode() for name in archive.namelist()]
    assert [text for text in texts if PASSWORD in text or encrypted in text] == []
    assert PASSWORD not in encrypted

    Credentials.objects.all().delete()
    act(client, club)
    assert "needed again" in str(services.publication_of(club).why_it_failed)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "::ffff:127.0.0.1", "2130706433"])
def test_a_hosted_site_does_not_connect_to_a_private_address(give, sshd, monkeypatch, host):
    monkeypatch.setattr(running, "_current", None)
    before = sshd.log.read_text().count("Connection from")
    assert "is a private address" in give(host=host)
    # The check that the server was listening can be logged late.
    assert sshd.log.read_text().count("Connection from") <= max(before, 1)


def test_a_private_address_from_a_laptop_is_not_used_on_a_server(give, sshd, client, club, settings):
    give()
    settings.PRODUCTION = True
    act(client, club)
    assert ("private address" in str(services.publication_of(club).why_it_failed), files_in(sshd.home)) == (
        True,
        {},
    )


def test_a_take_down_that_waited_for_the_password_goes_ahead(give, sshd, client, club):
    give()
    act(client, club)
    Credentials.objects.all().delete()
    act(client, club, take_down="")
    give()
    do_all_work()
    assert list((sshd.home / "results").iterdir()) == []
