"""People from rows with no header: one name a row, perhaps with an email beside it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from league.clubs.rosters.captions import is_caption, sounds_like_title
from league.clubs.rosters.cells import has_letters, person, split_email
from league.clubs.rosters.headings import strength
from league.clubs.rosters.markers import without_markers
from league.clubs.rosters.roster import Person, Roster
from league.clubs.rosters.rows import Row, note_on, quoted

_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV")


def read_list(rows: Sequence[Row]) -> Roster:
    title = _title(rows)
    items = rows[len(title) :]
    body, passed, marked = [], [], []
    for item, row in zip(items, without_markers(items), strict=True):
        if is_caption(item) or not row.cells:
            passed.append(item)
        else:
            body.append(row)
            marked.append(row != item)
    people = [_person(row) for row in body]
    notes = [
        *note_on(title, "Passed over as a title"),
        "There is no header, so each row was read as one person.",
        *note_on(passed, "Passed over as a total, a comment or an empty item"),
    ]
    if any(marked) or not all(has_letters(text) for row in body for text in row.cells.values()):
        notes.append("Numbers and bullets beside the names were left out.")
    if len(people) > 2 and _stands_apart(people, marked):
        notes += note_on(body[:1], "Read as a name, but delete it if it is a title")
    return Roster(people, notes)


def _title(rows: Sequence[Row]) -> list[Row]:
    def is_title(row: Row) -> bool:
        first = next(iter(row.cells.values()))
        return is_caption(row) or (sounds_like_title(first) and "@" not in row.text)

    return list(takewhile(is_title, rows[:-1]))


def _stands_apart(people: Sequence[Person], marked: Sequence[bool]) -> bool:
    """Whether the first row lacks something that the others have, or has a gap after it."""
    first, second, third = people[:3]
    return (
        second.row - first.row > third.row - second.row
        or (not first.email and all(other.email for other in people[1:]))
        or (not marked[0] and all(marked[1:]))
    )


def _person(row: Row) -> Person:
    cells = [text for text in row.cells.values() if has_letters(text)] or [row.text]
    parts = [split_email(row, text) for text in cells]
    names = [name for name, _ in parts if name]
    emails = {email for _, email in parts if email}
    if len(emails) > 1:
        raise row.error(f"{quoted(row.text)} holds several emails. Give each person a row, with one email.")
    if len(names) > 1 and not (len(names) == 2 and _SUFFIX.fullmatch(names[1])):
        raise row.error(
            f"with no header, {quoted(', '.join(names))} could be one person or several. Put one name on each "
            "row, or add a first row that says what the columns are, such as “Last name, First name”."
        )
    name = ", ".join(names)
    if strength(Row(row.number, {0: name})):
        raise row.error(
            f"{quoted(name)} looks like a header among the names. Move it to the top, or delete it."
        )
    return person(row, name, "".join(emails))
