"""Reading people from rows that have no header: one name a row, perhaps with an email beside it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from league.clubs.rosters.captions import is_caption, sounds_like_title
from league.clubs.rosters.cells import has_letters, person, split_email
from league.clubs.rosters.headings import strength
from league.clubs.rosters.markers import without_markers
from league.clubs.rosters.roster import Person, Roster
from league.clubs.rosters.rows import RosterRow, note_on, quoted

_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV")


def read_list(rows: Sequence[RosterRow]) -> Roster:
    title = _title(rows)
    items = rows[len(title) :]
    body = []
    passed_over = []
    had_marker = []
    for item, row in zip(items, without_markers(items), strict=True):
        if is_caption(item) or not row.cells:
            passed_over.append(item)
        else:
            body.append(row)
            had_marker.append(row != item)
    people = [_person(row) for row in body]
    notes = [
        *note_on(title, "Passed over as a title"),
        "There is no header, so each row was read as one person.",
        *note_on(passed_over, "Passed over as a total, a comment or an empty item"),
    ]
    every_cell_has_letters = all(has_letters(text) for row in body for text in row.cells.values())
    if any(had_marker) or not every_cell_has_letters:
        notes.append("Numbers and bullets beside the names were left out.")
    if len(people) > 2 and _stands_apart(people, had_marker):
        notes += note_on(body[:1], "Read as a name, but delete it if it is a title")
    return Roster(people, notes)


def _title(rows: Sequence[RosterRow]) -> list[RosterRow]:
    def is_title(row: RosterRow) -> bool:
        first = next(iter(row.cells.values()))
        return is_caption(row) or (sounds_like_title(first) and "@" not in row.text)

    return list(takewhile(is_title, rows[:-1]))


def _stands_apart(people: Sequence[Person], had_marker: Sequence[bool]) -> bool:
    """Whether the first row lacks something that the others have, or has a gap after it."""
    first, second, third = people[:3]
    has_gap_after = second.row - first.row > third.row - second.row
    only_one_without_email = not first.email and all(other.email for other in people[1:])
    only_one_without_marker = not had_marker[0] and all(had_marker[1:])
    return has_gap_after or only_one_without_email or only_one_without_marker


def _person(row: RosterRow) -> Person:
    cells = [text for text in row.cells.values() if has_letters(text)] or [row.text]
    parts = [split_email(row, text) for text in cells]
    names = [name for name, _ in parts if name]
    emails = {email for _, email in parts if email}
    if len(emails) > 1:
        raise row.error(f"{quoted(row.text)} holds several emails. Give each person a row, with one email.")
    is_name_and_suffix = len(names) == 2 and _SUFFIX.fullmatch(names[1]) is not None
    if len(names) > 1 and not is_name_and_suffix:
        raise row.error(
            f"with no header, {quoted(', '.join(names))} could be one person or several. Put one name on each "
            "row, or add a first row that says what the columns are, such as “Last name, First name”."
        )
    name = ", ".join(names)
    if strength(RosterRow(row.number, {0: name})):
        raise row.error(
            f"{quoted(name)} looks like a header among the names. Move it to the top, or delete it."
        )
    email = emails.pop() if emails else ""
    return person(row, name, email)
