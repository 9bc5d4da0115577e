"""What a roster's preview shows: the choices of how to read the file, and a line for each person."""

from copy import copy
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from league.clubs.file_orders import FileOrder
from league.clubs.importing import Likeness, Match
from league.clubs.models import Club
from league.clubs.names import NameStyle, Order
from league.clubs.public_names import give_public_names, order_choices
from league.clubs.rosters.guessing import Role, roles_in_a_list
from league.clubs.rosters.layout import NO_HEADER, Choices
from league.clubs.rosters.reading import Roster
from league.clubs.rosters.rows import TOP_ROWS, column_title, quoted
from league.clubs.services import in_saving_order, new_player
from league.clubs.short_names import Doubt
from league.core.errors import RefusedError
from league.pages.clubs.names import TWO_FAMILY_NAMES_HINT, TWO_FAMILY_NAMES_LABEL, Reading, other_readings

_MOST_ROWS = 2000
_MOST_COLUMNS = 60
_SAMPLES = 3


class Column(NamedTuple):
    field: forms.BoundField
    samples: list[str]


class ChoicesForm(forms.Form):
    """It starts from how the roster was read, whether that was chosen or guessed."""

    def __init__(
        self, roster: Roster, chosen: Choices, file_order: FileOrder, data: QueryDict | None = None
    ) -> None:
        super().__init__(data, auto_id=True)
        self.roster = roster
        self.chosen = chosen
        sheet, layout = roster.sheet, roster.layout
        if len(sheet.titles) > 1:
            self._add(
                "sheet",
                pgettext("of a workbook", "Sheet"),
                [(title, title) for title in sheet.titles],
                sheet.title,
            )
        label = _("Row %(number)s: %(text)s")
        rows = [
            (row.number, label % {"number": row.number, "text": quoted(", ".join(row.cells.values()))})
            for row in sheet.rows[:TOP_ROWS]
        ]
        header_row = layout.header.number if layout.header else NO_HEADER
        no_header = (NO_HEADER, pgettext("header of a sheet", "There is none"))
        self._add("header_row", pgettext("of a sheet", "Header"), [no_header, *rows], header_row)
        if file_order.example:
            self._add_order(file_order.example, file_order)
        if file_order.may_have_two_family_names:
            self.fields["two_family_names"] = forms.BooleanField(
                required=False,
                initial=chosen.two_family_names,
                label=TWO_FAMILY_NAMES_LABEL,
                help_text=TWO_FAMILY_NAMES_HINT,
            )
        roles = [(role.value, role.label) for role in Role]
        likely = layout.roles if layout.header or layout.is_chosen else roles_in_a_list(layout.body)
        self.filled = sorted({column for row in layout.body for column in row.cells} | set(likely))[
            :_MOST_COLUMNS
        ]
        for column in self.filled:
            title = column_title(column, layout.header)
            self._add(f"column_{column}", title, roles, likely.get(column, Role.IGNORE).value)

    def _add(self, name: str, label: str, choices: list[Any], initial: object) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label, choices=choices, initial=str(initial), required=False
        )

    def _add_order(self, example: str, file_order: FileOrder) -> None:
        self.fields["order"] = forms.ChoiceField(
            label=_("Which is the first name in %(name)s?") % {"name": quoted(example)},
            choices=order_choices(example, file_order.style),
            initial=file_order.order,
            required=False,
            widget=forms.RadioSelect({"required": True}),
        )

    def columns(self) -> list[Column]:
        found = []
        for column in self.filled:
            values = (row.cells[column] for row in self.roster.layout.body if column in row.cells)
            found.append(Column(self[f"column_{column}"], list(islice(values, _SAMPLES))))
        return found

    def chosen_now(self) -> Choices:
        """What has been chosen so far. Another sheet has other columns, so those are guessed afresh."""
        if not self.is_valid():
            raise RefusedError(_("Those choices do not fit this file. Add the players again."))
        changed = {name for name in self.changed_data if name in self.data}
        data = self.cleaned_data
        choices = self.chosen
        if "order" in changed and data["order"]:
            choices = replace(choices, family_name_first=data["order"] == Order.FAMILY_NAME_FIRST)
        if "two_family_names" in data:
            choices = replace(choices, two_family_names=data["two_family_names"])
        if "sheet" in changed:
            return replace(
                choices, sheet=data["sheet"], header_row=None, columns=None, family_name_first=None
            )
        if "header_row" in changed:
            choices = replace(choices, header_row=int(data["header_row"] or NO_HEADER))
        if any(name.startswith("column_") for name in changed):
            roles = [
                Role(data.get(f"column_{column}") or Role.IGNORE) for column in range(max(self.filled) + 1)
            ]
            return replace(choices, columns=roles)
        return choices


