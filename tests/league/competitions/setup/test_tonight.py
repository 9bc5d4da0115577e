import datetime as dt

import pytest
from django.urls import reverse

from league.competitions.models import Night
from league.competitions.nights import drafts, publishing
from league.competitions.nights.attendance import set_attendance
from league.competitions.nights.closing import close_night
from league.competitions.nights.schedule import schedule_night
from league.competitions.setup.tonight import start_tonight
from league.core.errors import RefusedError


def test_a_new_club_gets_a_season_and_a_night_and_a_second_tap_adds_neither(owner, club):
    night = start_tonight(owner, club, "kids")
    assert (night.date, night.competition.preset) == (club.today(), "kids")
    assert start_tonight(owner, club, "classic") == night
    assert (club.competitions.count(), Night.objects.count()) == (1, 1)


def test_todays_scheduled_night_is_the_one_that_starts(owner, club, season):
    schedule_night(owner, season, club.today() + dt.timedelta(weeks=1), dt.time(19, 30))
    today = schedule_night(owner, season, club.today(), dt.time(19, 30))
    assert start_tonight(owner, club) == today


def test_a_closed_night_is_not_started_again(owner, club):
    close_night(owner, start_tonight(owner, club), {})
    with pytest.raises(RefusedError, match="has been closed"):
        start_tonight(owner, club)


def test_the_button_goes_to_the_step_that_the_night_has_reached(client, owner, club, players):
    client.force_login(owner)

    def tap():
        return client.post(reverse("start_tonight", args=[club.pk])).url

    assert tap().endswith("/attendance/")
    night = Night.objects.get()
    set_attendance(owner, night, [player.pk for player in players])
    drafts.draw_draft(owner, night)
    assert tap().endswith("/draft/")
    publishing.publish(owner, night)
    assert tap() == night.get_absolute_url()
