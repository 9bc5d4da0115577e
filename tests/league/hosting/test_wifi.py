"""Signing in from another machine over plain HTTP."""

import datetime as dt
import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from league.clubs import sharing
from league.clubs.models import OneTimeLink, User
from league.competitions.brackets.entrants import open_registration
from tests.league.hosting.test_accounts import PASSWORD, printed

pytestmark = pytest.mark.django_db


def new_phone():
    return Client(REMOTE_ADDR="192.168.1.9")


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def signs_in(client, login, password):
    client.post("/accounts/login/", {"login": login, "password": password})
    return is_signed_in(client)


def fill_in_and_send(phone, path, **fields):
    """Send a form on which the site has made the password, and return that."""
    page = phone.get(path, follow=True)
    assert 'type="password"' not in page.text
    again = f"{page.request['PATH_INFO']}?{page.request['QUERY_STRING']}"
    [password] = {re.search(r'id="made-password">([^<]+)', each.text)[1] for each in (page, phone.get(again))}
    phone.post(again, fields)
    return password


@pytest.fixture
def laptop(owner, club):
    owner.set_password(PASSWORD)
    owner.is_host = True
    owner.save()
    client = Client()
    client.force_login(owner)
    return client


def new_code(laptop):
    return laptop.post("/account/phone/").context["code"]


@pytest.fixture
def phone(laptop):
    phone = new_phone()
    phone.post(f"/code/{new_code(laptop)}/")
    assert is_signed_in(phone)
    return phone


@pytest.mark.parametrize(
    ("client", "is_taken"),
    [
        (Client(), True),
        (Client(REMOTE_ADDR="::ffff:127.0.0.1"), True),
        (Client(REMOTE_ADDR="192.168.1.9", **{"wsgi.url_scheme": "https"}), None),
        (Client(REMOTE_ADDR="192.168.1.9"), False),
        (Client(REMOTE_ADDR="192.168.1.9", headers={"Host": "localhost"}), False),
        (Client(headers={"X-Forwarded-For": "192.168.1.9"}), False),
    ],
)
def test_a_chosen_password_is_taken_only_on_the_machine_itself_or_over_https(laptop, client, is_taken):
    form = {"login": "owner", "password": PASSWORD}
    reply = client.post("/accounts/login/", form, secure=is_taken is None)
    assert (reply.status_code == 302) == (is_taken is not False)


def test_a_chosen_password_that_looks_like_a_made_one_is_not_taken_either(owner):
    owner.set_password("3fa9-0c1b-77de-41aa")
    owner.save()
    assert not signs_in(new_phone(), "owner", "3fa9-0c1b-77de-41aa")


def test_the_laptop_itself_is_trusted_beside_a_proxy(laptop, settings):
    settings.PROXY_COUNT = 1
    assert signs_in(Client(), "owner", PASSWORD)


def test_no_two_people_are_given_one_password_even_on_one_phone(settings):
    settings.SIGNUPS = "open"
    phone = new_phone()
    first = fill_in_and_send(phone, "/accounts/signup/", username="kim")
    phone.post("/accounts/logout/")
    others = [
        fill_in_and_send(each, "/accounts/signup/", username=name)
        for each, name in [(phone, "lee"), (new_phone(), "mo")]
    ]
    assert len({first, *others}) == 3


def test_a_code_signs_in_one_phone_once(laptop, club):
    stale, code = new_code(laptop), new_code(laptop)
    first, second = new_phone(), new_phone()
    assert first.get(f"/code/{stale}/").status_code == 404
    assert "Sign in as owner" in first.get(f"/code/{code}/").text
    assert not is_signed_in(first)
    assert first.post("/code/", {"code": code.upper().replace("-", " ")}).url == club.get_absolute_url()
    assert second.post(f"/code/{code}/").status_code == 404
    assert (is_signed_in(first), is_signed_in(second)) == (True, False)


def test_a_code_expires(laptop):
    code = new_code(laptop)
    link = OneTimeLink.objects.get()
    assert link.expires_at - timezone.now() < dt.timedelta(minutes=10)
    OneTimeLink.objects.update(expires_at=timezone.now())
    assert new_phone().post(f"/code/{code}/").status_code == 404


