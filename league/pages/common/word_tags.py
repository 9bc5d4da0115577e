"""Filters and tags that write numbers, dates and lists in the page's language."""

import datetime as dt
from collections.abc import Sequence

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language, ngettext

from games.presets import preset_name
from league.core import words
from league.core.languages import ENGLISH

register = template.Library()

register.filter("score", words.figure)
register.filter(preset_name)
register.filter(words.percent)
register.filter(words.plural_count)
register.filter(words.alternatives)
register.filter(words.with_single_stops, is_safe=True)


@register.filter(expects_localtime=True)
def date_in_words(value: dt.date | dt.time | None, pattern: str) -> str:
    return words.date_in_words(value, pattern) if value else ""


@register.filter
def ordinal(place: int | None) -> str:
    return words.ordinal(place) if place else ""


@register.filter
def listed(names: Sequence[object], most: int = 12) -> str:
    """Return words such as "Ada, Bao and Cleo". Any past the most are only counted."""
    shown = list(names)
    if len(shown) > most:
        count = len(shown) - most + 1
        shown[most - 1 :] = [ngettext("%(count)s other", "%(count)s others", count) % {"count": count}]
    return words.listed(shown)


@register.simple_tag
def site_languages() -> list[tuple[str, str]]:
    """Return each code with the language's own name. Django's tag for this would translate "English"."""
    return list(settings.LANGUAGES)


def catalogue_address(language: str) -> str:
    return f"{reverse('script_catalogue', args=[language])}?{settings.STATIC_HASH}"


@register.simple_tag
def script_catalogue(language: str = "") -> str:
    """Load the scripts' messages in a language, which is usually the page's. It must come before any module."""
    language = language or get_language()
    return (
        ""
        if language == ENGLISH
        else format_html('<script defer src="{}"></script>', catalogue_address(language))
    )
