"""Signing up with a link."""

import pytest
from rest_framework.test import APIClient

from league.clubs.services import add_players, update_player
from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.from_players import sign_ups
from league.competitions.models import Entry, SignUp
from league.competitions.setup.creating import create_competition
from league.competitions.setup.withdrawals import drop_out
from league.identities.erasing import erase_player
from tests.support.api import call
from tests.support.moving import copy_of, what_visitors_read
from tests.support.pages import words_on


@pytest.fixture
def cup(owner, club):
    return create_competition(owner, club, name="Cup", format="knockout", table_size=2)


@pytest.fixture
def link(owner, club, cup):
    return sign_ups.open_sign_ups(owner, club, cup, limit=2)


def ask(link, name, status=202, **more):
    first_name, _, family_name = name.partition(" ")
    stranger = APIClient(headers={"Authorization": f"Bearer {link.key}"})
    return call(stranger, "post", "sign-up/", status, first_name=first_name, family_name=family_name, **more)


def waiting(api, link):
    return call(api, "get", f"sign-up-links/{link.pk}/requests/")["results"]


def accept(api, link, request, status=200, **answers):
    return call(api, "post", f"sign-up-links/{link.pk}/accept/", status, request=request["id"], **answers)


def entered(cup):
    return [entry.name for entry in cup.entries.all()]


def test_nothing_is_public_until_it_is_accepted_and_then_the_request_keeps_no_name(
    api, api_as, club, cup, link
):
    ask(link, "Ivy Quill", email="mum@example.org")
    assert "Ivy" not in str([what_visitors_read(club), call(api_as(None), "get", "players/")])
    [request] = waiting(api, link)
    accept(api, link, request)
    accept(api, link, request, 409)
    assert (entered(cup), club.players.get().email) == (["Ivy Q."], "mum@example.org")
    assert list(SignUp.objects.values_list("first_name", "family_name", "email")) == [("", "", "")]


def test_past_the_limit_there_is_a_waiting_list_that_moves_up(api, owner, cup, link):
    names = ["Ivy Quill", "Oscar Marsh", "Zed Thorn", "Zed Thorn", "ivy  quill"]
    assert [ask(link, name)["is_on_waiting_list"] for name in names] == [False, False, True, True, False]
    assert [each["has_a_place"] for each in waiting(api, link)] == [True, True, False]
    assert sign_ups.accept_all(owner, link, [each["id"] for each in waiting(api, link)]) == 2
    [last] = waiting(api, link)
    assert accept(api, link, last, 409)["field"] == "over_limit"
    call(api, "delete", f"entries/{cup.entries.first().pk}/", 204)
    accept(api, link, last)
    assert entered(cup) == ["Oscar M.", "Zed T."]


def test_someone_on_the_roster_is_caught_and_a_stranger_is_not_told(api, owner, club, cup, link):
    ivy, zoe = add_players(owner, club, ["Ivy Quill", "Zoë Hart"])
    update_player(owner, zoe, is_active=False)
    sign_ups.update_link(owner, link, limit=None)
    assert (
        ask(link, "Ivy Quill", email="stranger@example.org")
        == ask(link, "Zoe Hart")
        == ask(link, "New Comer")
    )
    known, alike, _ = waiting(api, link)
    assert [known["likeness"], alike["likeness"]] == ["already_here", "lookalike"]
    assert accept(api, link, known)["player"] == ivy.pk
    assert accept(api, link, alike, 409)["field"] == "player"
    accept(api, link, alike, player=zoe.pk)
    assert (entered(cup), list(club.roster.values_list("email", flat=True))) == (
        ["Ivy Q.", "Zoë H."],
        ["", ""],
    )


def test_a_second_child_of_one_name_can_be_accepted_as_somebody_new(api, owner, club, link):
    add_players(owner, club, ["Ivy Quill"])
    ask(link, "Ivy Quill")
    accept(api, link, waiting(api, link)[0], player="new")
    assert [str(player) for player in club.players.all()] == ["Ivy Q.", "Ivy Q. (2)"]


def test_it_closes_by_hand_at_the_start_and_when_it_is_replaced(api, owner, cup, link, client):
    for name in ("Ivy Quill", "Oscar Marsh"):
        ask(link, name)
        accept(api, link, waiting(api, link)[0])
    call(api, "patch", f"sign-up-links/{link.pk}/", is_open=False)
    assert "closed" in ask(link, "Zed Thorn", 400)["detail"]
    call(api, "patch", f"sign-up-links/{link.pk}/", is_open=True)
    start_bracket(owner, cup)
    assert "Signing up has closed" in words_on(client.get(link.get_absolute_url()))
    call(api, "post", f"sign-up-links/{link.pk}/replace/")
    ask(link, "Zed Thorn", 401)


def test_a_clubs_link_adds_to_the_roster_and_a_seasons_to_the_season(api, owner, club, season):
    for competition, name in [(None, "Ivy Quill"), (season.pk, "Oscar Marsh")]:
        made = call(api, "post", "sign-up-links/", 201, club=club.pk, competition=competition)
        link = club.sign_up_links.get(pk=made["id"])
        ask(link, name)
        accept(api, link, waiting(api, link)[0])
    assert (club.players.count(), entered(season)) == (2, ["Oscar M."])


@pytest.mark.parametrize("name", ["123", "A\x07da Bell", f"{'x' * 70} {'y' * 70}"])
def test_what_cannot_be_a_name_is_refused(link, name):
    ask(link, name, 400)


def test_the_rate_is_limited(link, client, monkeypatch):
    monkeypatch.setattr("league.clubs.rate_limits.time.time", lambda: 60.0)
    replies = [client.post(link.get_absolute_url(), {"first_name": f"Bot{number}"}) for number in range(41)]
    assert ([reply.status_code for reply in replies[-2:]], SignUp.objects.count()) == ([302, 429], 40)


def test_requests_move_with_the_club_and_an_erasure_reaches_them(owner, club, link):
    [ivy] = add_players(owner, club, ["Ivy Quill"])
    for name in ("Ivy Quill", "Oscar Marsh"):
        ask(link, name)
    erase_player(owner, ivy)
    moved = copy_of(club, owner).sign_up_links.get()
    assert (moved.key != link.key, [each.first_name for each in moved.sign_ups.all()]) == (True, ["Oscar"])


def test_accepting_someone_who_has_withdrawn_says_so(api, owner, club, players):
    swiss = create_competition(owner, club, name="Swiss", format="swiss", table_size=2)
    ada = enter_players(owner, swiss, players[:6])[0]
    start_bracket(owner, swiss)
    drop_out(owner, Entry.objects.get(pk=ada.pk))
    link = sign_ups.open_sign_ups(owner, club, swiss)
    ask(link, "Ada")
    assert "has withdrawn" in accept(api, link, waiting(api, link)[0], 400)["detail"]
