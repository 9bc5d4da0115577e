import datetime as dt

from django.urls import reverse
from icalendar import Calendar

from tests.support.api import call


def test_weekly_nights_keep_their_time_across_a_clock_change(api, client, season):
    weekly = {"competition": season.pk, "date": "2027-03-16", "time": "19:30", "weeks": 4}
    made = call(
        api, "post", "nights/weekly/", 201, skip=["2027-03-23"], move={"2027-04-06": "2027-04-07"}, **weekly
    )
    assert [night["date"] for night in made] == ["2027-03-16", "2027-03-30", "2027-04-07"]
    assert "already a night" in call(api, "post", "nights/weekly/", 400, **weekly)["detail"]

    feed = Calendar.from_ical(client.get(reverse("calendar", args=[season.pk])).content)
    starts = [event.start for event in feed.walk("VEVENT")]
    assert [f"{start:%H:%M}" for start in starts] == ["19:30"] * 3
    assert [start.astimezone(dt.UTC).hour for start in starts] == [19, 18, 18]
    assert len(feed.walk("VTIMEZONE")) == 1
    assert client.get(season.get_absolute_url()).text.count("19:30") == 3


def test_the_page_skips_and_moves_dates(client, owner, season):
    client.force_login(owner)
    url = client.post(
        reverse("new_night", args=[season.pk]), {"date": "2027-01-05", "time": "19:30", "weeks": 3}
    ).url
    assert 'value="2027-01-19"' in client.get(url).text
    client.post(
        url,
        {"on_1": "on", "date_1": "2027-01-05", "date_2": "2027-01-12", "on_3": "on", "date_3": "2027-01-20"},
    )
    assert [night.date.day for night in season.nights.all()] == [5, 20]
