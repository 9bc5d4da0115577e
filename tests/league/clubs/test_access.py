"""Deputies, links, tokens and the audit trail."""

import datetime as dt
import html
import re

import pytest
from django.test import Client

from league.clubs import sharing
from league.clubs.services import update_player
from league.clubs.sharing import accept_invitation, invite_deputy
from league.competitions.nights.schedule import cancel_night, move_night, schedule_night
from league.competitions.scoring.typed_results import write_sheet
from league.competitions.setup.settings import update_competition
from league.keys.tables import key_of
from tests.support.tables import score, seats


@pytest.fixture
def deputy(owner, outsider, club):
    accept_invitation(outsider, invite_deputy(owner, club))
    return club.organisers.get(user=outsider)


def test_an_organiser_scores_as_themselves_and_only_while_they_are_one(owner, club, table, deputy):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(deputy.user)
    page = browser.get(table.get_absolute_url()).text
    assert key_of(table) not in page
    key = re.search('data-key="(.*?)"', page)[1]

    def send(client, deal, token):
        headers = {"Authorization": f"Bearer {key}", "X-CSRFToken": token}
        body = {"deal": deal, "cleared": [1]}
        return client.post("/api/v1/pad/rounds/", body, "application/json", headers=headers).status_code

    token = browser.cookies["csrftoken"].value
    assert [send(Client(), 1, token), send(browser, 1, ""), send(browser, 1, token)] == [401, 403, 200]
    assert club.audit_entries.last().actor == deputy.user
    sharing.remove_deputy(owner, deputy)
    assert (send(browser, 2, token), table.rounds.count()) == (401, 1)


@pytest.mark.parametrize(("answer", "status"), [({"replace_codes": "on"}, 401), ({}, 200)])
def test_removing_a_deputy_offers_to_replace_the_codes(client, owner, table, deputy, answer, status):
    client.force_login(owner)
    assert "to be scanned again: 3" in client.get(f"/deputies/{deputy.pk}/remove/").text
    client.post(f"/deputies/{deputy.pk}/remove/", answer)
    assert (
        client.get("/api/v1/pad/table/", headers={"Authorization": f"Bearer {key_of(table)}"}).status_code
        == status
    )


def test_the_members_link_still_works_once_a_club_is_listed(client, club):
    assert client.get(f"/follow/{club.share_key}/").url == club.get_absolute_url()


def test_reloading_makes_no_second_token(client, owner):
    client.force_login(owner)
    pages = [client.post("/account/", {"name": "script"}).text for _ in range(2)]
    assert ("already have a token" in pages[1], owner.api_tokens.count()) == (True, 1)


@pytest.mark.parametrize("has_mail", [False, True])
def test_the_email_page_says_only_what_happened(client, owner, settings, has_mail):
    settings.HAS_MAIL = has_mail
    client.force_login(owner)
    page = client.post("/accounts/email/", {"email": "pat@example.org", "action_add": ""}, follow=True).text
    assert ["Confirmation email sent" in page, "action_send" in page] == [has_mail, has_mail]


def test_the_audit_trail_says_which_and_how(client, owner, club, season, night, table, players):
    first, second = seats(table)[:2]
    score(owner, table, [1], [2])
    write_sheet(owner, table, [[2, 1], [2]], reason="Misread")
    move_night(owner, night, date=dt.date(2027, 1, 4), time=night.time)
    cancel_night(owner, schedule_night(owner, season, dt.date(2027, 2, 2), night.time))
    update_player(owner, players[0], name="Ada", email="kin@example.org", is_active=False)
    update_competition(owner, season, best_nights=3, options={"jokers": True})
    client.force_login(owner)
    page = html.unescape(client.get(f"/clubs/{club.pk}/audit/").text)
    for words in (
        f"Deal 1 was {first}; now {second}, then {first}",
        "Date: from Tuesday 5 January 2027 to Monday 4 January 2027",
        "It was to be on Tuesday 2 February 2027",
        "Email: changed",
        "They no longer play here",
        "Best nights: from none to 3",
        "Jokers are extra wilds: from no to yes",
    ):
        assert words in page
    assert ("Name: changed" in page, "Time:" in page) == (False, False)
    stored = str(list(club.audit_entries.values("details")))
    assert [name for name in (first, second, "Ada", "kin@") if name in stored] == []
