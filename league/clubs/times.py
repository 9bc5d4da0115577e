"""Wording a time so that someone who reads it in another time zone cannot mistake it."""

import datetime as dt
from collections import Counter
from functools import cache
from zoneinfo import ZoneInfo

from babel.core import get_global
from babel.dates import get_timezone_location
from django.utils.translation import get_language, pgettext, pgettext_lazy

from league.clubs.models import Club, time_zones
from league.clubs.names import sort_key
from league.core.languages import ENGLISH
from league.core.words import active_locale, date_in_words

# The other zones, such as UTC and US/Eastern, are not named after a city.
_REGIONS = {
    "Africa": pgettext_lazy("region of time zones", "Africa"),
    "America": pgettext_lazy("region of time zones", "America"),
    "Antarctica": pgettext_lazy("region of time zones", "Antarctica"),
    "Arctic": pgettext_lazy("region of time zones", "Arctic"),
    "Asia": pgettext_lazy("region of time zones", "Asia"),
    "Atlantic": pgettext_lazy("region of time zones", "Atlantic"),
    "Australia": pgettext_lazy("region of time zones", "Australia"),
    "Europe": pgettext_lazy("region of time zones", "Europe"),
    "Indian": pgettext_lazy("region of time zones", "Indian"),
    "Pacific": pgettext_lazy("region of time zones", "Pacific"),
}


def zone_in_words(club: Club, moment: dt.datetime) -> str:
    """Return words such as "London time (UTC+1)".

    Abbreviations are not used, since CST and IST each name several zones.
    """
    offset = _offset_in_words(moment.astimezone(club.zone))
    if club.time_zone.rpartition("/")[0] in ("", "Etc"):
        return offset
    city = _city(club.time_zone)
    if sort_key(city).startswith(tuple("aeiou")):
        zone = pgettext("time zone of a city that starts with a vowel", "%(city)s time (%(offset)s)")
    else:
        zone = pgettext("time zone", "%(city)s time (%(offset)s)")
    return zone % {"city": city, "offset": offset}


def time_in_words(club: Club, moment: dt.datetime) -> str:
    """Return words such as "19:30 London time (UTC+1)"."""
    time = date_in_words(moment.astimezone(club.zone).time(), "HH:mm")
    message = pgettext("a time and its zone", "%(time)s %(zone)s")
    return message % {"time": time, "zone": zone_in_words(club, moment)}


def zone_name(club: Club) -> str:
    """Return words such as "Europe/London"."""
    return _region_and_city(club.time_zone) or club.get_time_zone_display()


def zone_choices() -> list[tuple[str, str]]:
    """Return each time zone with its name in the active language, in the order of those names."""
    return time_zones() if _is_in_english() else _translated_choices(get_language())


@cache
def _translated_choices(language: str) -> list[tuple[str, str]]:
    names = {zone: _region_and_city(zone) or english for zone, english in time_zones()}
    uses = Counter(names.values())
    for zone, english in time_zones():
        # Babel gives an alias its target's city, so America/Montreal would be a second Toronto.
        if uses[names[zone]] > 1 and zone in get_global("zone_aliases"):
            names[zone] += f" ({english})"
    # A zone with no city keeps its English name, so those go last.
    return sorted(names.items(), key=lambda choice: (not _region_and_city(choice[0]), sort_key(choice[1])))


def _region_and_city(zone: str) -> str | None:
    region = _REGIONS.get(zone.partition("/")[0])
    return f"{region}/{_city(zone)}" if region else None


def _city(zone: str) -> str:
    if _is_in_english():
        return zone.rpartition("/")[-1].replace("_", " ")
    return get_timezone_location(ZoneInfo(zone), active_locale(), return_city=True)


def _is_in_english() -> bool:
    return get_language() in (None, ENGLISH)


def _offset_in_words(moment: dt.datetime) -> str:
    offset = f"{moment:%z}"
    sign, hours, minutes = offset[0], int(offset[1:3]), int(offset[3:5])
    if minutes:
        return f"UTC{sign}{hours}:{minutes}"
    return f"UTC{sign}{hours}" if hours else "UTC"
