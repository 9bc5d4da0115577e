"""Reading a sheet of results, which has a column for each night, or a row for each player and night.

The roster's reader finds the names. A doubt about any score is an error, since a missing score changes every rank.
"""

import datetime as dt
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from league.clubs.names import same_name_key
from league.clubs.rosters.bounds import ABSENCE_WORDS
from league.clubs.rosters.files import Sheet
from league.clubs.rosters.guessing import Role, find_header, role_of
from league.clubs.rosters.layout import Choices
from league.clubs.rosters.reading import Person, Roster, read_sheet
from league.clubs.rosters.rows import (
    TOP_ROWS,
    RosterRow,
    column_label,
    listed,
    note_on,
    quoted,
    without_accents,
)
from league.competitions.limits import MAX_IMPORTED_POINTS, MAX_IMPORTED_SCORES
from league.competitions.past_results.dates import DateChoices, has_a_date, has_part_of_a_date, read_dates
from league.core import words
from league.core.errors import RefusedError

_ABSENCE = re.compile(rf"[-\u2010-\u2015−]*|{ABSENCE_WORDS}", re.IGNORECASE)
# A spreadsheet may write 34 as 34.0 or 34,00. With three zeros it could be thirty-four thousand.
_WHOLE_NUMBER = re.compile(r"(?P<whole>\d{1,9})(?:[.,]00?)?")
_ANY_NUMBER = re.compile(r"[-−(]?\d[\d.,\xa0\u202f]*( ?%|[*)])?")
# The patterns for headings are tried on what `_plain` makes of them.
_TOTAL = re.compile(r"\b(totals?|tot|sum|overall|totales|suma|acumulado|totaux|somme|cumul)\b")
_OTHER_SUMMARY = re.compile(
    r"\b(averages?|avg|ave|mean|best|top|highest|lowest|max|min|rank|place|position|pos|nights|attended|attendance)\b"
    r"|\b(promedio|prom|media|mejor(es)?|maxim[oa]|minim[oa]|puesto|lugar|posicion|clasificacion)\b"
    r"|\b(jornadas|asistencias?)\b"
    r"|\b(moyenne|moy|meilleure?s?|maximum|minimum|rang|classement|seances|presences?)\b"
    r"|%|^#$"
)
_DATE_HEADING = re.compile(
    r"((night|game|match|event) )?date( played)?|night|day|played on|when"
    r"|fecha( de (la )?(jornada|partida|juego))?|jornada|dia|date de (la )?(seance|partie|jeu)|seance|jour"
)
_SCORE_HEADING = re.compile(
    r"((night|tournament|total) )?(scores?|points|pts|result)"
    r"|(total de )?(puntos( de mesa)?|ptos\.?|puntuacion|puntaje|resultado)"
    r"|(total des |nombre de )?points( de table)?|pointage|resultat"
)
_NOT_PLAYERS = gettext_lazy(
    "These have numbers, but do not seem to be players' rows, and are left out: %(rows)s."
)
# Translators: Give only examples and headings that the reader of sheets knows.
_NO_DATES = gettext_lazy(
    "No night's date was found. Head each night's column with its date, such as 7 Jan 2025, "
    "or give each score a row, under the headings Name, Date and Score."
)


@dataclass
class Results:
    #: One for each player, with the number of their first row.
    people: list[Person]
    #: Rows that seem to be outside the list. They are imported only on request.
    outside: list[Person]
    #: By the number of a person's row, their score on each night that they came.
    scores: dict[int, dict[dt.date, int]]
    #: What the organiser should look at, though it does not stop the import.
    cautions: list[str] = field(default_factory=list)
    #: Plain sentences about how the sheet was read.
    notes: list[str] = field(default_factory=list)


def _plain(heading: str) -> str:
    return " ".join(without_accents(heading).casefold().split())


def names_in(sheet: Sheet, choices: Choices) -> Roster:
    """Read the names, as for a roster. The dates may be the only headings that the sheet has."""
    if not find_header(sheet.rows) and (found := _header_by_its_dates(sheet)):
        sheet = replace(sheet, rows=[found if row.number == found.number else row for row in sheet.rows])
        choices = replace(choices, header_row=choices.header_row or found.number)
    roster = read_sheet(sheet, choices)
    header = roster.layout.header
    if header is None:
        return roster
    beside = [
        row for row in sheet.rows if abs(row.number - header.number) == 1 and _is_only_dates(roster, row)
    ]
    if not beside:
        return roster
    # The roster's reader would take a row of dates, over the header or under it, for a person.
    return read_sheet(sheet, replace(choices, skip={*choices.skip, *(row.number for row in beside)}))


