"""Seating a latecomer."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.competitions.models import Table
from league.competitions.nights.latecomers import seat_latecomer
from league.pages.common.actions import refusals_shown
from league.pages.common.finding import find, find_own
from league.pages.common.forms import NumberField, RoundField, posted
from league.pages.nights.attendance import PlayerChoiceForm, chosen_player
from league.pages.nights.night import NIGHTS, show_night


class LatecomerForm(PlayerChoiceForm):
    table = NumberField(required=False)
    first_round = RoundField(placeholder="The next")


@login_required
def latecomer(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, NIGHTS, pk)
    in_play_or_latest = Q(status=Table.Status.PLAYING) | Q(sitting=night.sittings.last())
    tables = Table.objects.filter(in_play_or_latest, sitting__night=night)
    if request.method == "POST":
        # A walk-in is not added to the roster if they cannot be seated.
        with refusals_shown(request), transaction.atomic():
            data = posted(request, LatecomerForm)
            asked = None if data["table"] is None else find(request, tables, data["table"])
            player = chosen_player(request, night, data)
            table = seat_latecomer(request.user, night, player, asked, data["first_round"])
            messages.success(request, f"{player.name} joins table {table.number}.")
            return redirect(night)
    form = LatecomerForm(auto_id=True)
    return show_night(
        request, "nights/latecomer.html", night, form=form, tables=tables.prefetch_related("seats")
    )
