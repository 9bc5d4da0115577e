"""Wording a time so that someone who reads it in another time zone cannot mistake it."""

import datetime as dt

from league.clubs.models import Club


def zone_in_words(club: Club, moment: dt.datetime) -> str:
    """Return words such as "London time (UTC+1)".

    Abbreviations are not used, since CST and IST each name several zones.
    """
    offset = _offset_in_words(moment.astimezone(club.zone))
    region, _, place = club.time_zone.rpartition("/")
    if region in ("", "Etc"):
        return offset
    return f"{place.replace('_', ' ')} time ({offset})"


def time_in_words(club: Club, moment: dt.datetime) -> str:
    """Return words such as "19:30 London time (UTC+1)"."""
    return f"{moment.astimezone(club.zone):%H:%M} {zone_in_words(club, moment)}"


def _offset_in_words(moment: dt.datetime) -> str:
    offset = f"{moment:%z}"
    sign, hours, minutes = offset[0], int(offset[1:3]), int(offset[3:5])
    if minutes:
        return f"UTC{sign}{hours}:{minutes}"
    return f"UTC{sign}{hours}" if hours else "UTC"