def _header_by_its_dates(sheet: Sheet) -> RosterRow | None:
    """Find a header that says too little about names. An empty corner is given a heading for them."""
    for row in sheet.rows[:TOP_ROWS]:
        texts = row.cells.values()
        first = min(row.cells)
        if first > 0 and has_a_date(row.cells[first]):
            return replace(row, cells={first - 1: _heading_for_names(), **row.cells})
        is_about_nights = any(has_a_date(text) or _DATE_HEADING.fullmatch(_plain(text)) for text in texts)
        if is_about_nights and Role.NAME in map(role_of, texts):
            return row
    return None


def _heading_for_names() -> str:
    """Notes quote this heading, so it is in the reader's language if the roster's reader knows that."""
    heading = pgettext("heading of a sheet of results", "Name")
    return heading if role_of(heading) is Role.NAME else "Name"


def _is_only_dates(roster: Roster, row: RosterRow) -> bool:
    has_a_name = any(column in row.cells for column in roster.layout.name_columns)
    return not has_a_name and len(_night_columns(roster, row)) > 1


def read_results(roster: Roster, choices: DateChoices) -> Results:
    """Read every score, or raise an error that says what to correct or choose."""
    header = roster.layout.header
    if header is None:
        raise RefusedError(str(_NO_DATES) if roster.sheet.rows else _("The sheet is empty."))
    headings = _headings(roster, header)
    if headings:
        _require_one_header(roster, headings)
    if problems := roster.questions + roster.unreadable:
        raise RefusedError(problems[0])
    if not roster.people:
        raise RefusedError(
            _("There are no names under the header in row %(number)s.") % {"number": header.number}
        )
    results = _by_column(roster, headings, choices) if headings else _by_row(roster, header, choices)
    if not any(results.scores.values()):
        raise RefusedError(_("The sheet has no scores."))
    return results


def columns_of_results(roster: Roster) -> list[int]:
    """Return the columns that hold dates or scores. They are known by their headings, and cannot be chosen."""
    header = roster.layout.header
    if header is None:
        return []
    if headings := _headings(roster, header):
        return _night_columns(roster, headings)
    return sorted([*_columns_headed(header, _DATE_HEADING), *_columns_headed(header, _SCORE_HEADING)])


def _columns_headed(header: RosterRow, heading: re.Pattern[str]) -> list[int]:
    return [column for column, text in header.cells.items() if heading.fullmatch(_plain(text))]


def _headings(roster: Roster, header: RosterRow) -> RosterRow | None:
    """Return the header, if it has nights. Their dates may be in the row under it or over it, beside "Week 1"."""
    rows = {row.number: row for row in roster.sheet.rows}
    if _night_columns(roster, header):
        return header
    for number in (header.number + 1, header.number - 1):
        row = rows.get(number)
        if row and _is_only_dates(roster, row):
            dates = {column: row.cells[column] for column in _night_columns(roster, row)}
            return RosterRow(number, header.cells | dates)
    return None


def _night_columns(roster: Roster, row: RosterRow) -> list[int]:
    return [
        column
        for column, text in row.cells.items()
        if column not in roster.layout.roles and has_a_date(text) and not _is_a_summary(text)
    ]


def _is_a_summary(heading: str) -> bool:
    return bool(_TOTAL.search(_plain(heading)) or _OTHER_SUMMARY.search(_plain(heading)))


def _require_one_header(roster: Roster, headings: RosterRow) -> None:
    nights = _night_columns(roster, headings)
    for row in (*roster.layout.body, *roster.layout.outside):
        texts = [row.cells[column] for column in nights if column in row.cells]
        are_dates = len(row.cells) > 1 and texts and all(map(_is_a_date_and_no_number, texts))
        if are_dates:
            raise row.error(_("this is a second row of dates. Import each table by itself."))


def _is_a_date_and_no_number(text: str) -> bool:
    return has_a_date(text) and not re.fullmatch(r"\d+[.,]\d+", text)


def _points(row: RosterRow, column: int, headings: RosterRow) -> int | None:
    """Return a cell's score, or None for an absence."""
    text = row.cells.get(column, "")
    if _ABSENCE.fullmatch(text):
        return None
    number = _WHOLE_NUMBER.fullmatch(text)
    if number is None or int(number["whole"]) > MAX_IMPORTED_POINTS:
        problem = _(
            "%(text)s in %(column)s is not a score. Give a whole number from 0 to %(most)s, or a dash for an absence."
        )
        label = column_label(column, headings)
        raise row.error(problem % {"text": quoted(text), "column": label, "most": MAX_IMPORTED_POINTS})
    return int(number["whole"])


def _rows_by_number(roster: Roster) -> dict[int, RosterRow]:
    return {row.number: row for row in (*roster.layout.body, *roster.layout.outside)}


