"""Seating a latecomer."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.clubs.models import Player
from league.competitions.guards import begin_night_change
from league.competitions.models import Night, Seat, Table
from league.competitions.nights.attendance import change_attendance
from league.competitions.nights.latecomers import seat_latecomer
from league.competitions.seating.tables import open_tables
from league.core.errors import NoFreeSeatError
from league.pages.common.actions import refusals_shown
from league.pages.common.finding import find, find_own
from league.pages.common.forms import NumberField, RoundField, posted
from league.pages.nights.night import NIGHTS, show_night
from league.pages.nights.walk_ins import PlayerChoiceForm, chosen_player
from league.pages.tables.common import remind_to_send_link


class LatecomerForm(PlayerChoiceForm):
    table = NumberField(required=False)
    first_round = RoundField(placeholder="The next")


@login_required
def latecomer(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, NIGHTS, pk)
    in_play_or_latest = Q(status=Table.Status.PLAYING) | Q(sitting=night.sittings.last())
    tables = Table.objects.filter(in_play_or_latest, sitting__night=night)
    if request.method == "POST":
        # A walk-in is not added to the roster by a form that has to be put right and sent again.
        with refusals_shown(request), transaction.atomic():
            data = posted(request, LatecomerForm)
            asked = None if data["table"] is None else find(request, tables, data["table"])
            _seat(request, night, chosen_player(request, night, data), asked, data["first_round"])
            return redirect(night)
    form = LatecomerForm(initial=request.POST.dict(), auto_id=True)
    return show_night(
        request, "nights/latecomer.html", night, form=form, tables=tables.prefetch_related("seats")
    )


def _seat(
    request: HttpRequest, night: Night, player: Player, table: Table | None, first_round: int | None
) -> None:
    begin_night_change(request.user, night)
    own = open_tables(night).filter(seats__entry__player=player, seats__outcome=Seat.Outcome.PLAYING).first()
    # A second tap must not move them on to what has become the smallest table.
    if own and table in (None, own):
        messages.success(request, f"{player.name} has a seat at table {own.number}.")
        return
    try:
        seated = seat_latecomer(request.user, night, player, table, first_round)
    except NoFreeSeatError as refusal:
        change_attendance(request.user, night, arrived=[player.pk])
        messages.warning(request, f"{refusal} {player.name} is ticked off for the next game.")
        return
    messages.success(request, f"{player.name} joins table {seated.table.number}.")
    if seated.table.is_online:
        remind_to_send_link(request, seated.table)
    if seated.moved_from and seated.moved_from.is_online:
        messages.warning(request, f"The seats at table {seated.moved_from.number} have changed.")
    elif seated.moved_from:
        messages.warning(
            request,
            f"The seats at table {seated.moved_from.number} have changed. If its sheet is printed, print it again "
            "from that table's page. Its QR code still works.",
        )
