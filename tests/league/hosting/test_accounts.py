import re
import time
from datetime import timedelta
from io import StringIO
from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress
from allauth.core.internal import ratelimit
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from league.clubs import sharing
from league.clubs.accounts import create_token
from league.clubs.models import PasswordTry, User
from league.clubs.one_time_links import invite_organiser
from league.competitions.brackets.entrants import open_registration
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Competition
from league.competitions.setup.creating import create_competition
from league.core.errors import RefusedError
from tests.support.api import call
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


def sign_in(login, password, **options):
    return Client().post("/accounts/login/", {"login": login, "password": password}, **options)


def test_five_wrong_passwords_lock_one_account_however_it_is_named(forgetful):
    User.objects.create_user("bao", password=PASSWORD)
    for port, login in enumerate(["ada", "ADA", "ada@example.org", "Ada@example.org", "ada"], 8000):
        assert "Too many" not in sign_in(login, "guess", HTTP_HOST=f"localhost:{port}").text
    assert all("Too many" in sign_in(login, "forgotten").text for login in ("ada", "ada@example.org"))
    assert sign_in("bao", PASSWORD).status_code == 302


def test_the_lock_ends_after_five_minutes_or_with_a_reset(forgetful):
    def lock():
        assert ["Too many" in sign_in("ada", "guess").text for _ in range(7)] == [False] * 5 + [True] * 2

    lock()
    PasswordTry.objects.update(at=timezone.now() - timedelta(minutes=5))
    assert sign_in("ada", "forgotten").status_code == 302
    lock()
    assert sets_password(printed("reset_password", "ada"), forgetful)
    assert sign_in("ada", PASSWORD).status_code == 302


def test_a_login_that_nobody_has_is_locked_alike():
    assert ["Too many" in sign_in("nobody@example.org", "guess").text for _ in range(6)] == [False] * 5 + [
        True
    ]


def test_a_new_password_revokes_the_tokens(client, forgetful):
    create_token(forgetful, "Before the reset")
    sets_password(printed("reset_password", "ada"), forgetful)
    assert not forgetful.api_tokens.exists()
    create_token(forgetful, "Before the change")
    client.force_login(User.objects.get())
    form = {"oldpassword": PASSWORD, "password1": "three blind mice", "password2": "three blind mice"}
    assert "tokens are revoked" in client.post("/accounts/password/change/", form, follow=True).text
    assert not forgetful.api_tokens.exists()


def test_a_password_cannot_be_the_username(settings):
    settings.SIGNUPS = "open"
    assert not signs_up("thistlewood", password1="Thistlewood")


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_sign_up_reveals_no_address_and_an_unconfirmed_one_blocks_nobody(settings, is_confirmed):
    settings.SIGNUPS = "open"
    assert signs_up("first", email="ada@example.org", password1="three blind mice")
    EmailAddress.objects.update(verified=is_confirmed)
    assert signs_up("second", email="ada@example.org")
    for _ in range(5):
        sign_in("first", "guess")
    assert (sign_in("ada@example.org", PASSWORD).status_code == 302) == (not is_confirmed)


def test_by_default_a_stranger_cannot_sign_up(client):
    assert (signs_up("stranger"), "Start a club" in client.get("/").text) == (False, False)


def test_the_host_invites_one_organiser_with_a_link(client, owner):
    client.force_login(owner)
    assert client.post("/status/invite/").status_code == 403
    User.objects.update(is_host=True)
    link, cancelled = (client.post("/status/invite/").context["invitation"] for _ in range(2))
    # Trying it does not use it up.
    client.post(link)
    assert (signs_up("pat", link), signs_up("other", link)) == (True, False)
    pat = User.objects.get(username="pat")
    assert (pat.can_make_clubs, pat.is_host) == (True, False)
    client.post("/status/invite/", {"cancel": ""})
    assert not signs_up("other", cancelled)


@pytest.mark.parametrize("mode", ["invited", "open"])
def test_an_account_that_came_by_a_join_code_makes_no_club_until_it_is_invited(
    settings, api_as, owner, club, mode
):
    settings.SIGNUPS = mode
    ladder = create_competition(owner, club, name="Ladder", format="ladder", has_bots=True)
    start_bracket(owner, ladder)
    open_registration(owner, ladder)
    assert signs_up("kim", next=f"/join/{ladder.join_code}/")
    kim, client = User.objects.get(username="kim"), Client()
    client.force_login(kim)
    assert client.get("/clubs/new/").status_code == 403
    call(api_as(kim), "post", "clubs/", 403, name="Mine")
    owner.is_host = True
    client.post(f"/welcome/{invite_organiser(owner)}/")
    assert client.get("/clubs/new/").status_code == 200


def test_one_invitation_for_a_deputy_gives_no_right_to_make_clubs(owner, club):
    assert signs_up("dee", next=f"/invitations/{sharing.invite_deputy(owner, club)}/")
    assert not User.objects.get(username="dee").can_make_clubs


def test_a_deputy_can_leave_and_an_owner_cannot(api, api_as, owner, outsider, club):
    own, deputy = sharing.accept_invitation(outsider, sharing.invite_deputy(owner, club)).organisers.all()
    call(api_as(outsider), "delete", f"organisers/{own.pk}/", 403)
    call(api, "delete", f"organisers/{own.pk}/", 400)
    call(api_as(outsider), "delete", f"organisers/{deputy.pk}/", 204)
    assert (list(club.organisers.all()), club.audit_entries.last().action) == ([own], "deputy left")


@pytest.mark.parametrize(("path", "room"), [("/accounts/signup/", 120), ("/accounts/login/", 240)])
@pytest.mark.slow
def test_one_address_has_room_for_a_club_and_no_more(settings, client, still_clock, path, room):
    settings.SIGNUPS = "open"
    assert [client.post(path).status_code for _ in range(room + 1)] == [200] * room + [429]
    assert client.post(path, REMOTE_ADDR="192.0.2.1").status_code == 200
