"""This laptop, and who may use it."""

import os
import re
from urllib.parse import urlencode
from zipfile import ZipFile

import pytest
from django.test import Client
from django.urls import reverse

from league.clubs.models import User
from league.competitions.nights.closing import close_night
from league.competitions.nights.publishing import publish
from league.hosting.backups import automatic
from league.hosting.laptop.awake import StayingAwake, Wakefulness
from league.hosting.laptop.records import Choices
from league.hosting.laptop.tickets import new_ticket
from tests.support.tables import score

HOSTS_OWN = ["laptop", "laptop_phones", "second_folder", "restore", "laptop_password", "stop"]
ELSEWHERE = [{"REMOTE_ADDR": "192.168.1.9"}, {"HTTP_X_FORWARDED_FOR": "192.168.1.9"}]


def choose(client, page, path, **form):
    return client.post(f"{page}?{urlencode({'path': path})}", form, follow=True)


def statuses(client, **extra):
    replies = [send(reverse(name), **extra) for name in HOSTS_OWN for send in (client.get, client.post)]
    return {reply.status_code for reply in replies} - {405}


@pytest.mark.parametrize("elsewhere", ELSEWHERE)
def test_the_host_cannot_use_it_from_another_machine_even_over_https(this_laptop, client, elsewhere):
    assert statuses(client, secure=True, **elsewhere) == {403}
    assert "This laptop" not in client.get("/", secure=True, **elsewhere).text
    assert this_laptop.ending is None


def test_a_sign_in_that_has_crossed_the_wifi_cannot_use_it_at_the_laptop(this_laptop, client):
    client.get("/", **ELSEWHERE[0])
    assert statuses(client) == {403}


def test_another_account_cannot_use_it_at_the_laptop(this_laptop, client, outsider):
    client.force_login(outsider)
    assert statuses(client) == {403}


def test_a_server_has_no_such_page(this_laptop, client, monkeypatch):
    monkeypatch.setattr("league.hosting.laptop.running._current", None)
    assert statuses(client) == {404}


def test_a_ticket_signs_the_host_in_once_and_only_at_the_laptop(this_laptop, settings, owner, club):
    link = reverse("open_laptop", args=[new_ticket(settings.DATA_DIR)])
    phone, first, second = Client(**ELSEWHERE[0]), Client(), Client()
    assert phone.get(link).status_code == 403
    assert [first.get(link).url, second.get(link).url] == [club.get_absolute_url(), "/"]
    assert [each.session.get("_auth_user_id") for each in (phone, first, second)] == [
        None,
        str(owner.pk),
        None,
    ]


def test_a_ticket_expires(this_laptop, settings):
    link = reverse("open_laptop", args=[new_ticket(settings.DATA_DIR)])
    [file] = (settings.DATA_DIR / "tickets").iterdir()
    os.utime(file, (0, file.stat().st_mtime - 601))
    browser = Client()
    browser.get(link)
    assert "_auth_user_id" not in browser.session


def test_a_new_site_gets_a_host_with_no_password_who_can_still_download_a_backup(
    this_laptop, settings, owner
):
    owner.delete()
    browser = Client()
    assert browser.get(reverse("open_laptop", args=[new_ticket(settings.DATA_DIR)])).url == "/clubs/new/"
    host = User.objects.get()
    assert (host.is_host, host.has_usable_password()) == (True, False)
    assert 'type="password"' not in browser.get("/status/backup/").text


def test_a_site_with_accounts_and_no_host_asks_who_it_is(this_laptop, settings):
    User.objects.update(is_host=False)
    link = reverse("open_laptop", args=[new_ticket(settings.DATA_DIR)])
    assert Client().get(link).url.startswith("/welcome/")


def test_a_page_of_codes_offers_to_let_phones_in_and_that_is_remembered(this_laptop, client, settings, club):
    settings.ALLOWED_HOSTS.append("localhost")
    share = f"/clubs/{club.pk}/share/"
    assert 'name="phones"' in client.get(share, HTTP_HOST="localhost").text
    assert client.post("/laptop/phones/", {"phones": "in", "back": share}).url == share
    assert (this_laptop.server.host, Choices.load(settings.DATA_DIR).lets_phones_in) == ("0.0.0.0", True)