def _by_column(roster: Roster, headings: RosterRow, choices: DateChoices) -> Results:
    rows = _rows_by_number(roster)
    columns = _night_columns(roster, headings)
    if sum(len(row.cells.keys() & columns) for row in rows.values()) > MAX_IMPORTED_SCORES:
        raise RefusedError(
            _("A season can have %(most)s imported scores.") % {"most": words.number(MAX_IMPORTED_SCORES)}
        )
    dates = read_dates([headings.cells[column] for column in columns], choices)
    nights: dict[dt.date, int] = {}
    for column in columns:
        earlier = nights.setdefault(dates[headings.cells[column]], column)
        if earlier != column:
            labels = {"one": column_label(earlier, headings), "other": column_label(column, headings)}
            raise headings.error(
                _("%(one)s and %(other)s have the same date. Add them up in one column.") % labels
            )

    def scores_in(row: RosterRow) -> dict[dt.date, int]:
        cells = {date: _points(row, column, headings) for date, column in nights.items()}
        return {date: points for date, points in cells.items() if points is not None}

    outside = [person for person in roster.outside if _has_only_scores(rows[person.row], columns)]
    scores = {person.row: scores_in(rows[person.row]) for person in (*roster.people, *outside)}
    sums = {person: sum(scores[person.row].values()) for person in roster.people}
    cautions = [
        *_about_other_columns(
            roster, headings, columns, [_Line(each, rows[each.row], sums[each]) for each in sums]
        ),
        *_about_rows_left_out(roster, columns),
    ]
    return Results(roster.people, outside, scores, cautions, _notes(roster, headings, columns))


def _notes(roster: Roster, headings: RosterRow, read: Sequence[int]) -> list[str]:
    roles = roster.layout.roles
    notes = [
        *roster.sheet.notes,
        _("Row %(number)s is the header.") % {"number": headings.number},
        *(role.note_on_reading(column, headings) for column, role in roles.items()),
        _("Read the nights from %(columns)s.") % {"columns": _labels(read, headings)},
    ]
    if others := [each for each in headings.cells if each not in (*roles, *read)]:
        notes.append(_("Passed over %(columns)s.") % {"columns": _labels(others, headings)})
    return notes


def _labels(columns: Sequence[int], headings: RosterRow) -> str:
    return listed([column_label(column, headings) for column in columns])


def _has_only_scores(row: RosterRow, columns: Sequence[int]) -> bool:
    texts = [row.cells.get(column, "") for column in columns]
    numbers = [_WHOLE_NUMBER.fullmatch(text) for text in texts if not _ABSENCE.fullmatch(text)]
    return bool(numbers) and all(each and int(each["whole"]) <= MAX_IMPORTED_POINTS for each in numbers)


@dataclass(eq=False)
class _Line:
    person: Person
    row: RosterRow
    total: int

    def has_total(self, text: str) -> bool:
        """Return whether a cell agrees with the row's scores. It may have a separator of thousands."""
        number = _WHOLE_NUMBER.fullmatch(text) or _WHOLE_NUMBER.fullmatch(re.sub(r"[\s.,]", "", text))
        return number is not None and int(number["whole"]) == self.total

    def disagreement(self, text: str) -> str:
        message = _("row %(number)s (%(name)s) has %(written)s, not %(total)s")
        return message % {
            "number": self.row.number,
            "name": self.person.name,
            "written": text,
            "total": self.total,
        }


def _about_other_columns(
    roster: Roster, headings: RosterRow, nights: Sequence[int], lines: Sequence[_Line]
) -> Iterator[str]:
    """Check each column of numbers that has no date. One that may be a night is an error."""
    filled = {column for line in lines for column in line.row.cells}
    for column in sorted(filled - set(nights) - set(roster.layout.roles)):
        cells = {
            line: text for line in lines if _ANY_NUMBER.fullmatch(text := line.row.cells.get(column, ""))
        }
        heading = headings.cells.get(column, "")
        label = column_label(column, headings)
        wrong = [line for line, text in cells.items() if not line.has_total(text)]
        is_a_total = _TOTAL.search(_plain(heading)) or _SCORE_HEADING.fullmatch(_plain(heading))
        if is_a_total and wrong:
            rows = listed([line.disagreement(cells[line]) for line in wrong])
            caution = _(
                "The total in %(column)s disagrees with the nights, which are what is imported: %(rows)s."
            )
            yield caution % {"column": label, "rows": rows}
        is_before_the_nights = column < min(nights) and not heading
        if not cells or is_a_total or _is_a_summary(heading) or role_of(heading) or is_before_the_nights:
            continue
        if has_part_of_a_date(heading) or (not heading and wrong):
            problem = _(
                "%(column)s has numbers, but no date that can be read. "
                "Head it with one, such as 7 Jan 2025, or delete it."
            )
            raise headings.error(problem % {"column": label})
        if heading:
            caution = _(
                "Passed over %(column)s, which has numbers but no date. If it is a night, head it with its date."
            )
            yield caution % {"column": label}


