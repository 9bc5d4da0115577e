"""Typing in a whole sheet. The form is the paper's grid: 1 under whoever cleared first, 2 under the next."""

from contextlib import suppress
from typing import Any, NamedTuple

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from league.competitions.limits import MAX_DEALS
from league.competitions.models import Table
from league.competitions.scoring import typed_results
from league.competitions.sheets.grid import side_names
from league.competitions.sheets.loading import names_of, rounds_of, seats_of
from league.core.words import listed
from league.pages.common.forms import NumberField
from league.pages.tables.common import find_to_score
from league.pages.tables.result_pages import ResultForm, result_page

_USUAL_RACE = 18  # rounds
_SPARE_LINES = 2
_MORE_LINES = 6
_CELL = {"inputmode": "numeric", "autocomplete": "off", "maxlength": 2}


class GridLine(NamedTuple):
    number: int
    cells: list[forms.BoundField]
    blocked: forms.BoundField


class SheetForm(ResultForm):
    questions = ("misfit", "played", "void")

    line_count = NumberField(max_value=MAX_DEALS)
    misfit = forms.CharField(required=False)
    void = forms.CharField(required=False)

    def __init__(self, table: Table, request: HttpRequest) -> None:
        super().__init__(table, request)
        seats = seats_of(table)
        names = names_of(seats)
        self.saved = rounds_of(table)
        self.gone = [seat for seat in seats if seat.has_left]
        self.sides = table.rules.columns(len(names))
        self.names = side_names(names, self.sides)
        # Cells are named after the seat's id, so that a mark stays under its player if the seats are renumbered.
        self._seat_ids = [seat.pk for seat in seats[: self.sides]]
        self.lines_shown = self._count_lines(table)
        for line in range(1, self.lines_shown + 1):
            self._add_line(line)

    def _count_lines(self, table: Table) -> int:
        count = max(table.rules.rounds or _USUAL_RACE, len(self.saved)) + _SPARE_LINES
        with suppress(ValidationError):
            count = max(count, self.fields["line_count"].clean(self.data.get("line_count")))
        if "more" in self.data:
            count += _MORE_LINES
        return min(count, MAX_DEALS)

    def _add_line(self, line: int) -> None:
        saved = self._saved_line(line)
        order = self._sides_of(saved or [])
        for side, (seat_id, name) in enumerate(zip(self._seat_ids, self.names, strict=True)):
            label = _("Line %(line)s, %(name)s") % {"line": line, "name": name}
            self.fields[f"cell_{line}_{seat_id}"] = forms.CharField(
                required=False,
                initial=order.index(side) + 1 if side in order else "",
                widget=forms.TextInput({**_CELL, "aria-label": label}),
            )
        self.fields[f"blocked_{line}"] = forms.BooleanField(
            required=False,
            initial=saved == [],
            widget=forms.CheckboxInput({"aria-label": _("Line %(line)s was blocked") % {"line": line}}),
        )

    def _saved_line(self, line: int) -> list[int] | None:
        return self.saved[line - 1] if line <= len(self.saved) else None

    def _sides_of(self, cleared: list[int]) -> list[int]:
        return [(number - 1) % self.sides for number in cleared]

    def lines(self) -> list[GridLine]:
        return [
            GridLine(
                line, [self[f"cell_{line}_{seat_id}"] for seat_id in self._seat_ids], self[f"blocked_{line}"]
            )
            for line in range(1, self.lines_shown + 1)
        ]

    def result(self) -> dict[str, Any]:
        return {"rounds": self.cleaned_data["rounds"]}

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        rounds = [self._read(line) for line in self.lines()]
        while rounds and rounds[-1] is None:
            rounds.pop()
        if None in rounds:
            refusal = _(
                "Line %(line)s is empty, but a later one is not. Put 1 under whoever cleared, or tick Blocked."
            )
            raise ValidationError(refusal % {"line": rounds.index(None) + 1})
        return self.cleaned_data | {"rounds": rounds}

    def _read(self, line: GridLine) -> list[int] | None:
        """The seats that cleared, in order. It is empty for a blocked deal, and None for a blank line."""
        marks = {side: self.cleaned_data[cell.name] for side, cell in enumerate(line.cells)}
        marks = {side: mark for side, mark in marks.items() if mark}
        if self.cleaned_data[line.blocked.name]:
            if marks:
                refusal = _("Line %(line)s is ticked as blocked, but also says that somebody cleared.")
                raise ValidationError(refusal % {"line": line.number})
            return []
        if not marks:
            return None
        order = sorted(marks, key=lambda side: marks[side])
        typed = [marks[side] for side in order]
        if typed != [str(position) for position in range(1, len(order) + 1)]:
            refusal = _(
                "Line %(line)s has %(marks)s. Put 1 under whoever cleared first, 2 under the next, and so on."
            )
            raise ValidationError(refusal % {"line": line.number, "marks": listed(typed)})
        # A pair has one column, so an unchanged line keeps the saved account of which partner finished.
        saved = self._saved_line(line.number)
        if saved and self._sides_of(saved) == order:
            return saved
        return [side + 1 for side in order]


@login_required
def write_sheet(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_to_score(request, pk)
    form = SheetForm(table, request)
    return result_page(
        request, table, form, typed_results.write_sheet, "tables/sheet_form.html", _("The sheet is saved.")
    )
