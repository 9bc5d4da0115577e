"""Noting a leaver, or giving a seat to a substitute."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.competitions.models import Table
from league.competitions.nights.seat_changes import set_rounds, substitute
from league.competitions.sheets.loading import seats_of
from league.core.errors import RefusedError
from league.pages.common.actions import refusals_shown
from league.pages.common.finding import find_own
from league.pages.common.forms import NumberField, RoundField, posted
from league.pages.nights.attendance import PlayerChoiceForm, chosen_player
from league.pages.tables.common import SCORED_BY_HAND, show_table


class PresenceForm(forms.Form):
    seat = NumberField()
    first_round = RoundField()
    left_after = RoundField(least=0, required=True)


class SubstituteForm(PlayerChoiceForm):
    seat = NumberField()


@login_required
def people(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_own(request, SCORED_BY_HAND, pk)
    if request.method == "POST":
        # A walk-in is not added to the roster if they cannot be seated.
        with refusals_shown(request), transaction.atomic():
            _change_seat(request, table)
            return redirect(table)
    seats = seats_of(table)
    presence = []
    for seat in seats:
        left_after = seat.left_after if seat.has_left else table.rounds_played
        initial = {"first_round": seat.first_round, "left_after": left_after}
        presence.append((seat, PresenceForm(initial=initial, auto_id=False)))
    form = SubstituteForm(auto_id=True)
    return show_table(request, "tables/people.html", table, seats=seats, presence=presence, form=form)


def _change_seat(request: HttpRequest, table: Table) -> None:
    if "leave" in request.POST or "stay" in request.POST:
        data = posted(request, PresenceForm)
        left_after = None if "stay" in request.POST else data["left_after"]
        set_rounds(request.user, table, data["seat"], left_after, data["first_round"])
    elif night := table.sitting.night:
        data = posted(request, SubstituteForm)
        substitute(request.user, table, data["seat"], chosen_player(request, night, data))
    else:
        raise RefusedError("Only a night's tables take substitutes.")
