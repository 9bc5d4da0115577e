import datetime as dt

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from league.clubs.services import update_club
from league.competitions.models import Night, Sitting
from league.competitions.nights import drafts, publishing
from league.competitions.nights.closing import close_night, reopen_night
from league.competitions.scoring import links
from league.competitions.scoring.endings import leave_for_later
from league.keys.tables import key_of
from tests.support.api import call
from tests.support.pages import crawl
from tests.support.tables import playing, score, seats, table_of


def holding(key):
    return APIClient(headers={"Authorization": f"Bearer {key}"})


@pytest.fixture
def card(api, club, tonight):
    """The code on the card of table 1."""
    return call(api, "post", f"clubs/{club.pk}/cards/", count=3)[0]["url"].partition("#")[2]


def games(card):
    return call(holding(card), "get", "pad/card/")["games"]


def send_round(key, status=200):
    return call(holding(key), "post", "pad/rounds/", status, deal=1, cleared=[1])


def end_all(owner, season):
    for table in playing(season):
        score(owner, table, [2], stop=True)


def scan(client, code):
    return client.post("/pad/follow/", headers={"Authorization": f"Bearer {code}"})


def test_a_card_opens_whichever_game_is_at_its_table(owner, season, night, card):
    opened = []
    for _ in range(2):
        table = publishing.publish(owner, night).tables.get(number=1)
        [game] = games(card)
        send_round(game["key"])
        assert (game["names"], table.rounds.count()) == (seats(table), 1)
        opened.append(game["title"])
        end_all(owner, season)
    assert opened == ["Game 1", "Game 2"]


def test_making_more_cards_keeps_those_that_are_printed(api, club, card):
    cards = call(api, "post", f"clubs/{club.pk}/cards/", count=5)
    assert [each["number"] for each in cards] == [1, 2, 3, 4, 5]
    assert cards[0]["url"].endswith(card)


def test_a_card_does_not_open_a_draft(owner, night, card):
    drafts.draw_draft(owner, night)
    assert games(card) == []


def test_a_card_scores_nothing_once_the_night_is_closed(owner, night, sitting, card):
    [game] = games(card)
    close_night(owner, night, {table.pk: "score" for table in sitting.tables.all()})
    assert games(card) == []
    send_round(game["key"], 401)


def test_a_card_scores_nothing_at_a_night_that_was_left_open_last_week(night, sitting, card):
    [game] = games(card)
    Night.objects.update(date=night.club.today() - dt.timedelta(days=7))
    Sitting.objects.update(seated_at=timezone.now() - dt.timedelta(days=7))
    assert games(card) == []
    assert "under way" in send_round(game["key"], 401)["detail"]


def test_a_card_does_not_open_a_night_that_is_seated_in_advance(client, club, sitting, card):
    Night.objects.update(date=club.today() + dt.timedelta(days=3))
    assert games(card) == []
    assert "Next night" in client.get(club.get_absolute_url()).text


def test_reopening_a_night_lets_a_cards_waiting_rounds_in_next_day(owner, club, night, sitting, card):
    [game] = games(card)
    close_night(owner, night, {table.pk: "later" for table in sitting.tables.all()})
    Night.objects.update(date=club.today() - dt.timedelta(days=1))
    Sitting.objects.update(seated_at=timezone.now() - dt.timedelta(days=1))
    reopen_night(owner, night)
    send_round(game["key"])


def test_the_sheet_of_a_closed_night_lets_nobody_follow(client, owner, night, sitting, table):
    close_night(owner, night, {each.pk: "score" for each in sitting.tables.all()})
    assert scan(client, key_of(table)).status_code == 403


def test_a_calendar_is_never_subscribed_with_a_key_that_a_revocation_replaces(
    client, owner, club, season, card
):
    update_club(owner, club, visibility="unlisted")
    scan(client, card)
    page = client.get(season.get_absolute_url()).text
    assert "Download these dates" in page and "webcal" not in page


def test_a_card_scores_no_other_table_and_no_bracket(sitting, duel, card):
    for table in (sitting.tables.get(number=2), duel()):
        send_round(f"{table.pk}-{card}", 401)


def test_a_round_that_waited_on_a_phone_goes_to_its_own_game(owner, night, sitting, table, card):
    [first] = games(card)
    for each in sitting.tables.all():
        leave_for_later(owner, each)
    later = publishing.publish(owner, night).tables.get(number=1)
    send_round(first["key"])
    assert (table.rounds.count(), later.rounds.count()) == (1, 0)


def test_revoking_a_card_ends_its_scoring_and_its_following(client, owner, club, table, card):
    update_club(owner, club, visibility="unlisted")
    [game] = games(card)
    scan(client, card)
    assert client.get(club.get_absolute_url()).status_code == 200
    links.revoke_card(owner, club, 1)
    call(holding(card), "get", "pad/card/", 401)
    send_round(game["key"], 401)
    assert scan(client, card).status_code == 403
    assert client.get(club.get_absolute_url()).status_code == 404
    send_round(key_of(table))


@pytest.mark.slow
def test_a_phone_that_follows_by_a_card_is_never_shown_the_lasting_link(client, owner, club, table, card):
    update_club(owner, club, visibility="unlisted")
    scan(client, card)
    pages = crawl(client, club.get_absolute_url())
    assert {page.status_code for page in pages.values()} == {200}
    assert not any(club.share_key.encode() in page.getvalue() for page in pages.values())


@pytest.mark.parametrize(("visibility", "status"), [("listed", 200), ("unlisted", 200), ("private", 404)])
def test_a_code_lets_a_phone_follow_any_club_but_a_private_one(
    client, owner, club, season, table, visibility, status
):
    update_club(owner, club, visibility=visibility)
    scan(client, key_of(table))
    assert client.get(season.get_absolute_url()).status_code == status
    offered = call(holding(key_of(table)), "get", "pad/table/")["links"]
    assert {client.get(path).status_code for path in offered.values() if path} == {200}


def test_the_pad_names_the_winner_and_then_each_players_next_table(owner, season, night, table):
    pad = holding(key_of(table))
    end_all(owner, season)
    before = call(pad, "get", "pad/table/")
    assert (before["winners"], {each["next_table"] for each in before["people"]}) == ([2], {None})
    publishing.publish(owner, night)
    after = call(pad, "get", "pad/table/")
    assert after["revision"] != before["revision"]
    assert {each["name"]: each["next_table"] for each in after["people"]} == {
        name: f"table {table_of(season, name).number}" for name in seats(table)
    }
