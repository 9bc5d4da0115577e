"""A season's nights as a calendar feed."""

import datetime as dt

from django.utils import timezone, translation
from django.utils.translation import pgettext
from icalendar import Calendar, Event, Timezone

from games.seeds import derive
from league.competitions.models import Competition

_LENGTH = dt.timedelta(hours=3)


def feed(season: Competition, *, with_venue: bool = False) -> bytes:
    calendar = Calendar()
    zone = season.club.zone
    name = _printable(_name_of(season))
    calendar.add("prodid", "-//Garbage League//EN")
    calendar.add("version", "2.0")
    calendar.add("name", name)
    # Apple, Google and Outlook read only this older property.
    calendar.add("x-wr-calname", name)
    # An imported night has no time of day.
    nights = list(season.nights.filter(is_imported=False))
    # The zone is given even with no nights, since a calendar must have at least one component.
    dates = [night.date for night in nights] or [season.club.today()]
    year = dt.timedelta(days=366)
    spelled_out = Timezone.from_tzinfo(zone, zone.key, dates[0] - year, dates[-1] + year)
    calendar.add_component(spelled_out)
    zone_as_read = spelled_out.to_tz(lookup_tzid=False)
    for night in nights:
        # On the club's wall clock, with the zone spelled out, so that a clock change moves nothing.
        start = dt.datetime.combine(night.date, night.time, zone)
        if start.replace(tzinfo=zone_as_read).utcoffset() != start.utcoffset():
            # icalendar overlooks a clock change that lasts only weeks, as Morocco's does.
            start = start.astimezone(dt.UTC)
        event = Event()
        event.add("uid", f"{derive(season.seed, 'night', night.pk)[:32]}@garbage-league")
        event.add("dtstamp", timezone.now())
        event.add("sequence", night.times_moved + season.club.times_moved)
        event.add("dtstart", start)
        event.add("dtend", start + _LENGTH)
        event.add("summary", name)
        if with_venue and season.club.venue:
            event.add("location", _printable(season.club.venue))
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _name_of(season: Competition) -> str:
    with translation.override(season.club.language):
        return pgettext("a calendar's name", "%(club)s: %(season)s") % {"club": season.club, "season": season}


def _printable(text: str) -> str:
    """A calendar's text has no way to hold control characters."""
    return "".join(filter(str.isprintable, text.replace("\N{NO-BREAK SPACE}", " ")))
