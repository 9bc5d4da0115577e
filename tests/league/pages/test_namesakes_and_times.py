"""Organisers can tell namesakes apart, and a reader in another time zone cannot mistake a time."""

import datetime as dt

import pytest
from django.urls import reverse

from league.clubs.models import Club, Player
from league.clubs.services import add_players
from league.clubs.times import time_in_words
from league.competitions.nights import drafts, publishing
from league.competitions.nights.schedule import schedule_night
from league.competitions.setup.creating import create_competition
from tests.support.pages import words_on


@pytest.fixture
def jons_table(owner, club, season):
    Club.objects.update(visibility="listed")
    people = add_players(owner, club, ["Jon Smith", "Ada Lovell"]) + add_players(owner, club, ["Jon Smythe"])
    night = schedule_night(owner, season, club.today(), dt.time(19, 30))
    drafts.set_draft(owner, night, [[player.pk for player in people]], [])
    return publishing.publish(owner, night).tables.get()


def shared_pages(table):
    return [each.get_absolute_url() for each in (table, table.sitting.night, table.competition)]


def test_only_an_organiser_is_told_who_is_who(client, owner, jons_table):
    for address in shared_pages(jons_table):
        page = client.get(address).text
        assert "Jon S. (2)" in page and "Smythe" not in page
    client.force_login(owner)
    forms = [reverse(name, args=[jons_table.pk]) for name in ("write_totals", "write_sheet")]
    for address in shared_pages(jons_table) + forms:
        words = words_on(client.get(address))
        assert "Jon S. is Jon Smith Jon S. (2) is Jon Smythe" in words
        assert "Lovell" not in words


def test_forms_that_choose_a_person_give_the_full_name_and_the_number(client, owner, jons_table):
    client.force_login(owner)
    for name, subject in [
        ("table_people", jons_table),
        ("withdrawals", jons_table.competition),
        ("attendance", jons_table.sitting.night),
        ("players", jons_table.club),
    ]:
        words = words_on(client.get(reverse(name, args=[subject.pk])))
        assert "Jon Smith" in words and "Jon Smythe (2)" in words


def test_the_big_screen_and_printed_sheets_keep_to_public_names(client, owner, jons_table):
    client.force_login(owner)
    for address in (
        reverse("projector", args=[jons_table.sitting.night_id]),
        reverse("table_sheet", args=[jons_table.pk]),
    ):
        page = client.get(address, follow=True).text
        assert "Jon S. (2)" in page and "Smythe" not in page


@pytest.mark.parametrize(
    ("player", "expected"),
    [
        (Player(name="Jon Smith", public_name="Jon S."), "Jon Smith"),
        (Player(name="Jon Smith", public_name="Jon Smith (2)"), "Jon Smith (2)"),
        (Player(name="Jon (2)", public_name="Jon (2)"), "Jon (2)"),
        (Player(name="Jon Smith", alias="JJ", public_name="JJ"), "Jon Smith (JJ)"),
    ],
)
def test_an_organisers_name_for_a_player(player, expected):
    assert player.name_for_organisers == expected


@pytest.mark.parametrize(
    ("zone", "month", "expected"),
    [
        ("Europe/London", 1, "18:00 London time (UTC)"),
        ("Europe/London", 7, "19:00 London time (UTC+1)"),
        ("Asia/Kolkata", 7, "23:30 Kolkata time (UTC+5:30)"),
        ("America/Argentina/Buenos_Aires", 7, "15:00 Buenos Aires time (UTC-3)"),
        ("Etc/GMT+5", 7, "13:00 UTC-5"),
        ("UTC", 7, "18:00 UTC"),
    ],
)
def test_a_time_names_its_place_and_that_days_offset(zone, month, expected):
    assert time_in_words(Club(time_zone=zone), dt.datetime(2099, month, 1, 18, tzinfo=dt.UTC)) == expected


def test_every_page_with_a_time_to_come_names_its_zone(client, owner, club, season):
    Club.objects.update(time_zone="Asia/Shanghai")
    club.refresh_from_db()
    night = schedule_night(owner, season, dt.date(2060, 7, 1), dt.time(19, 30))
    starts = dt.datetime(2060, 7, 1, 11, 30, tzinfo=dt.UTC)
    cup = create_competition(owner, club, name="Cup", format="knockout", starts_at=starts)
    client.force_login(owner)
    for subject in (club, season, night, cup):
        assert "19:30 Shanghai time (UTC+8)" in words_on(client.get(subject.get_absolute_url()))
    assert "time zone, Asia/Shanghai." in words_on(client.get(reverse("edit_night", args=[night.pk])))