def test_it_lasts_a_day_and_can_be_ended_from_the_laptop(laptop, phone):
    session = Session.objects.get(pk=phone.session.session_key)
    assert dt.timedelta(hours=23) < session.expire_date - timezone.now() <= dt.timedelta(days=1)
    assert "owner at 192.168.1.9" in laptop.get("/account/").text
    laptop.post(f"/account/sign-ins/{session.wifi_sign_in.pk}/end/")
    assert (is_signed_in(phone), is_signed_in(laptop)) == (False, True)


def test_another_account_cannot_end_it(client, outsider, phone):
    client.force_login(outsider)
    client.post(f"/account/sign-ins/{Session.objects.get(pk=phone.session.session_key).wifi_sign_in.pk}/end/")
    assert is_signed_in(phone)


def test_a_sign_in_from_before_the_upgrade_is_shortened_too(owner):
    phone = new_phone()
    phone.force_login(owner)
    phone.get("/")
    assert Session.objects.get().expire_date - timezone.now() <= dt.timedelta(days=1)


@pytest.mark.parametrize("copied_to", ["192.168.1.9", "127.0.0.1"])
def test_it_runs_a_night_but_cannot_do_lasting_harm(phone, owner, outsider, club, copied_to):
    deputy = sharing.accept_invitation(outsider, sharing.invite_deputy(owner, club)).organisers.last()
    phone.defaults["REMOTE_ADDR"] = copied_to
    for path in (
        "/account/",
        "/account/phone/",
        "/account/delete/",
        "/accounts/email/",
        "/accounts/password/change/",
        "/accounts/reauthenticate/",
        "/status/backup/",
        "/status/invite/",
        f"/clubs/{club.pk}/delete/",
        f"/deputies/{deputy.pk}/make-owner/",
    ):
        assert phone.post(path, {"name": club.name}).status_code == 403, path
    assert phone.get(f"/clubs/{club.pk}/download/").status_code == 403
    assert phone.post(f"/clubs/{club.pk}/start/").url.endswith("/attendance/")


def test_a_deputy_signs_up_with_a_password_that_the_site_makes(owner, club):
    phone = new_phone()
    invitation = f"/invitations/{sharing.invite_deputy(owner, club)}/"
    password = fill_in_and_send(
        phone, f"/accounts/signup/?next={invitation}", username="dee", password1=PASSWORD
    )
    assert phone.post(invitation).url == club.get_absolute_url()
    assert not User.objects.get(username="dee").check_password(PASSWORD)
    assert signs_in(new_phone(), "dee", password.upper().replace("-", " "))
    assert phone.post("/account/", {"name": "Mine"}).status_code == 403


def test_a_form_that_was_never_shown_still_gets_a_made_password(owner, club):
    invitation = f"/invitations/{sharing.invite_deputy(owner, club)}/"
    reply = new_phone().post(
        "/accounts/signup/", {"next": invitation, "username": "dee", "password1": PASSWORD}, follow=True
    )
    made = re.search(r"somewhere safe: ([\w-]+)", reply.text)[1]
    assert User.objects.get(username="dee").check_password(made)


def test_a_pupil_can_make_a_token_over_the_wifi(owner, bracket):
    open_registration(owner, bracket)
    phone = new_phone()
    fill_in_and_send(phone, f"/accounts/signup/?next=/join/{bracket.join_code}/", username="kim")
    assert "gl_" in phone.post("/account/", {"name": "Mine"}).text
    assert phone.get("/accounts/password/change/").status_code == 403


def test_a_reset_over_the_wifi_makes_the_password_and_one_at_the_laptop_does_not(outsider):
    password = fill_in_and_send(new_phone(), printed("reset_password", "outsider"))
    assert signs_in(new_phone(), "outsider", password)
    laptop = Client()
    assert signs_in(laptop, "outsider", password)
    chosen = "0000-1111-2222-abcd"
    laptop.post(
        "/accounts/password/change/", {"oldpassword": password, "password1": chosen, "password2": chosen}
    )
    assert (signs_in(Client(), "outsider", chosen), signs_in(new_phone(), "outsider", chosen)) == (
        True,
        False,
    )