def _about_rows_left_out(roster: Roster, nights: Sequence[int]) -> list[str]:
    read = {person.row for person in roster.people}
    unread = [row for row in _rows_by_number(roster).values() if row.number not in read]
    return note_on([row for row in unread if _has_only_scores(row, nights)], str(_NOT_PLAYERS))


def _by_row(roster: Roster, header: RosterRow, choices: DateChoices) -> Results:
    date_column = _only_column(
        header, _DATE_HEADING, _("more than one column could hold the dates: %(columns)s. Keep one.")
    )
    score_column = _only_column(
        header, _SCORE_HEADING, _("more than one column could hold the scores: %(columns)s. Keep one.")
    )
    rows = _rows_by_number(roster)
    # A gap between two nights does not end this kind of list, though the same names follow it.
    after_a_gap = [each for each in roster.outside if has_a_date(rows[each.row].cells.get(date_column, ""))]
    people = {person.row: person for person in (*roster.people, *after_a_gap)}
    left_out = []
    texts = {}
    points = {}
    for number, text in _dates_by_row(rows, date_column).items():
        row = rows[number]
        if number not in people:
            if _has_only_scores(row, [score_column]):
                if has_a_date(row.cells.get(date_column, "")):
                    raise row.error(_("there is a date and a score, but no name that can be read."))
                left_out.append(row)
            continue
        score = _points(row, score_column, header)
        if score is None:
            continue
        if not text:
            raise row.error(_("the date is missing. Write it like 7 Jan 2025."))
        if not has_a_date(text):
            problem = _("%(text)s is not a date that can be read. Write it like 7 Jan 2025.")
            raise row.error(problem % {"text": quoted(text)})
        texts[number] = text
        points[number] = score
    dates = read_dates(texts.values(), choices)

    once_each = _once_each(people, rows)
    scores: dict[int, dict[dt.date, int]] = {person.row: {} for person in once_each.values()}
    for number, score in points.items():
        person = once_each[same_name_key(people[number].name)]
        if dates[texts[number]] in scores[person.row]:
            problem = _(
                "%(name)s already has a score on %(date)s. "
                "Add up a night's games in one row. If these are two people, give them different names."
            )
            raise rows[number].error(problem % {"name": quoted(person.name), "date": quoted(texts[number])})
        scores[person.row][dates[texts[number]]] = score
    notes = _notes(roster, header, [date_column, score_column])
    return Results(list(once_each.values()), [], scores, note_on(left_out, str(_NOT_PLAYERS)), notes)


def _dates_by_row(rows: Mapping[int, RosterRow], column: int) -> dict[int, str]:
    """If each date is written only once, as in merged cells, it stands for the rows under it too."""
    texts = {number: rows[number].cells.get(column, "") for number in sorted(rows)}
    written = [text for text in texts.values() if text]
    if len(set(written)) == len(written):
        for above, number in pairwise(texts):
            texts[number] = texts[number] or texts[above]
    return texts


def _only_column(header: RosterRow, heading: re.Pattern[str], if_several: str) -> int:
    columns = _columns_headed(header, heading)
    # "Night" may only number the nights, beside a column of their dates.
    columns = [
        column for column in columns if re.search("date|fecha", _plain(header.cells[column]))
    ] or columns
    if not columns:
        raise RefusedError(str(_NO_DATES))
    if len(columns) > 1:
        raise header.error(if_several % {"columns": _labels(columns, header)})
    return columns[0]


def _once_each(people: Mapping[int, Person], rows: Mapping[int, RosterRow]) -> dict[str, Person]:
    """Return each person by their name's key, with the house and the division that any of their rows gives."""
    found: dict[str, Person] = {}
    for number, person in sorted(people.items()):
        key = same_name_key(person.name)
        first = found.get(key, person)
        for earlier, now in ((first.house, person.house), (first.division, person.division)):
            if earlier and now and earlier.casefold() != now.casefold():
                problem = _(
                    "%(name)s is in %(here)s here, but in %(above)s above. "
                    "Keep one. If these are two people, give them different names."
                )
                values = {"name": quoted(person.name), "here": quoted(now), "above": quoted(earlier)}
                raise rows[number].error(problem % values)
        found[key] = first._replace(
            house=first.house or person.house, division=first.division or person.division, is_outside=False
        )
    return found
