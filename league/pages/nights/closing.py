"""Closing a night, and reopening it."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy

from league.competitions.models import Table
from league.competitions.nights.closing import close_night, reopen_night
from league.competitions.seating.tables import tables_without_a_result
from league.competitions.sheets.loading import named_seats
from league.pages.common.actions import button, refusals_shown
from league.pages.common.lookups import find_own
from league.pages.nights.night import NIGHTS, conflicted_tables, show_night

_ENDINGS = {
    "score": gettext_lazy("Score it as it stands"),
    "later": gettext_lazy("The sheet will be typed in later"),
    "void": gettext_lazy("Do not count it"),
}


def _likely_ending(table: Table) -> str | None:
    if not table.rounds_played:
        return "void" if table.is_online else "later"
    # Only the organiser knows whether the saved rounds of a sheet that was left for later are all of it.
    return None if table.is_on_paper else "score"


class ClosingForm(forms.Form):
    """A choice for each of the `tables` in `initial`. The service names any that is missing."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for table in self.initial["tables"]:
            endings = dict(_ENDINGS)
            if table.is_online:
                del endings["later"]
            self.fields[f"table_{table.pk}"] = forms.ChoiceField(
                choices=endings, initial=_likely_ending(table), widget=forms.RadioSelect
            )

    def rows(self) -> list[tuple[Table, forms.BoundField]]:
        return list(zip(self.initial["tables"], self, strict=True))

    def clean(self) -> dict[str, Any]:
        return {"decisions": {table.pk: self.cleaned_data.get(field.name) for table, field in self.rows()}}


@login_required
def close(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, NIGHTS, pk)
    initial = {"tables": list(tables_without_a_result(night).prefetch_related(named_seats()))}
    if request.method == "POST":
        form = ClosingForm(request.POST, initial=initial)
        form.full_clean()
        with refusals_shown(request):
            close_night(request.user, night, **form.cleaned_data)
            return redirect(night)
    form = ClosingForm(initial=initial)
    return show_night(
        request,
        "nights/close.html",
        night,
        form=form,
        conflicted=conflicted_tables(night),
        has_card_tables=Table.objects.filter(
            sitting__night__in=night.in_the_room, mode=Table.Mode.CARDS
        ).exists(),
    )


reopen = button(NIGHTS, reopen_night)
