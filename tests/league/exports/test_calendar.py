import datetime as dt
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from league.clubs.services import update_club
from league.competitions.nights.schedule import move_night, schedule_nights, weekly_dates


def feed_of(client, season):
    return Calendar.from_ical(client.get(f"/competitions/{season.pk}/nights.ics").content)


@pytest.mark.parametrize("zone", ["UTC", "Europe/London", "Australia/Lord_Howe"])
def test_a_feed_with_no_nights_is_named_and_has_a_component(client, owner, club, season, zone):
    update_club(owner, club, time_zone=zone)
    feed = feed_of(client, season)
    assert (feed["X-WR-CALNAME"], [each.name for each in feed.subcomponents]) == (
        "The Crown: Winter",
        ["VTIMEZONE"],
    )


@pytest.mark.parametrize(
    "zone", ["Europe/Dublin", "America/Santiago", "Australia/Lord_Howe", "Africa/Casablanca"]
)
def test_the_feeds_own_zone_gives_the_right_offsets(client, owner, club, season, zone):
    update_club(owner, club, time_zone=zone)
    schedule_nights(owner, season, weekly_dates(dt.date(2027, 1, 5), 52), dt.time(19, 30))
    feed = feed_of(client, season)
    as_written = feed.timezones[0].to_tz(lookup_tzid=False)
    for event, night in zip(feed.events, season.nights.all(), strict=True):
        start = event.start.replace(tzinfo=as_written) if "TZID" in event["DTSTART"].params else event.start
        assert start.timestamp() == dt.datetime.combine(night.date, night.time, ZoneInfo(zone)).timestamp()


def test_a_moved_night_has_a_higher_sequence_and_the_page_offers_to_subscribe(client, owner, season, night):
    before = feed_of(client, season).events[0]
    move_night(owner, night, time=dt.time(20))
    after = feed_of(client, season).events[0]
    assert (after["UID"], after["SEQUENCE"]) == (before["UID"], before["SEQUENCE"] + 1)
    assert (
        f'href="webcal://testserver/competitions/{season.pk}/nights.ics"'
        in client.get(season.get_absolute_url()).text
    )
