"""Reading people from the rows under a header."""

from collections.abc import Sequence

from league.clubs.rosters.captions import is_caption, sounds_like_title
from league.clubs.rosters.cells import is_email, person
from league.clubs.rosters.columns import Columns, is_tick
from league.clubs.rosters.headings import strength
from league.clubs.rosters.markers import without_markers
from league.clubs.rosters.roster import Roster
from league.clubs.rosters.rows import RosterRow, note_on, quoted

# Two clear headings, such as "Name" and "Email", give a row this strength.
_SURELY_A_HEADER = 4


def read_table(header: RosterRow, rows: Sequence[RosterRow]) -> Roster:
    place = rows.index(header)
    above = rows[:place]
    repeats = {_wording(row) for row in (*above, header)}
    body = []
    passed = []
    for row in rows[place + 1 :]:
        if is_caption(row) or _wording(row) in repeats:
            passed.append(row)
        else:
            body.append(row)
    if len(header.cells) == 1:
        body = [row for row in without_markers(body) if row.cells]
        _check_one_column(header, body)
    columns = Columns(header, body)
    _check_title(above, header, columns)

    people = []
    nameless = []
    for row in body:
        name = columns.name(row)
        email = columns.email(row)
        if not name and all(map(is_tick, row.cells.values())):
            nameless.append(row)
            continue
        _check_row(row, header, columns)
        people.append(person(row, name, email))
    notes = [
        *note_on(above, "Passed over as a title"),
        f"Row {header.number} is the header.",
        *columns.notes(),
        *note_on(passed, "Passed over as a repeated header, a total or a comment"),
        *note_on(nameless, "Passed over for having no name"),
    ]
    return Roster(people, notes)


def _wording(row: RosterRow) -> frozenset[tuple[int, str]]:
    return frozenset((column, text.casefold()) for column, text in row.cells.items())


def _check_one_column(header: RosterRow, body: Sequence[RosterRow]) -> None:
    """A lone "Players" may be a title over first and last names."""
    words = [[text for text in row.cells.values() if "@" not in text and not is_tick(text)] for row in body]
    if words and all(len(texts) > 1 for texts in words):
        raise header.error(
            f"{quoted(header.text)} is the only heading over several columns. Give each column a heading, "
            "such as “First name” and “Last name”."
        )


def _check_title(above: Sequence[RosterRow], header: RosterRow, columns: Columns) -> None:
    """Sorting a sheet can leave its header among the people, and those above it must not be lost."""
    plain = [row for row in above if not (":" in row.text or sounds_like_title(row.text) or strength(row))]
    suspects = [row for row in plain if is_email(columns.email(row))]
    if len(plain) == len(above) and not suspects:
        alike = [row for row in plain if row.cells.keys() == header.cells.keys()]
        # In a single column, one line above the header is what a title looks like.
        suspects = alike if len(alike) > 1 or len(header.cells) > 1 else []
    if suspects:
        raise suspects[0].error(
            f"{quoted(suspects[0].text)} looks like a person, but is above the header in row {header.number}. "
            "Move the header to the top, or delete the rows above it."
        )


def _check_row(row: RosterRow, header: RosterRow, columns: Columns) -> None:
    name = columns.name(row)
    email = columns.email(row)
    is_wider_than_header = header.width > 0 and max(row.cells) >= header.width
    has_email = is_email(email) or "@" in name
    if is_wider_than_header and not has_email:
        overflow = row.cells[max(row.cells)]
        raise row.error(
            f"{quoted(overflow)} is past the last column of the header. If a cell holds a comma or a "
            "semicolon, put it in double quotes; otherwise give the column a heading."
        )
    name_is_heading = strength(RosterRow(row.number, {0: name})) > 0
    if name_is_heading or strength(columns.part_read(row)) >= _SURELY_A_HEADER:
        raise row.error(
            f"{quoted(row.text)} looks like a header, but differs from the one in row {header.number}. "
            "Delete it, and put everyone in the same columns."
        )
    if not name and "@" not in email:
        raise row.error(
            f"{quoted(row.text)} has nothing in the name column. Add the name, or delete the row."
        )
