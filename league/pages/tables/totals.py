"""Typing in the totals of a table that kept nothing else."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.competitions.limits import MAX_REASON
from league.competitions.models import Table
from league.competitions.scoring import totals_only
from league.competitions.sheets.grid import side_names
from league.competitions.sheets.loading import names_of, seats_of
from league.core.errors import QuestionError, RefusedError
from league.pages.common.actions import ask, form_page, refusals_shown
from league.pages.tables.common import about, find_to_score


class TotalsForm(forms.Form):
    """A box for each of the `names` in `initial`, and one for a reason if it has a result to replace."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        totals = self.initial["totals"] or [None] * len(self.initial["names"])
        for side, (name, total) in enumerate(zip(self.initial["names"], totals, strict=True), 1):
            self.fields[f"total_{side}"] = forms.IntegerField(
                label=name, initial=total, min_value=0, required=False
            )
        if self.initial["has_result"]:
            self.fields["reason"] = forms.CharField(
                max_length=MAX_REASON, label="Why is the result being replaced?"
            )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        totals = [data.get(f"total_{side}") for side in range(1, len(self.initial["names"]) + 1)]
        return {"totals": totals, "reason": data.get("reason", "")}


@login_required
def write_totals(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_to_score(request, pk)
    seats = seats_of(table)
    names = names_of(seats)
    # A seat's id changes hands with a substitute, so it is the entries that show whose totals these are.
    seated = ".".join(str(seat.entry_id) for seat in seats)

    def save(data: dict[str, Any]) -> Table:
        if request.POST.get("seated", seated) != seated:
            raise RefusedError("The players at this table have changed. Check each total, and save again.")
        answers: dict[str, Any] = {name: request.POST.get(name) for name in ("odd", "played", "void")}
        totals_only.write_totals(request.user, table, **data, **answers)
        messages.success(request, "The totals are saved.")
        return table

    initial = {
        "names": side_names(names, table.rules.sides(len(names))),
        "totals": table.typed_totals,
        "has_result": bool(table.typed_totals) or table.rounds.exists(),
    }
    context = about(table) | {"club": table.club, "title": "Type in only the totals", "seated": seated}
    if table.typed_totals:
        context["remove"] = {
            "url": reverse("clear_totals", args=[pk]),
            "label": "Clear the totals",
            "confirm": "The game will have no result until you type one in. Clear them?",
        }
    return form_page(request, TotalsForm, save, initial=initial, template="tables/totals.html", **context)


@login_required
@require_POST
def clear_totals(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_to_score(request, pk)
    played: Any = request.POST.get("played")
    with refusals_shown(request):
        try:
            totals_only.clear_totals(request.user, table, played)
        except QuestionError as question:
            return ask(request, question, back=table.get_absolute_url(), club=table.club, **about(table))
    return redirect(table)