@dataclass(frozen=True)
class PreviewRow:
    match: Match
    is_ticked: bool
    shown: str
    doubt: str
    readings: list[Reading]
    order: Order | None  # the reading that the organiser has picked
    may_be_erased: bool

    @property
    def needs_a_look(self) -> bool:
        if self.match.person.is_outside:
            return False
        return (
            bool(self.doubt) or self.may_be_erased or self.match.likeness not in (Likeness.NEW, Likeness.HERE)
        )


def preview_rows(
    club: Club, style: NameStyle, matches: list[Match], ticks: dict[int, bool], orders: dict[int, Order]
) -> dict[str, Any]:
    """A long list is cut short, and then shows first the rows that need a look."""
    rows = [_row(club, style, match, ticks, orders) for match in matches]
    rows = _with_numbers(club, style, rows)
    if len(rows) > _MOST_ROWS:
        rows.sort(key=lambda row: (row.match.person.is_outside, not row.needs_a_look))
    return {
        "rows": rows[:_MOST_ROWS],
        "unshown": len(rows[_MOST_ROWS:]),
        "unshown_new": len([row for row in rows[_MOST_ROWS:] if row.is_ticked]),
        "new": len([row for row in rows if row.is_ticked]),
        "known": len(
            [row for row in rows if row.match.likeness == Likeness.HERE and not row.match.person.is_outside]
        ),
        "outside": len([row for row in rows if row.match.person.is_outside and not row.is_ticked]),
        "may_have_erased": any(row.may_be_erased for row in rows),
        "to_check": len([row for row in rows if row.needs_a_look]),
    }


def _with_numbers(club: Club, style: NameStyle, rows: list[PreviewRow]) -> list[PreviewRow]:
    """Number the newcomers whose public names read the same, as saving them would."""
    newcomers = {
        index: new_player(club, row.match.person.name_parts)
        for index, row in enumerate(rows)
        if row.is_ticked and not row.order and row.match.likeness != Likeness.FORMER
    }
    as_it_will_be = copy(club)
    as_it_will_be.name_order, as_it_will_be.two_family_names = style
    give_public_names(as_it_will_be, in_saving_order(newcomers.values()))
    return [
        replace(row, shown=newcomers[index].public_name) if index in newcomers else row
        for index, row in enumerate(rows)
    ]


def _row(
    club: Club, style: NameStyle, match: Match, ticks: dict[int, bool], orders: dict[int, Order]
) -> PreviewRow:
    person = match.person
    is_ticked = ticks.get(person.row, match.is_added_unless_told)
    shown, doubt = match.public_name(club, style)
    # The question above the list is about these names, so they get none of their own.
    awaits_the_answer = doubt == Doubt.UNANSWERED
    is_settled = match.is_on_the_roster or club.full_names or awaits_the_answer
    readings = [] if is_settled else other_readings(person.name_parts, shown, style)
    may_be_erased = club.has_erased_since_import and match.is_added_unless_told
    words = doubt.words if doubt and not awaits_the_answer else ""
    return PreviewRow(match, is_ticked, shown, words, readings, orders.get(person.row), may_be_erased)
