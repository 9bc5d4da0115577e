"""The people in a roster file or in pasted lines.

A preview shows what is unclear, and asks. Where nobody is there to ask, the first unclear thing is an error.
"""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.errors import GarbageError
from league.clubs.names import (
    MAX_GROUPING_NAME,
    MAX_NAME,
    Name,
    NameStyle,
    as_written,
    from_parts,
    needs_an_order,
)
from league.clubs.rosters.cells import (
    is_email,
    is_tick,
    name_and_email,
    name_and_email_anywhere,
    words_besides,
)
from league.clubs.rosters.files import Sheet, open_file, open_text
from league.clubs.rosters.guessing import SURELY_A_HEADER, Role, sounds_like_title, strength
from league.clubs.rosters.layout import Choices, Layout, lay_out
from league.clubs.rosters.rows import MAX_ROWS, RosterRow, listed, note_on, quoted, too_many_rows
from league.clubs.short_names import Doubt, shortened

_THREE_DIGITS = re.compile(r"\d{3}")
_NO_PREFERENCE = re.compile(
    r"[\W\d]*|n/?a|no|none|nil|same( as .*)?|as above|igual|[ií]dem|ningun[oa]|non|aucune?|n[ée]ant",
    re.IGNORECASE,
)
_NO_GROUPING = re.compile(
    r"\W*|#?n/?a|none|tb[acd]|#?n/d|ningun[oa]|sin (casa|categor[ií]a|asignar)|aucune?|n[ée]ant",
    re.IGNORECASE,
)
# Finds an email, a formula's error or a garbled letter.
_NOT_A_GROUPING = re.compile(r"@|#[¡¿]?[A-Z/0]+[!?]|\ufffd")
_ALL_GUESSED = Choices()


class UnclearRosterError(GarbageError):
    """The file opens, but cannot be read whole with the choices that were made."""


class Person(NamedTuple):
    name_parts: Name
    #: Empty if there is none.
    email: str
    #: From 1, as a spreadsheet shows it.
    row: int
    #: Whether it was given as a whole name, which says nothing by itself about its order.
    is_whole: bool = False
    #: The name that a preferred one stands in for. It is empty if there is none.
    legal_name: str = ""
    #: Whether the row lies outside the list, and so is added only on request.
    is_outside: bool = False
    #: The names of theirs. Each is empty if the row gives none.
    division: str = ""
    house: str = ""

    @property
    def name(self) -> str:
        return self.name_parts.full


@dataclass(frozen=True)
class Roster:
    sheet: Sheet
    layout: Layout
    people: list[Person]
    #: The rows outside the list that could be read as people.
    outside: list[Person]
    #: Why each of the other rows could not be read.
    unreadable: list[str]
    #: Plain sentences about how the file was read.
    notes: list[str]

    @property
    def questions(self) -> list[str]:
        return [question for question in (self.sheet.question, *self.layout.questions) if question]


def read_file(data: bytes, choices: Choices = _ALL_GUESSED) -> Roster:
    """Everyone in a CSV or xlsx file, or an error that says what to fix or choose."""
    return _whole(read_sheet(open_file(data, choices.sheet), choices))


def read_text(text: str, choices: Choices = _ALL_GUESSED) -> Roster:
    """The same, for pasted lines."""
    return _whole(read_sheet(open_text(text), choices))


def _whole(roster: Roster) -> Roster:
    if problems := roster.questions + roster.unreadable:
        raise UnclearRosterError(problems[0])
    if roster.people:
        return roster
    if header := roster.layout.header:
        raise GarbageError(
            _("There are no names under the header in row %(number)s. Put one person on each row.")
            % {"number": header.number}
        )
    raise GarbageError(_("There are no names. Put one person on each row."))


def read_sheet(sheet: Sheet, choices: Choices) -> Roster:
    """As many people as can be read."""
    layout = lay_out(sheet.rows, choices)
    people = []
    unreadable = []
    nameless = []
    has_names = layout.is_plain_list or bool(layout.name_columns)
    for row in layout.body if has_names else ():
        if _is_nameless(row, layout):
            nameless.append(row)
            continue
        try:
            people.append(_person(row, layout))
        except GarbageError as error:
            unreadable.append(str(error))
    if len(people) > MAX_ROWS:
        raise too_many_rows()
    outside = []
    for row in layout.outside:
        with suppress(GarbageError):
            outside.append(_person(row, layout)._replace(is_outside=True))
    notes = [
        *sheet.notes,
        *layout.notes,
        *note_on(nameless, _("Passed over for having no name: %(rows)s.")),
        *_cautions(people),
    ]
    return Roster(sheet, layout, people, outside, unreadable, notes)


def _is_nameless(row: RosterRow, layout: Layout) -> bool:
    return (
        not layout.is_plain_list and not _name_in(row, layout).full and all(map(is_tick, row.cells.values()))
    )


def _person(row: RosterRow, layout: Layout) -> Person:
    division, house = (_grouping(row, layout, role) for role in (Role.DIVISION, Role.HOUSE))
    return _named_person(row, layout)._replace(division=division, house=house)


def _grouping(row: RosterRow, layout: Layout, role: Role) -> str:
    name = " ".join(layout.cell(row, role).split())
    if _NO_GROUPING.fullmatch(name):
        return ""
    if len(name) > MAX_GROUPING_NAME or not name.isprintable() or _NOT_A_GROUPING.search(name):
        if role is Role.HOUSE:
            problem = _("%(text)s cannot be the name of a house. Give one of up to %(most)s letters.")
        else:
            problem = _("%(text)s cannot be the name of a division. Give one of up to %(most)s letters.")
        raise row.error(problem % {"text": quoted(name), "most": MAX_GROUPING_NAME})
    return name


