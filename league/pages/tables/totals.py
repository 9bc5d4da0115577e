"""Typing in the totals of a table that kept nothing else, and clearing them."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.competitions.models import Table
from league.competitions.scoring import totals_only
from league.competitions.sheets.grid import side_names
from league.competitions.sheets.loading import names_of, seats_of
from league.pages.common.forms import NumberField
from league.pages.tables.common import find_to_score
from league.pages.tables.result_pages import ResultForm, result_page


class TotalsForm(ResultForm):
    questions = ("odd", "first", "played", "void")

    # A seat's id changes hands with a substitute, so it is the entries that show whose totals these are.
    seated = forms.CharField(required=False)
    odd = forms.CharField(required=False)
    first = NumberField(required=False)
    void = forms.CharField(required=False)

    def __init__(self, table: Table, request: HttpRequest) -> None:
        super().__init__(table, request)
        seats = seats_of(table)
        by_seat = names_of(seats)
        names = side_names(by_seat, table.rules.columns(len(by_seat)))
        self.seated_now = ".".join(str(seat.entry_id) for seat in seats)
        self._boxes = [f"total_{side}" for side in range(1, len(names) + 1)]
        saved = table.typed_totals or [None] * len(names)
        for box, name, total in zip(self._boxes, names, saved, strict=True):
            errors = dict.fromkeys(("invalid", "min_value"), _("A total is a whole number, from 0 up."))
            self.fields[box] = forms.IntegerField(
                label=name, initial=total, min_value=0, required=False, error_messages=errors
            )

    def boxes(self) -> list[forms.BoundField]:
        return [self[box] for box in self._boxes]

    def clean_seated(self) -> None:
        if self.cleaned_data["seated"] not in ("", self.seated_now):
            raise ValidationError(
                _("The players at this table have changed. Check each total, and try again.")
            )

    def result(self) -> dict[str, Any]:
        return {"totals": [self.cleaned_data[box] for box in self._boxes]}


@login_required
def write_totals(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_to_score(request, pk)
    form = TotalsForm(table, request)
    return result_page(
        request, table, form, totals_only.write_totals, "tables/totals.html", _("The totals are saved.")
    )


@login_required
@require_POST
def clear_totals(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_to_score(request, pk)
    form = ResultForm(table, request)
    saved = _("The totals are cleared.")
    return result_page(request, table, form, totals_only.clear_totals, "tables/clear_totals.html", saved)
