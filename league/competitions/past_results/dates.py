"""The dates in a sheet of results. They are read together, since one can show how the others are written."""

import datetime as dt
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from league.clubs.rosters.rows import quoted
from league.core.errors import QuestionError, RefusedError

_MONTH_NAMES = "january february march april may june july august september october november december"
#: Each month's number, by its name and by its usual short forms.
_MONTHS = {
    spelling: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
_MONTH = rf"(?<![^\W\d])(?P<month>{'|'.join(_MONTHS)})(?![^\W\d])\.?"
_DAY = r"(?<!\d)(?P<day>\d{1,2})(?:st|nd|rd|th)?"
# Two digits are a year only if they are not the start of a time, as in "7 Jan 19:30".
_YEAR = r"(?P<year>\d{4}|\d{2})(?!\d|[:.]\d|\s*[ap]m)"
_GAP = r"[\s,./'’-]*"
#: The first that is found is used. `first` and `second` are a day and a month, in an order that is not known.
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?<!\d)(?P<year>\d{4})[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})(?!\d)",
        rf"(?<!\d)(?P<first>\d\d?)[-/.] ?(?P<second>\d\d?)[-/.] ?{_YEAR}",
        rf"{_MONTH}{_GAP}{_DAY}[\s,./-]+(?P<year>\d{{4}})(?!\d)",
        rf"{_DAY}(?: of)?{_GAP}{_MONTH}(?:{_GAP}{_YEAR})?",
        rf"{_MONTH}{_GAP}{_DAY}(?!\d)(?:[\s,./'’-]+{_YEAR})?",
        r"(?<![\d./-])(?P<first>\d\d?)[-/.](?P<second>\d\d?)(?![-/.]?\d)",
    )
]
_PART_OF_A_DATE = re.compile(rf"\d|{_MONTH}", re.IGNORECASE)
# Finds the number in "Week 3", which must not be taken for a day.
_NUMBER_OF_THE_NIGHT = re.compile(r"\b(week|wk|night|round|match|session) ?\d+\b(?![/.-]\d)", re.IGNORECASE)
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
    return _PART_OF_A_DATE.search(text) is not None


def _written(text: str) -> _Written | None:
    rest = _NUMBER_OF_THE_NIGHT.sub("", text)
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
            raise RefusedError(
                f"There is over a year between {quoted(earlier)} and {quoted(later)}, with no night. "
                "Check the dates, or import each season by itself."
            )
    return dates


def _is_day_first(written: Sequence[_Written], chosen: bool | None) -> bool:
    if chosen is not None:
        return chosen
    in_figures = [each for each in written if each.is_in_figures and each.day != each.month]
    day_first = next((each for each in in_figures if each.day > 12), None)
    month_first = next((each for each in in_figures if each.month > 12), None)
    if day_first and month_first and day_first != month_first:
        raise RefusedError(
            f"{quoted(day_first.text)} has the day first, but {quoted(month_first.text)} has the month first. "
            "Write all the dates one way."
        )
    if day_first or month_first or not in_figures:
        return month_first is None
    example = in_figures[0]
    answers = {
        "true": _day_and_month(example.day, example.month),
        "false": _day_and_month(example.month, example.day),
    }
    question = (
        f"The date {quoted(example.text)} could be {answers['true']} or {answers['false']}. Which is it?"
    )
    raise QuestionError(question, answers, "day_first")


def _day_and_month(day: int, month: int) -> str:
    return f"{day} {_MONTH_NAMES.split()[month - 1].capitalize()}"


def _with_years(written: Sequence[_Written], year: int | None) -> dict[str, dt.date]:
    """Give years to dates that have none. A new year begins where the month goes back."""
    if not written:
        return {}
    if year is None:
        raise QuestionError(f"The date {quoted(written[0].text)} has no year. Which year was it?", {}, "year")
    dates = {written[0].text: _date(written[0], year)}
    for before, each in pairwise(written):
        year += each.month < before.month
        dates[each.text] = _date(each, year)
        if dates[each.text] - dates[before.text] > _HALF_A_YEAR:
            raise RefusedError(
                f"{quoted(each.text)} follows {quoted(before.text)}, so its year is not clear. "
                "Write each date with its year."
            )
    return dates


def _date(written: _Written, year: int) -> dt.date:
    try:
        return dt.date(year, written.month, written.day)
    except ValueError:
        raise RefusedError(f"{quoted(written.text)} is not a date in the calendar. Correct it.") from None