def _named_person(row: RosterRow, layout: Layout) -> Person:
    if layout.is_plain_list:
        text, email = name_and_email_anywhere(row)
        _require_not_a_header(row, text, layout)
        return _with_whole_name(text, email, row, layout)

    name = _name_in(row, layout)
    email_cell = layout.cell(row, Role.EMAIL)
    _require_fitting(row, name.full, email_cell, layout)
    text, email = name_and_email(row, name.full, email_cell)
    if name.has_parts:
        first, family = (" ".join(part.split())[:MAX_NAME] for part in (name.first, name.family))
        legal_name = _legal_name(row, layout)
        return Person(
            Name(text, first, family), email, row.number, legal_name="" if legal_name == text else legal_name
        )
    return _with_whole_name(text, email, row, layout)


def _with_whole_name(text: str, email: str, row: RosterRow, layout: Layout) -> Person:
    name = as_written(text, layout.order, NameStyle(layout.order, layout.has_two_family_names))
    return Person(name, email, row.number, is_whole=needs_an_order(Name(text)))


def _legal_name(row: RosterRow, layout: Layout) -> str:
    """Return the name without its preferred parts. It is empty unless the row has some, and both legal ones."""
    has_preferred = layout.cell(row, Role.PREFERRED_NAME) or layout.cell(row, Role.PREFERRED_FAMILY_NAME)
    first, family = layout.cell(row, Role.FIRST_NAME), layout.cell(row, Role.FAMILY_NAME)
    name = " ".join(f"{first} {family}".split())[:MAX_NAME]
    return name if has_preferred and first and family and name.isprintable() else ""


def _preferred(row: RosterRow, layout: Layout, role: Role) -> str:
    text = layout.cell(row, role)
    return "" if _NO_PREFERENCE.fullmatch(text) else text


def _name_in(row: RosterRow, layout: Layout) -> Name:
    whole = layout.cell(row, Role.NAME)
    family = _preferred(row, layout, Role.PREFERRED_FAMILY_NAME) or layout.cell(row, Role.FAMILY_NAME)
    preferred = _preferred(row, layout, Role.PREFERRED_NAME)
    if family and preferred:
        # Some people fill in the whole of the name that they prefer.
        preferred = words_besides(preferred, family) or preferred
    first = preferred or layout.cell(row, Role.FIRST_NAME)
    roles = layout.roles.values()
    if not whole:
        # With no family names beside it, a column of first names may well hold whole ones.
        return from_parts(first, family) if family or Role.FAMILY_NAME in roles else Name(first)
    rest = words_besides(whole, f"{first} {family}")
    is_whole = rest is not None and bool(first or family)
    if layout.name_is_one_part and not is_whole:
        return from_parts(first, whole) if Role.FIRST_NAME in roles else from_parts(whole, family)
    if is_whole or (first and family):
        return Name(whole, first or rest or "", family or rest or "")
    return Name(whole)


def _require_fitting(row: RosterRow, name: str, email: str, layout: Layout) -> None:
    header = layout.header
    has_email = is_email(email) or "@" in name
    is_too_wide = header is not None and 0 < header.width <= max(row.cells)
    if is_too_wide and not has_email and not layout.is_chosen:
        problem = _(
            "%(text)s is past the last column of the header. If a cell holds a comma "
            "or a semicolon, put it in double quotes; otherwise choose what each column holds."
        )
        raise row.error(problem % {"text": quoted(row.cells[max(row.cells)])})
    _require_not_a_header(row, name, layout)
    if not name and "@" not in email:
        problem = _("%(text)s has nothing in the name column. Add the name, or leave the row out.")
        raise row.error(problem % {"text": quoted(row.text)})


def _require_not_a_header(row: RosterRow, name: str, layout: Layout) -> None:
    part_read = RosterRow(row.number, {column: row.cells.get(column, "") for column in layout.roles})
    if strength(RosterRow(row.number, {0: name})) or strength(part_read) >= SURELY_A_HEADER:
        problem = _(
            "%(text)s looks like a header among the names. Leave it out, and check the columns under it."
        )
        raise row.error(problem % {"text": quoted(row.text)})


def _is_odd(name: str) -> bool:
    return sounds_like_title(name) or _THREE_DIGITS.search(name) is not None


def _cautions(people: list[Person]) -> list[str]:
    def rows(people: Iterable[Person]) -> list[RosterRow]:
        return [RosterRow(person.row, {0: person.name}) for person in people]

    doubts = {person: shortened(person.name_parts, NameStyle()).doubt for person in people}
    doubtful = [person for person in people if doubts[person] not in (None, Doubt.UNANSWERED)]
    with_commas = [person for person in people if "," in person.name]
    odd = [person for person in people if _is_odd(person.name)]
    notes = [
        *note_on(rows(with_commas), _("Kept as one name, comma and all: %(rows)s.")),
        *note_on(rows(odd), _("Read as a name, but check it: %(rows)s.")),
        *note_on(rows(doubtful), _("Check the public name: %(rows)s.")),
    ]
    counts = Counter(person.name for person in people)
    if shared := [quoted(name) for name, count in counts.items() if count > 1]:
        notes.append(_("On more than one row, and kept each time: %(names)s.") % {"names": listed(shared)})
    return notes
