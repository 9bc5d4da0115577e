"""Numbers, dates, ordinals and lists, as the active language writes them."""

import datetime as dt
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

from babel import Locale
from babel.dates import parse_pattern
from django.utils.formats import get_format
from django.utils.translation import get_language, npgettext, pgettext, pgettext_lazy

from games.messages import Wording
from league.core.languages import ENGLISH

# Translators: These are Unicode date patterns. Put any word of your own between apostrophes.
_DATE_PATTERNS = {
    "HH:mm": pgettext_lazy("date pattern", "HH:mm"),
    "MMMM": pgettext_lazy("date pattern", "MMMM"),
    "MMMM y": pgettext_lazy("date pattern", "MMMM y"),
    "d MMM": pgettext_lazy("date pattern", "d MMM"),
    "d MMM, HH:mm": pgettext_lazy("date pattern", "d MMM, HH:mm"),
    "d MMM y": pgettext_lazy("date pattern", "d MMM y"),
    "d MMMM": pgettext_lazy("date pattern", "d MMMM"),
    "d MMMM y": pgettext_lazy("date pattern", "d MMMM y"),
    "d MMMM y, HH:mm": pgettext_lazy("date pattern", "d MMMM y, HH:mm"),
    "EEE d MMM": pgettext_lazy("date pattern", "EEE d MMM"),
    "EEE d MMM y": pgettext_lazy("date pattern", "EEE d MMM y"),
    "EEEE d MMMM": pgettext_lazy("date pattern", "EEEE d MMMM"),
    "EEEE d MMMM y": pgettext_lazy("date pattern", "EEEE d MMMM y"),
    "EEEE d MMMM y, HH:mm": pgettext_lazy("date pattern", "EEEE d MMMM y, HH:mm"),
}
_DAY_OF_THE_MONTH = re.compile(r"\bd\b")
_BREAKING_SPACE = re.compile(r"\s+", re.ASCII)
_DOUBLED_STOP = re.compile(r"(?<!\.)\.\.(?!\.)")
# Spanish has another word for "and" before this sound.
_STARTS_WITH_AN_I_SOUND = re.compile(r"h?[ií](?![aeouáéóú])", re.IGNORECASE)


def active_locale() -> Locale:
    return _locale(get_language())


@cache
def _locale(language: str | None) -> Locale:
    # Babel's British English has "Sept" among its three-letter months.
    return Locale("en") if language in (None, ENGLISH) else Locale.parse(language, sep="-")


def date_in_words(value: dt.date | dt.time, pattern: str) -> str:
    """Write a date or a time. `pattern` is how English would write it, and must be one of those above."""
    own_pattern = str(_DATE_PATTERNS[pattern])
    if isinstance(value, dt.date) and value.day == 1:
        first = pgettext("the first day of a month, as a date has it", "1")
        own_pattern = _DAY_OF_THE_MONTH.sub(f"'{first}'", own_pattern)
    return parse_pattern(own_pattern).apply(value, active_locale())


def number(value: float | Decimal, digits: int | None = None) -> str:
    """Write a number with its thousands grouped, and with `digits` decimal places if that is given."""
    in_english = f"{value:,}" if digits is None else f"{value:,.{digits}f}"
    return in_english.translate(_separators(get_language()))


@cache
def _separators(language: str | None) -> dict[int, str]:
    return {ord(","): get_format("THOUSAND_SEPARATOR"), ord("."): get_format("DECIMAL_SEPARATOR")}


def figure(value: float) -> str:
    """Write a score to one decimal place, unless it is whole."""
    is_whole = round(value, 1) == round(value)
    return number(value, 0 if is_whole else 1)


def percent(share: float, digits: int = 1) -> str:
    return pgettext("percentage", "%(number)s%%") % {"number": number(100 * share, digits)}


def plural_count(value: float | Decimal) -> int:
    """Return a whole number that takes the same plural form as this one, which may be a fraction or negative."""
    size = abs(float(value))
    # Like 0, a fraction below 2 is plural in English and Spanish, and singular in French.
    return 0 if size < 2 and size != 1 else math.ceil(size)


def ordinal(place: int) -> str:
    return _ordinal(place, get_language())


# A score sheet has forty of these.
@lru_cache(maxsize=2000)
def _ordinal(place: int, language: str | None) -> str:
    forms = {
        "one": pgettext("ordinal of Unicode's kind “one”", "%(number)sst"),
        "two": pgettext("ordinal of Unicode's kind “two”", "%(number)snd"),
        "few": pgettext("ordinal of Unicode's kind “few”", "%(number)srd"),
    }
    usual = pgettext("ordinal of any other kind", "%(number)sth")
    return forms.get(active_locale().ordinal_form(place), usual) % {"number": place}


def listed(items: Iterable[object]) -> str:
    """Return words such as "Ada, Bao and Cleo"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    if _STARTS_WITH_AN_I_SOUND.match(words[-1]):
        pattern = pgettext("a list whose last word starts with an i sound", "%(others)s and %(last)s")
    else:
        pattern = pgettext("a list", "%(others)s and %(last)s")
    return pattern % {"others": ", ".join(words[:-1]), "last": words[-1]}


def alternatives(items: Iterable[object]) -> str:
    """Return words such as "Ada, Bao or Cleo"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return pgettext("a list", "%(others)s or %(last)s") % {"others": ", ".join(words[:-1]), "last": words[-1]}


def one_after_another(items: Sequence[str]) -> str:
    """Return words such as "wins, then head-to-head"."""
    words, *later = items
    for item in later:
        words = pgettext("a list", "%(earlier)s, then %(next)s") % {"earlier": words, "next": item}
    return words


def on_one_line(text: str) -> str:
    """Close up all white space but the no-break spaces that French and large numbers have."""
    return _BREAKING_SPACE.sub(" ", text).strip(" ")


def with_single_stops(text: str) -> str:
    """Drop the second full stop from a sentence that ends in a name such as "Bao L."."""
    return _DOUBLED_STOP.sub(".", text)


def translate(wording: Wording, values: Mapping[str, Any]) -> str:
    """Put a `Message` into the active language. Its code is its context in the catalogues."""
    if wording.plural:
        text = npgettext(wording.code, wording.english, wording.plural, plural_count(values["count"]))
    else:
        text = pgettext(wording.code, wording.english)
    return text % {
        name: number(value) if type(value) in (int, float) else value for name, value in values.items()
    }
