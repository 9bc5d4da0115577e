"""The dates in a sheet of results. They are read together, since one can show how the others are written."""

import datetime as dt
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.clubs.rosters.rows import quoted, without_accents
from league.core.errors import QuestionError, RefusedError
from league.core.words import date_in_words

# Each line has a month's names and short forms in English, Spanish and French. Dates are read without their accents.
_MONTH_NAMES = (
    "january jan janu enero ene janvier janv",
    "february feb febr febrero fevrier fev fevr",
    "march mar marc marzo mzo mars",
    "april apr apri abril abr avril avr",
    "may mayo mai",
    "june jun junio juin",
    "july jul julio juillet juil juill",
    "august aug augu agosto ago aout aou",
    "september sep sept septiembre setiembre septembre",
    "october oct octo octubre octobre",
    "november nov nove noviembre novembre",
    "december dec dece diciembre dic decembre",
)
_MONTHS = {spelling: number for number, names in enumerate(_MONTH_NAMES, 1) for spelling in names.split()}
_MONTH = rf"(?<![^\W\d])(?P<month>{'|'.join(_MONTHS)})(?![^\W\d])\.?"
_DAY = r"(?<!\d)(?P<day>\d{1,2})(?:st|nd|rd|th|\.?(?:ero?|ro|o(?![a-z])|°))?"
# Two digits are a year only if they are not the start of a time, as in "7 Jan 19:30" and "7 janv. 19 h 30".
_YEAR = r"(?P<year>\d{4}|\d{2})(?!\d|[:.]\d|\s*[ap]m|\s*h(?![a-z]))"
_GAP = r"[\s,./'’-]*"
#: The first that is found is used. `first` and `second` are a day and a month, in an order that is not known.
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?<!\d)(?P<year>\d{4})[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})(?!\d)",
        rf"(?<!\d)(?P<first>\d\d?)[-/.] ?(?P<second>\d\d?)[-/.] ?{_YEAR}",
        rf"{_MONTH}{_GAP}{_DAY}(?: del?)?[\s,./-]+(?P<year>\d{{4}})(?!\d)",
        rf"{_DAY}(?: of| de)?{_GAP}{_MONTH}(?:(?: del?)?{_GAP}{_YEAR})?",
        rf"{_MONTH}{_GAP}{_DAY}(?!\d)(?:[\s,./'’-]+{_YEAR})?",
        r"(?<![\d./-])(?P<first>\d\d?)[-/.](?P<second>\d\d?)(?![-/.]?\d)",
    )
]
_PART_OF_A_DATE = re.compile(rf"\d|{_MONTH}", re.IGNORECASE)
# Finds the number in "Week 3", which must not be taken for a day.
_NUMBER_OF_THE_NIGHT = re.compile(
    r"\b(week|wk|night|round|match|session|semana|jornada|sesion|ronda|partida|semaine|seance|journee|soiree|manche)"
    r" ?\d+\b(?![/.-]\d| de )",
    re.IGNORECASE,
)
# In "mar. 14/01" the word is "martes" or "mardi". Taken for March, it would give a day in 2001.
_TUESDAY = re.compile(r"\bmar\.?,? (?=\d\d?[-/.](0?[1-9]|1[0-2])(?!\d))", re.IGNORECASE)
# Any day and month are a date in this year.
_A_LEAP_YEAR = 2000
_HALF_A_YEAR = dt.timedelta(days=183)
_A_YEAR = dt.timedelta(days=366)


class DateChoices(NamedTuple):
    #: Whether 01/02 is the first of February.
    day_first: bool | None = None
    #: That of the first night, for dates that have none.
    year: int | None = None


class _Written(NamedTuple):
    text: str
    day: int
    month: int
    year: int | None
    #: Whether the day and the month could be the other way round.
    is_in_figures: bool


def has_a_date(text: str) -> bool:
    return _written(text) is not None


def has_part_of_a_date(text: str) -> bool:
    return _PART_OF_A_DATE.search(without_accents(text)) is not None


