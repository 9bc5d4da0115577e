"""Withdrawing someone from a competition that is under way, and reinstating them."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from league.competitions.models import Competition, Entry
from league.competitions.ranking.rows import Standing
from league.competitions.setup import withdrawals as services
from league.competitions.standings.competitions import standings
from league.pages.common.actions import button, refusals_shown
from league.pages.common.finding import find_own, show
from league.pages.common.forms import NumberField, posted


class DropOutForm(forms.Form):
    player = NumberField(required=False)  # who had the entry when the page was shown


def withdrawals_context(competition: Competition, rows: Sequence[Standing]) -> dict[str, Any]:
    """For competitions/withdrawal_list.html."""
    gone = {row.entry.pk for row in rows if row.is_out}
    entries = competition.entries.with_names().order_by("player__public_name")
    return {
        "withdrawn": [(entry, services.can_be_reinstated(entry)) for entry in entries if entry.has_withdrawn],
        "still_in": [entry for entry in entries if not entry.has_withdrawn and entry.pk not in gone],
    }


@login_required
@require_safe
def withdrawals(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find_own(request, Competition.objects.filter(has_bots=False), pk)
    context = withdrawals_context(competition, standings(competition))
    return show(request, "competitions/withdrawals.html", competition, competition=competition, **context)


@login_required
@require_POST
def drop_out(request: HttpRequest, pk: int) -> HttpResponse:
    entry = find_own(request, Entry.objects.all(), pk)
    with refusals_shown(request):
        services.drop_out(request.user, entry, **posted(request, DropOutForm))
        if entry.has_withdrawn:
            messages.success(request, f"{entry} has withdrawn.")
        else:
            messages.success(request, f"{entry}, the reserve, now has the place.")
    return redirect(entry.competition)


reinstate = button(Entry.objects.all(), services.reinstate, then=lambda entry: entry.competition)
