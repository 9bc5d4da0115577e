"""The names that the site makes up for competitions. Each is stored as a code and values, and worded for its reader."""

import datetime as dt
from collections.abc import Mapping

from django.conf import settings
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import override, pgettext

from league.core.words import date_in_words

MadeUpName = dict[str, str]


def tier(number: int) -> MadeUpName:
    return {"code": "tier", "number": str(number)}


def group(letter: str) -> MadeUpName:
    return {"code": "group", "letter": letter}


def league_from(day: dt.date) -> MadeUpName:
    return {"code": "league_from", "month": f"{day:%Y-%m}"}


def months(first: dt.date, last: dt.date) -> MadeUpName:
    return {"code": "months", "first": f"{first:%Y-%m}", "last": f"{last:%Y-%m}"}


def final_after(earlier: Mapping[str, str]) -> MadeUpName:
    return {**earlier, "is_final": "yes"}


def in_words(typed: str, made_up: Mapping[str, str]) -> str:
    """Return a competition's whole name. `typed` is its `name`, which a tier or a group has from its event."""
    name = _without_final(typed, made_up)
    return _("%(competition)s final") % {"competition": name} if "is_final" in made_up else name


def is_in_any_language(text: str, typed: str, made_up: Mapping[str, str]) -> bool:
    """Return whether a form has sent a name back unchanged. Its reader may have changed language in another tab."""
    for language in dict(settings.LANGUAGES):
        with override(language):
            if text == in_words(typed, made_up):
                return True
    return False


def _without_final(typed: str, made_up: Mapping[str, str]) -> str:
    match made_up:
        case {"code": "tier", "number": number}:
            return _("%(event)s, tier %(number)s") % {"event": typed, "number": number}
        case {"code": "group", "letter": letter}:
            return _("%(event)s, group %(letter)s") % {"event": typed, "letter": letter}
        case {"code": "league_from", "month": month}:
            return _("League from %(month)s") % {"month": _month(month, "MMMM y")}
        case {"code": "months", "first": first, "last": last}:
            return str(capfirst(_span(first, last)))
    return typed


def _span(first: str, last: str) -> str:
    end = _month(last, "MMMM y")
    if first == last:
        return end
    is_one_year = first[:4] == last[:4]
    start = _month(first, "MMMM" if is_one_year else "MMMM y")
    return pgettext("two months, as a season's name", "%(first)s to %(last)s") % {"first": start, "last": end}


def _month(year_and_month: str, pattern: str) -> str:
    return date_in_words(dt.date.fromisoformat(f"{year_and_month}-01"), pattern)