def _written(text: str) -> _Written | None:
    rest = _TUESDAY.sub("", _NUMBER_OF_THE_NIGHT.sub("", without_accents(text)))
    found = next(filter(None, (form.search(rest) for form in _FORMS)), None)
    if found is None:
        return None
    parts = found.groupdict()
    year = int(parts["year"]) if parts.get("year") else None
    if year is not None and year < 100:
        year += 2000
    if "first" in parts:
        return _Written(text, int(parts["first"]), int(parts["second"]), year, is_in_figures=True)
    month = _MONTHS.get(parts["month"].casefold()) or int(parts["month"])
    return _Written(text, int(parts["day"]), month, year, is_in_figures=False)


def read_dates(texts: Iterable[str], choices: DateChoices) -> dict[str, dt.date]:
    """Return the date that each text stands for. They come in the sheet's order, and each has a date in it."""
    written = [each for text in dict.fromkeys(texts) if (each := _written(text))]
    if not _is_day_first(written, choices.day_first):
        written = [
            each._replace(day=each.month, month=each.day) if each.is_in_figures else each for each in written
        ]
    dates = {each.text: _date(each, each.year) for each in written if each.year is not None}
    dates |= _with_years([each for each in written if each.year is None], choices.year)
    for earlier, later in pairwise(sorted(dates, key=dates.__getitem__)):
        if dates[later] - dates[earlier] > _A_YEAR:
            refusal = _(
                "There is over a year between %(earlier)s and %(later)s, with no night. "
                "Check the dates, or import each season by itself."
            )
            raise RefusedError(refusal % {"earlier": quoted(earlier), "later": quoted(later)})
    return dates


def _is_day_first(written: Sequence[_Written], chosen: bool | None) -> bool:
    if chosen is not None:
        return chosen
    in_figures = [each for each in written if each.is_in_figures and each.day != each.month]
    day_first = next((each for each in in_figures if each.day > 12), None)
    month_first = next((each for each in in_figures if each.month > 12), None)
    if day_first and month_first and day_first != month_first:
        refusal = _(
            "%(one)s has the day first, but %(other)s has the month first. Write all the dates one way."
        )
        raise RefusedError(refusal % {"one": quoted(day_first.text), "other": quoted(month_first.text)})
    if day_first or month_first or not in_figures:
        return month_first is None
    example = in_figures[0]
    as_day_first = _date(example, _A_LEAP_YEAR)
    as_month_first = as_day_first.replace(day=example.month, month=example.day)
    one, other = date_in_words(as_day_first, "d MMMM"), date_in_words(as_month_first, "d MMMM")
    question = _("The date %(text)s could be %(one)s or %(other)s. Which is it?")
    question %= {"text": quoted(example.text), "one": one, "other": other}
    raise QuestionError(question, {"true": one, "false": other}, "day_first")


def _with_years(written: Sequence[_Written], year: int | None) -> dict[str, dt.date]:
    """Give years to dates that have none. A new year begins where the month goes back."""
    if not written:
        return {}
    if year is None:
        question = _("The date %(text)s has no year. Which year was it?") % {"text": quoted(written[0].text)}
        raise QuestionError(question, {}, "year")
    dates = {written[0].text: _date(written[0], year)}
    for before, each in pairwise(written):
        year += each.month < before.month
        dates[each.text] = _date(each, year)
        if dates[each.text] - dates[before.text] > _HALF_A_YEAR:
            refusal = _(
                "%(text)s follows %(before)s, so its year is not clear. Write each date with its year."
            )
            raise RefusedError(refusal % {"text": quoted(each.text), "before": quoted(before.text)})
    return dates


def _date(written: _Written, year: int) -> dt.date:
    try:
        return dt.date(year, written.month, written.day)
    except ValueError:
        refusal = _("%(text)s is not a date in the calendar. Correct it.")
        raise RefusedError(refusal % {"text": quoted(written.text)}) from None
