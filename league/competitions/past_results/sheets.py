"""Reading a sheet of results, which has a column for each night, or a row for each player and night.

The roster's reader finds the names. A doubt about any score is an error, since a missing score changes every rank.
"""

import datetime as dt
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from league.clubs.names import same_name_key
from league.clubs.rosters.files import Sheet
from league.clubs.rosters.guessing import Role, find_header, role_of
from league.clubs.rosters.layout import Choices
from league.clubs.rosters.reading import Person, Roster, read_sheet
from league.clubs.rosters.rows import TOP_ROWS, RosterRow, column_label, listed, note_on, quoted
from league.competitions.limits import MAX_IMPORTED_POINTS, MAX_IMPORTED_SCORES
from league.competitions.past_results.dates import DateChoices, has_a_date, has_part_of_a_date, read_dates
from league.core.errors import RefusedError

_ABSENCE = re.compile(r"[-\u2010-\u2015−]*|abs(ent)?\.?|away|ill|dnp|n/a", re.IGNORECASE)
# A spreadsheet may write 34 as 34.0 or 34,00. With three zeros it could be thirty-four thousand.
_WHOLE_NUMBER = re.compile(r"(?P<whole>\d{1,9})(?:[.,]00?)?")
_ANY_NUMBER = re.compile(r"[-−(]?\d[\d.,]*[%*)]?")
_TOTAL = re.compile(r"\b(totals?|tot|sum|overall)\b", re.IGNORECASE)
_OTHER_SUMMARY = re.compile(
    r"\b(averages?|avg|ave|mean|best|top|highest|lowest|max|min|rank|place|position|pos|nights|attended|attendance)\b"
    r"|%|^#$",
    re.IGNORECASE,
)
_DATE_HEADING = re.compile(
    r"((night|game|match|event) )?date( played)?|night|day|played on|when", re.IGNORECASE
)
_SCORE_HEADING = re.compile(r"((night|tournament|total) )?(scores?|points|pts|result)", re.IGNORECASE)
_NOT_PLAYERS = "These have numbers, but do not seem to be players' rows, and are left out"
_NO_DATES = (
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
            return replace(row, cells={first - 1: "Name", **row.cells})
        is_about_nights = any(has_a_date(text) or _DATE_HEADING.fullmatch(text) for text in texts)
        if is_about_nights and Role.NAME in map(role_of, texts):
            return row
    return None


def _is_only_dates(roster: Roster, row: RosterRow) -> bool:
    has_a_name = any(column in row.cells for column in roster.layout.name_columns)
    return not has_a_name and len(_night_columns(roster, row)) > 1


def read_results(roster: Roster, choices: DateChoices) -> Results:
    """Read every score, or raise an error that says what to correct or choose."""
    header = roster.layout.header
    if header is None:
        raise RefusedError(_NO_DATES if roster.sheet.rows else "The sheet is empty.")
    headings = _headings(roster, header)
    if headings:
        _require_one_header(roster, headings)
    if problems := roster.questions + roster.unreadable:
        raise RefusedError(problems[0])
    if not roster.people:
        raise RefusedError(f"There are no names under the header in row {header.number}.")
    results = _by_column(roster, headings, choices) if headings else _by_row(roster, header, choices)
    if not any(results.scores.values()):
        raise RefusedError("The sheet has no scores.")
    return results


def columns_of_results(roster: Roster) -> list[int]:
    """Return the columns that hold dates or scores. They are known by their headings, and cannot be chosen."""
    header = roster.layout.header
    if header is None:
        return []
    if headings := _headings(roster, header):
        return _night_columns(roster, headings)
    patterns = (_DATE_HEADING, _SCORE_HEADING)
    return [column for column, text in header.cells.items() if any(each.fullmatch(text) for each in patterns)]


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
    return bool(_TOTAL.search(heading) or _OTHER_SUMMARY.search(heading))


def _require_one_header(roster: Roster, headings: RosterRow) -> None:
    nights = _night_columns(roster, headings)
    for row in (*roster.layout.body, *roster.layout.outside):
        texts = [row.cells[column] for column in nights if column in row.cells]
        are_dates = len(row.cells) > 1 and texts and all(map(_is_a_date_and_no_number, texts))
        if are_dates:
            raise row.error("this is a second row of dates. Import each table by itself.")


def _is_a_date_and_no_number(text: str) -> bool:
    return has_a_date(text) and not re.fullmatch(r"\d+[.,]\d+", text)


def _points(row: RosterRow, column: int, headings: RosterRow) -> int | None:
    """Return a cell's score, or None for an absence."""
    text = row.cells.get(column, "")
    if _ABSENCE.fullmatch(text):
        return None
    number = _WHOLE_NUMBER.fullmatch(text)
    if number is None or int(number["whole"]) > MAX_IMPORTED_POINTS:
        raise row.error(
            f"{quoted(text)} in {column_label(column, headings)} is not a score. "
            f"Give a whole number from 0 to {MAX_IMPORTED_POINTS}, or a dash for an absence."
        )
    return int(number["whole"])


def _rows_by_number(roster: Roster) -> dict[int, RosterRow]:
    return {row.number: row for row in (*roster.layout.body, *roster.layout.outside)}


def _by_column(roster: Roster, headings: RosterRow, choices: DateChoices) -> Results:
    rows = _rows_by_number(roster)
    columns = _night_columns(roster, headings)
    if sum(len(row.cells.keys() & columns) for row in rows.values()) > MAX_IMPORTED_SCORES:
        raise RefusedError(f"A season can have {MAX_IMPORTED_SCORES:,} imported scores.")
    dates = read_dates([headings.cells[column] for column in columns], choices)
    nights: dict[dt.date, int] = {}
    for column in columns:
        earlier = nights.setdefault(dates[headings.cells[column]], column)
        if earlier != column:
            labels = f"{column_label(earlier, headings)} and {column_label(column, headings)}"
            raise headings.error(f"{labels} have the same date. Add them up in one column.")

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
        f"Row {headings.number} is the header.",
        *(f"Read {role.plural} from {column_label(column, headings)}." for column, role in roles.items()),
        f"Read the nights from {listed([column_label(column, headings) for column in read])}.",
    ]
    if others := [column_label(each, headings) for each in headings.cells if each not in (*roles, *read)]:
        notes.append(f"Passed over {listed(others)}.")
    return notes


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
        is_a_total = _TOTAL.search(heading) or _SCORE_HEADING.fullmatch(heading)
        if is_a_total and wrong:
            rows = [
                f"row {line.row.number} ({line.person.name}) has {cells[line]}, not {line.total}"
                for line in wrong
            ]
            yield f"The total in {label} disagrees with the nights, which are what is imported: {listed(rows)}."
        is_before_the_nights = column < min(nights) and not heading
        if not cells or is_a_total or _is_a_summary(heading) or role_of(heading) or is_before_the_nights:
            continue
        if has_part_of_a_date(heading) or (not heading and wrong):
            raise headings.error(
                f"{label} has numbers, but no date that can be read. "
                "Head it with one, such as 7 Jan 2025, or delete it."
            )
        if heading:
            yield f"Passed over {label}, which has numbers but no date. If it is a night, head it with its date."