@pytest.mark.parametrize("written", ["{}", '"{}"', " {}/ ", "{}/x/.."])
def test_a_second_folder_is_read_as_it_is_pasted(this_laptop, client, tmp_path, written):
    (stick := tmp_path / "my stick").mkdir()
    choose(client, "/laptop/second-folder/", written.format(stick))
    assert (automatic.second_folder(), list(stick.iterdir())) == (stick, [])
    client.post("/laptop/second-folder/", {"forget": ""})
    assert automatic.second_folder() is None


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("{}/missing", "Cannot write"),
        ("{}/data", "own folder"),
        ("stick", "whole path"),
        ("/\0", "whole path"),
    ],
)
def test_a_second_folder_that_will_not_do_says_why(this_laptop, client, tmp_path, written, cause):
    page = choose(client, "/laptop/second-folder/", written.format(tmp_path))
    assert (cause in page.text, automatic.second_folder()) == (True, None)


@pytest.mark.parametrize("name", ["", "..", "../out", "a\0b", "x" * 300])
def test_a_new_folder_is_made_only_where_it_is_asked_for(this_laptop, client, tmp_path, name):
    (stick := tmp_path / "stick").mkdir()
    page = choose(client, "/laptop/second-folder/", stick, new=name)
    assert 'role="alert"' in page.text
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["data", "stick"]


@pytest.mark.parametrize("is_a_zip", [True, False])
def test_a_file_that_is_no_backup_does_not_stop_the_site(this_laptop, client, tmp_path, is_a_zip):
    file = tmp_path / "holiday.zip"
    file.write_text("not a zip")
    if is_a_zip:
        ZipFile(file, "w").close()
    page = choose(client, "/laptop/restore/", file)
    assert ("is no backup" in page.text, this_laptop.ending) == (True, None)


def test_a_reset_password_works_over_the_wifi(this_laptop, client, outsider):
    page = client.post("/laptop/password/", {"account": outsider.pk}).text
    password = re.search(r'id="password">(.+?)<', page)[1]
    phone = Client(**ELSEWHERE[0])
    phone.post("/accounts/login/", {"login": "outsider", "password": password})
    assert phone.session["_auth_user_id"] == str(outsider.pk)


def test_the_host_chooses_their_own_password(this_laptop, client, owner):
    form = client.post("/laptop/password/", {"account": owner.pk}, follow=True)
    client.post(form.request["PATH_INFO"], {"password1": "three blind mice", "password2": "three blind mice"})
    owner.refresh_from_db()
    assert owner.check_password("three blind mice")


@pytest.mark.parametrize(
    ("variable", "state"),
    [("WAKEPY_FAKE_SUCCESS", Wakefulness.KEPT_AWAKE), ("WAKEPY_FORCE_FAILURE", Wakefulness.REFUSED)],
)
def test_the_laptop_is_asked_to_stay_awake_only_while_a_night_is_under_way(
    owner, tonight, monkeypatch, variable, state
):
    monkeypatch.setenv(variable, "1")
    awake = StayingAwake()

    def look():
        awake.look()
        return awake.state

    assert look() == Wakefulness.NOT_NEEDED
    sitting = publish(owner, tonight)
    assert look() == state
    for table in sitting.tables.all():
        score(owner, table, [1], stop=True)
    close_night(owner, tonight, {})
    assert look() == Wakefulness.NOT_NEEDED


def test_backups_and_published_pages_never_share_a_folder(this_laptop, client, club, tmp_path):
    for_pages = f"/clubs/{club.pk}/publish/folder/"
    for name in ("shared/inside", "stick/backups"):
        (tmp_path / name).mkdir(parents=True)
    choose(client, for_pages, tmp_path / "shared")
    assert "backups are private" in choose(client, "/laptop/second-folder/", tmp_path / "shared/inside").text
    choose(client, "/laptop/second-folder/", tmp_path / "stick/backups")
    assert "which are private" in choose(client, for_pages, tmp_path / "stick").text
