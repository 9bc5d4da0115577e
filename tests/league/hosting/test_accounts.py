import re
import time
from io import StringIO
from types import SimpleNamespace

import pytest
from allauth.core.internal import ratelimit
from django.core.management import call_command
from django.test import Client

from league.clubs import sharing
from league.clubs.models import User
from league.competitions.brackets.entrants import open_registration
from league.competitions.models import Competition
from league.core.errors import RefusedError
from tests.support.servers import free_port

pytestmark = pytest.mark.django_db
PASSWORD = "a long way to ten"


def printed(*command):
    call_command(*command, stdout=(output := StringIO()))
    return output.getvalue().strip()


def signs_up(name, path="/accounts/signup/", **fields):
    Client().post(path, {"username": name, "password1": PASSWORD, **fields})
    return User.objects.filter(username=name).exists()


def sets_password(link, user):
    client = Client()
    form = client.get(link, follow=True).request["PATH_INFO"]
    before = User.objects.get(pk=user.pk).password
    client.post(form, {"password1": PASSWORD, "password2": PASSWORD})
    return User.objects.get(pk=user.pk).password != before


@pytest.fixture
def forgetful():
    return User.objects.create_user("ada", "ada@example.org", "forgotten")


def test_the_hosts_link_works_with_sign_ups_closed(settings, client):
    settings.SIGNUPS = "closed"
    assert "Sign-ups are closed" in client.get("/accounts/signup/").text
    assert not signs_up("stranger")
    assert not signs_up("stranger", "/welcome/guess/")
    assert signs_up("host", printed("host_link"))
    with pytest.raises(RefusedError, match="host is host"):
        printed("host_link")


@pytest.mark.parametrize("mode", ["invited", "closed"])
def test_invitations_and_codes_admit_people_only_by_invitation(settings, owner, club, bracket, mode):
    settings.SIGNUPS = mode
    open_registration(owner, bracket)
    invitation, code = f"/invitations/{sharing.invite_deputy(owner, club)}/", f"/join/{bracket.join_code}/"
    assert [signs_up("deputy", next=invitation), signs_up("author", next=code)] == [mode == "invited"] * 2
    sharing.cancel_invitations(owner, club)
    Competition.objects.update(status="running")
    for path in (invitation, code, "/join/GUESS/", "/", "/nowhere/", ""):
        assert not signs_up("stranger", next=path)


def test_a_password_is_reset_by_email_once(settings, client, forgetful, tmp_path):
    settings.HAS_MAIL, settings.SITE_URL = True, "https://league.test"
    settings.EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    settings.EMAIL_FILE_PATH = tmp_path
    for email in ("nobody@example.org", forgetful.email):
        assert client.post("/accounts/password/reset/", {"email": email}).status_code == 302
    [message] = tmp_path.iterdir()
    link = re.search(r"https://league.test(/\S+)", message.read_text())[1]
    assert [sets_password(link, forgetful), sets_password(link, forgetful)] == [True, False]


def test_a_dead_mail_server_is_logged_and_gives_nothing_away(settings, client, forgetful, caplog):
    settings.HAS_MAIL, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert client.post("/accounts/password/reset/", {"email": forgetful.email}).status_code == 302
    assert "Could not send an email" in caplog.text


def test_with_no_mail_server_the_host_makes_the_link(client, forgetful, mailoutbox):
    assert "ask its host" in client.post("/accounts/password/reset/", {"email": forgetful.email}).text
    assert mailoutbox == []
    assert sets_password(printed("reset_password", "Ada"), forgetful)
    with pytest.raises(RefusedError, match="No account"):
        printed("reset_password", "nobody")


@pytest.fixture
def still_clock(monkeypatch):
    now = time.time()
    monkeypatch.setattr(ratelimit, "time", SimpleNamespace(time=lambda: now, monotonic=time.monotonic))


def test_five_wrong_passwords_lock_one_account_and_not_the_room(client, forgetful, still_clock):
    User.objects.create_user("bao", password=PASSWORD)
    for _ in range(5):
        client.post("/accounts/login/", {"login": "ada", "password": "guess"})
    assert "Too many" in client.post("/accounts/login/", {"login": "ada", "password": "forgotten"}).text
    assert client.post("/accounts/login/", {"login": "bao", "password": PASSWORD}).status_code == 302


@pytest.mark.parametrize(("path", "room"), [("/accounts/signup/", 120), ("/accounts/login/", 240)])
def test_one_address_has_room_for_a_club_and_no_more(client, still_clock, path, room):
    assert [client.post(path).status_code for _ in range(room + 1)] == [200] * room + [429]
    assert client.post(path, REMOTE_ADDR="192.0.2.1").status_code == 200