def _about_rows_left_out(roster: Roster, nights: Sequence[int]) -> list[str]:
    read = {person.row for person in roster.people}
    unread = [row for row in _rows_by_number(roster).values() if row.number not in read]
    return note_on([row for row in unread if _has_only_scores(row, nights)], _NOT_PLAYERS)


def _by_row(roster: Roster, header: RosterRow, choices: DateChoices) -> Results:
    date_column = _only_column(header, _DATE_HEADING, "dates")
    score_column = _only_column(header, _SCORE_HEADING, "scores")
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
                    raise row.error("there is a date and a score, but no name that can be read.")
                left_out.append(row)
            continue
        score = _points(row, score_column, header)
        if score is None:
            continue
        if not has_a_date(text):
            cause = f"{quoted(text)} is not a date that can be read" if text else "the date is missing"
            raise row.error(f"{cause}. Write it like 7 Jan 2025.")
        texts[number] = text
        points[number] = score
    dates = read_dates(texts.values(), choices)

    once_each = _once_each(people, rows)
    scores: dict[int, dict[dt.date, int]] = {person.row: {} for person in once_each.values()}
    for number, score in points.items():
        person = once_each[same_name_key(people[number].name)]
        if dates[texts[number]] in scores[person.row]:
            raise rows[number].error(
                f"{quoted(person.name)} already has a score on {quoted(texts[number])}. "
                "Add up a night's games in one row. If these are two people, give them different names."
            )
        scores[person.row][dates[texts[number]]] = score
    notes = _notes(roster, header, [date_column, score_column])
    return Results(list(once_each.values()), [], scores, note_on(left_out, _NOT_PLAYERS), notes)


def _dates_by_row(rows: Mapping[int, RosterRow], column: int) -> dict[int, str]:
    """If each date is written only once, as in merged cells, it stands for the rows under it too."""
    texts = {number: rows[number].cells.get(column, "") for number in sorted(rows)}
    written = [text for text in texts.values() if text]
    if len(set(written)) == len(written):
        for above, number in pairwise(texts):
            texts[number] = texts[number] or texts[above]
    return texts


def _only_column(header: RosterRow, heading: re.Pattern[str], what: str) -> int:
    columns = [column for column, text in header.cells.items() if heading.fullmatch(" ".join(text.split()))]
    # "Night" may only number the nights, beside a column of their dates.
    columns = [column for column in columns if "date" in header.cells[column].casefold()] or columns
    if not columns:
        raise RefusedError(_NO_DATES)
    if len(columns) > 1:
        labels = listed([column_label(column, header) for column in columns])
        raise header.error(f"more than one column could hold the {what}: {labels}. Keep one.")
    return columns[0]


def _once_each(people: Mapping[int, Person], rows: Mapping[int, RosterRow]) -> dict[str, Person]:
    """Return each person by their name's key, with the house and the division that any of their rows gives."""
    found: dict[str, Person] = {}
    for number, person in sorted(people.items()):
        key = same_name_key(person.name)
        first = found.get(key, person)
        for earlier, now in ((first.house, person.house), (first.division, person.division)):
            if earlier and now and earlier.casefold() != now.casefold():
                raise rows[number].error(
                    f"{quoted(person.name)} is in {quoted(now)} here, but in {quoted(earlier)} above. "
                    "Keep one. If these are two people, give them different names."
                )
        found[key] = first._replace(
            house=first.house or person.house, division=first.division or person.division, is_outside=False
        )
    return found
