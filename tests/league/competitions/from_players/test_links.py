"""A player's own link: answering about a night, and opening an online table."""

import datetime as dt
import logging

import pytest
from rest_framework.test import APIClient

from league.clubs.services import update_club, update_player
from league.competitions.nights import drafts, publishing
from league.competitions.nights.schedule import move_night, schedule_night
from league.competitions.setup.tiers import open_tiers
from league.competitions.standings.tiers import tiers_of
from league.hosting.logs import Formatter
from league.identities.erasing import erase_player
from league.identities.merging import merge_players
from league.online.organising import put_online
from tests.support.api import call
from tests.support.pages import words_on


@pytest.fixture
def later(owner, club, season, players):
    return schedule_night(owner, season, club.today() + dt.timedelta(days=7), dt.time(19))


def say(client, night, is_coming, status=200):
    return call(client, "post", f"me/nights/{night.pk}/answer/", status, is_coming=is_coming)


def test_an_answer_is_shown_to_the_organiser_and_is_not_attendance(me, api, client, owner, players, later):
    say(me("Ada"), later, False)
    assert [night["is_coming"] for night in say(me("Ada"), later, True)["nights"]] == [True]
    client.post(f"{me('Bao').page}nights/{later.pk}/", {"is_coming": "false"})
    assert call(api, "get", f"nights/{later.pk}/answers/") == {
        "coming": [players[0].pk],
        "not_coming": [players[1].pk],
    }
    assert "said" not in words_on(client.get(later.get_absolute_url()))
    client.force_login(owner)
    page = client.get(f"/nights/{later.pk}/attendance/")
    assert "Ada said yes Bao said no Carys Dev" in words_on(page)
    assert (" checked" in page.text, later.attendance.count()) == (False, 0)


def test_answers_go_when_the_night_moves_to_another_day(me, owner, later):
    say(me("Ada"), later, True)
    move_night(owner, later, time=dt.time(18))
    assert later.answers.count() == 1
    move_night(owner, later, date=later.date + dt.timedelta(days=1))
    assert later.answers.count() == 0


def test_of_tiers_a_player_has_their_own_tiers_night(me, api, owner, club, players):
    top, lower = tiers_of(open_tiers(owner, club, name="Winter", tiers=2))
    night = schedule_night(owner, top, club.today(), dt.time(19))
    [own] = call(me("Keiko"), "get", "me/")["nights"]
    assert own["competition"] == lower.pk
    say(me("Keiko"), night, True, 404)
    say(me("Keiko"), lower.nights.get(), True)
    assert call(api, "get", f"nights/{night.pk}/answers/")["coming"] == [players[-1].pk]


def test_the_club_can_turn_answering_off(me, owner, club, later, client):
    update_club(owner, club, players_can_answer=False)
    say(me("Ada"), later, True, 403)
    assert "Coming" not in words_on(client.get(me("Ada").page))


def test_the_link_opens_an_online_table_until_it_is_replaced(me, api, owner, club, players, tonight):
    drafts.set_draft(owner, tonight, [[player.pk for player in players[:2]]])
    put_online(owner, publishing.publish(owner, tonight).tables.get())
    [fixture] = call(me("Bao"), "get", "me/")["fixtures"]
    seat = APIClient(headers={"Authorization": f"Bearer {fixture['play_key']}"})
    assert call(seat, "get", "play/")["seat"] == 2
    update_club(owner, club, players_can_open_tables=False)
    assert call(me("Bao"), "get", "me/")["fixtures"][0]["play_key"] is None
    call(api, "post", f"players/{players[1].pk}/link/")
    call(me("Bao"), "get", "me/", 401)
    call(seat, "get", "play/", 401)


def test_a_link_is_no_token_and_shows_no_full_name(me, owner, club, players, later, client):
    ada = me("Ada")
    update_player(owner, players[0], name="Ada Okafor")
    update_club(owner, club, visibility="private")
    call(ada, "get", f"clubs/{club.pk}/", 401)
    page = client.get(ada.page)
    assert "Ada O." in page.text and "Okafor" not in page.text and "no-store" in page["Cache-Control"]
    assert client.get(club.get_absolute_url()).status_code == 404


def test_a_link_stops_for_a_former_or_erased_player_and_follows_a_merge(me, owner, players, later, client):
    for name in ("Ada", "Bao", "Carys"):
        say(me(name), later, True)
    update_player(owner, players[0], is_active=False)
    erase_player(owner, players[1])
    merge_players(owner, players[3], players[2])
    assert [client.get(me(name).page).status_code for name in ("Ada", "Bao")] == [404, 404]
    mine = call(me("Carys"), "get", "me/")
    assert (mine["name"], mine["nights"][0]["is_coming"], players[1].answers.count()) == ("Dev", True, 0)


@pytest.mark.parametrize("path", ["/my/player-s3cret/tables/4/", "/sign-up/signup-s3cret/"])
def test_the_keys_stay_out_of_the_logs(path):
    assert "s3cret" not in Formatter().format(logging.makeLogRecord({"msg": f"GET {path} 200"}))
