"""How a sheet is to be read: as the organiser has chosen, and otherwise as seems likeliest."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from django.utils.translation import gettext as _

from games.errors import GarbageError
from league.clubs.names import Order
from league.clubs.rosters.bounds import outside_rows
from league.clubs.rosters.cells import (
    has_letters,
    is_typed_with_a_comma,
    without_markers,
    words_besides,
    words_of,
)
from league.clubs.rosters.guessing import (
    NAME_ROLES,
    Role,
    find_header,
    guess_roles,
    is_caption,
    meaning_in,
    person_above,
    says_family_name_first,
    title_of_list,
)
from league.clubs.rosters.remarks import labels_others
from league.clubs.rosters.rows import RosterRow, column_label, listed, note_on, quoted
from league.clubs.rosters.spanish_and_french import Meaning, says_two_family_names

NO_HEADER = 0


@dataclass(frozen=True)
class Choices:
    sheet: str | None = None
    #: From 1, as a spreadsheet shows it, or `NO_HEADER`.
    header_row: int | None = None
    #: From the left. Any further columns are ignored.
    columns: Sequence[Role] | None = None
    #: For a column of whole names.
    family_name_first: bool | None = None
    #: The numbers of rows to leave out.
    skip: Collection[int] = ()
    two_family_names: bool = False


@dataclass
class Layout:
    header: RosterRow | None
    #: The rows that stand for people.
    body: list[RosterRow]
    #: By column. It is empty for a list with no header whose columns have not been chosen.
    roles: Mapping[int, Role] = field(default_factory=dict)
    order: Order | None = None
    has_two_family_names: bool = False
    #: Rows below or beside the list, and remarks within it. Some may be people after all.
    outside: list[RosterRow] = field(default_factory=list)
    #: The numbers of the rows that follow a repeated header.
    restarts: set[int] = field(default_factory=set)
    #: Whether the roles are the organiser's own.
    is_chosen: bool = False
    notes: list[str] = field(default_factory=list)
    #: What had to be guessed on too little evidence.
    questions: list[str] = field(default_factory=list)

    @property
    def is_plain_list(self) -> bool:
        return self.header is None and not self.is_chosen

    @property
    def name_columns(self) -> list[int]:
        return [column for column, role in self.roles.items() if role in NAME_ROLES]

    @cached_property
    def name_is_one_part(self) -> bool:
        """Beside only "Surname" or only "First name", a column headed "Name" may be the other part."""
        parts = [role for role in (Role.FIRST_NAME, Role.FAMILY_NAME) if role in self.roles.values()]
        if len(parts) != 1:
            return False
        pairs = [(self.cell(row, Role.NAME), self.cell(row, parts[0])) for row in self.body]
        return any(name and part and words_besides(name, part) is None for name, part in pairs)

    @property
    def suggests_two_family_names(self) -> bool:
        headings = self.header.cells if self.header else {}
        return any(says_two_family_names(headings.get(column, "")) for column in self.name_columns)

    @cached_property
    def _second_family_name_columns(self) -> set[int]:
        headings = self.header.cells if self.header else {}
        return {column for column, text in headings.items() if meaning_in(text) is Meaning.SECOND_FAMILY_NAME}

    def cell(self, row: RosterRow, role: Role) -> str:
        """A role that has several columns gets them joined from the left, but a second family name comes last."""
        columns = [column for column, its_role in self.roles.items() if its_role is role]
        columns.sort(key=lambda column: (column in self._second_family_name_columns, column))
        return " ".join(row.cells[column] for column in columns if column in row.cells)


def lay_out(rows: Sequence[RosterRow], choices: Choices) -> Layout:
    rows = _with_gaps(rows)
    header = _header(rows, choices.header_row)
    rows = [row for row in rows if row.number not in choices.skip or row == header]
    layout = _under_header(header, rows) if header else _as_list(rows)
    if choices.columns is not None:
        layout.roles = {column: role for column, role in enumerate(choices.columns) if role != Role.IGNORE}
        layout.is_chosen = True
        if not layout.name_columns:
            layout.questions.append(_("No column is chosen for names. Choose what each column holds."))
    elif header:
        _guess_columns(layout, header)
    _set_outside_apart(layout)
    if layout.is_plain_list and (row := next(filter(is_typed_with_a_comma, layout.body), None)):
        question = _(
            "with no header, %(text)s could be one person or several. "
            "Choose what each column holds, or check that such a row is one person, family name first."
        ) % {"text": quoted(", ".join(row.cells.values()))}
        layout.questions.append(str(row.error(question)))
    if header and choices.header_row is None:
        _check_above(layout, header, rows[: rows.index(header)])
    layout.order = _order(layout, choices.family_name_first)
    layout.has_two_family_names = choices.two_family_names
    layout.notes += _notes_on_columns(layout)
    return layout


def _with_gaps(rows: Sequence[RosterRow]) -> list[RosterRow]:
    with_gaps = [replace(row, gap=row.number - before.number - 1) for before, row in pairwise(rows)]
    return [*rows[:1], *with_gaps]


def _set_outside_apart(layout: Layout) -> None:
    if not layout.is_plain_list and not layout.name_columns:
        return
    outside = outside_rows(layout.body, layout.name_columns, layout.restarts)
    layout.outside = [row for row in layout.body if row.number in outside]
    layout.body = [row for row in layout.body if row.number not in outside]
    layout.notes += note_on(layout.outside, _("Left out, as not being part of the list: %(rows)s."))


def _header(rows: Sequence[RosterRow], number: int | None) -> RosterRow | None:
    if number is None:
        return find_header(rows)
    header = next((row for row in rows if row.number == number), None)
    if header is None and number != NO_HEADER:
        raise GarbageError(_("Row %(number)s is empty, so it cannot be the header.") % {"number": number})
    return header


def _under_header(header: RosterRow, rows: Sequence[RosterRow]) -> Layout:
    place = rows.index(header)
    above = rows[:place]
    repeats = {_wording(row) for row in (*above, header)}
    body = []
    passed = []
    restarts = set()
    for before, row in pairwise(rows[place:]):
        if _is_passed_over(row) or _wording(row) in repeats:
            passed.append(row)
            continue
        body.append(_with_gap_of(before, row) if passed and passed[-1] is before else row)
        if _wording(before) == _wording(header):
            restarts.add(row.number)
    if len(header.cells) == 1:
        body = [row for row in without_markers(body) if row.cells]
    notes = [
        *note_on(above, _("Passed over as a title: %(rows)s.")),
        _("Row %(number)s is the header.") % {"number": header.number},
        *note_on(passed, _("Passed over as a repeated header, a total or a comment: %(rows)s.")),
    ]
    return Layout(header, body, restarts=restarts, notes=notes)


def _is_passed_over(row: RosterRow) -> bool:
    """Say whether a row is a caption that has no bearing on the rows under it."""
    return is_caption(row) and not labels_others(row)


def _with_gap_of(caption: RosterRow, row: RosterRow) -> RosterRow:
    """Carry the gap above a caption down to the row under it, since the caption itself is dropped."""
    return replace(row, gap=max(row.gap, caption.gap))


def _wording(row: RosterRow) -> frozenset[tuple[int, str]]:
    return frozenset((column, text.casefold()) for column, text in row.cells.items())


def _as_list(rows: Sequence[RosterRow]) -> Layout:
    title = title_of_list(rows)
    items = rows[len(title) :]
    body = []
    passed = []
    had_marker = []
    for item, row in zip(items, without_markers(items), strict=True):
        if _is_passed_over(item) or not row.cells:
            passed.append(item)
        else:
            body.append(row)
            had_marker.append(row != item)
    notes = [
        *note_on(title, _("Passed over as a title: %(rows)s.")),
        _("There is no header, so each row was read as one person."),
        *note_on(passed, _("Passed over as a total, a comment or an empty item: %(rows)s.")),
    ]
    every_cell_has_letters = all(has_letters(text) for row in body for text in row.cells.values())
    if any(had_marker) or not every_cell_has_letters:
        notes.append(_("Numbers and bullets beside the names were left out."))
    if len(body) > 2 and _first_stands_apart(body, had_marker):
        notes += note_on(body[:1], _("Read as a name, but leave it out if it is a title: %(rows)s."))
    return Layout(None, body, notes=notes)


def _first_stands_apart(rows: Sequence[RosterRow], had_marker: Sequence[bool]) -> bool:
    """Whether the first row lacks something that the others have, or has a gap after it."""
    first, second, third = rows[:3]
    has_gap_after = second.number - first.number > third.number - second.number
    only_one_without_email = "@" not in first.text and all("@" in other.text for other in rows[1:])
    only_one_without_marker = not had_marker[0] and all(had_marker[1:])
    return has_gap_after or only_one_without_email or only_one_without_marker


def _guess_columns(layout: Layout, header: RosterRow) -> None:
    layout.roles, questions = guess_roles(header, layout.body)
    has_several_columns = bool(layout.body) and all(len(words_of(row)) > 1 for row in layout.body)
    if len(header.cells) == 1 and has_several_columns:
        # A lone "Players" may be a title over first and last names.
        question = _("%(text)s is the only heading over several columns. Choose what each holds.")
        questions = [question % {"text": quoted(header.text)}]
    layout.questions += [str(header.error(question)) for question in questions]


def _check_above(layout: Layout, header: RosterRow, above: Sequence[RosterRow]) -> None:
    if row := person_above(header, above):
        question = _(
            "%(text)s looks like a person, but is above the header in row %(number)s, "
            "and so is not read. Move the header to the top, or choose another."
        ) % {"text": quoted(row.text), "number": header.number}
        layout.questions.append(str(row.error(question)))


def _order(layout: Layout, family_name_first: bool | None) -> Order | None:
    if family_name_first is not None:
        return Order.FAMILY_NAME_FIRST if family_name_first else Order.FIRST_NAME_FIRST
    if layout.header and says_family_name_first(layout.cell(layout.header, Role.NAME)):
        return Order.FAMILY_NAME_FIRST
    return None


def _notes_on_columns(layout: Layout) -> list[str]:
    header = layout.header
    notes = [role.note_on_reading(column, header) for column, role in layout.roles.items()]
    if layout.order == Order.FAMILY_NAME_FIRST:
        notes.append(_("Read whole names with the family name first."))
    if not layout.roles:
        return notes
    if Role.EMAIL not in layout.roles.values():
        notes.append(_("Read no column of emails."))
    filled = set(header.cells if header else ()).union(*(row.cells for row in layout.body))
    if unread := sorted(filled - set(layout.roles)):
        labels = [column_label(column, header) for column in unread]
        notes.append(_("Did not read %(columns)s.") % {"columns": listed(labels)})
    return notes
