"""Noting a leaver or an absence, or giving a seat to a substitute."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from league.clubs.models import Player
from league.competitions.models import Night, Seat, Table
from league.competitions.modes import mode_of
from league.competitions.nights.arrivals import substitute
from league.competitions.nights.seat_changes import leave_now, set_first_round, set_rounds
from league.competitions.scoring.seats import require_round, seat_numbered
from league.competitions.sheets.loading import seats_of
from league.core.errors import QuestionError, RefusedError
from league.pages.common.actions import ask, back_or, refusals_shown
from league.pages.common.forms import NumberField, RoundField, posted
from league.pages.common.lookups import find_own
from league.pages.common.titles import change_minding_titles
from league.pages.nights.walk_ins import PlayerChoiceForm, chosen_player
from league.pages.tables.common import WITH_A_SHEET, about, remind_to_send_link, show_table


class SeatForm(forms.Form):
    seat = NumberField()
    played = forms.CharField(required=False)  # the answer, if the change reaches tables that have been played


class LeavingForm(SeatForm):
    left_after = RoundField(least=0, required=True)


class LeavingNowForm(forms.Form):
    leave_now = NumberField()  # the seat's number
    played = forms.CharField(required=False)


class JoiningForm(forms.Form):
    seat = NumberField(error_messages={"required": gettext_lazy("Choose who joined late.")})
    first_round = RoundField(required=True)


class SubstituteForm(PlayerChoiceForm):
    seat = NumberField(error_messages={"required": gettext_lazy("Choose whose seat they take.")})
    points = forms.CharField(required=False)  # the answer, if the seat's player has begun to play


@login_required
def people(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_own(request, WITH_A_SHEET, pk)
    if request.method == "POST":
        with refusals_shown(request):
            try:
                # This is one transaction, so a form that is refused adds no walk-in to the roster.
                change_minding_titles(request, [table.competition], lambda: _change_seat(request, table))
            except QuestionError as question:
                back = back_or(request, request.path)
                return ask(request, question, back=back, club=table.club, **about(table))
            return redirect(back_or(request, table))
        table = find_own(request, WITH_A_SHEET, pk)
    seats = seats_of(table)
    rows = []
    for seat in seats:
        # With no round saved the table may be on paper, so the organiser has to say.
        left_after = seat.left_after or table.rounds_played or None
        leaving = LeavingForm(initial={"left_after": left_after}, auto_id=False)
        rows.append((seat, leaving, mode_of(table).has_made_a_move(table, seat)))
    form = SubstituteForm(initial=request.POST.dict(), auto_id=True)
    latecomers = [seat.number for seat in seats if seat.first_round > 1]
    joining = JoiningForm(initial={"seat": max(latecomers, default=None)}, auto_id=True)
    return show_table(
        request, "tables/people.html", table, seats=seats, rows=rows, form=form, joining=joining
    )


def _change_seat(request: HttpRequest, table: Table) -> None:
    if "leave_now" in request.POST:
        data = posted(request, LeavingNowForm)
        leave_now(request.user, table, data["leave_now"], played=data["played"] or None)
        _say_how_they_left(request, table.seats.get(number=data["leave_now"]))
    elif "leave" in request.POST:
        _set_left_after(request, table, posted(request, LeavingForm)["left_after"])
    elif "absent" in request.POST:
        _set_left_after(request, table, 0)
    elif "stay" in request.POST:
        _set_left_after(request, table, None)
    elif "join" in request.POST:
        data = posted(request, JoiningForm)
        set_first_round(request.user, table, data["seat"], data["first_round"])
        seat = table.seats.get(number=data["seat"])
        done = _("%(name)s is marked as joining for round %(round)s.")
        messages.success(request, done % {"name": seat.entry, "round": seat.first_round})
    elif night := table.sitting.night:
        _substitute(request, table, night)
    else:
        raise RefusedError(_("Only a night's tables take substitutes."))


def _set_left_after(request: HttpRequest, table: Table, left_after: int | None) -> None:
    data = posted(request, SeatForm)
    if left_after:
        require_round(table, left_after)
    set_rounds(request.user, table, data["seat"], left_after, played=data["played"] or None)
    _say_how_they_left(request, table.seats.get(number=data["seat"]))


def _say_how_they_left(request: HttpRequest, seat: Seat) -> None:
    if seat.is_absent:
        messages.success(request, _("%(name)s is marked as never having come.") % {"name": seat.entry})
    elif seat.walked_out:
        done = _("%(name)s is marked as leaving during round %(round)s.")
        messages.success(request, done % {"name": seat.entry, "round": seat.first_round})
    elif seat.has_left:
        done = _("%(name)s is marked as leaving after round %(round)s.")
        messages.success(request, done % {"name": seat.entry, "round": seat.left_after})


def _substitute(request: HttpRequest, table: Table, night: Night) -> None:
    data = posted(request, SubstituteForm)
    player = chosen_player(request, night, data)
    is_second_tap = table.seats.filter(number=data["seat"], entry__player=player, left_after=None).exists()
    if not is_second_tap:
        before = seat_numbered(seats_of(table), data["seat"])
        substitute(request.user, table, data["seat"], player)
        # The question comes second, so that nobody answers it only to be refused.
        if data["points"] != "hand_over":
            _ask_if_a_game_is_lost(table, before, player)
    seated = {"name": player.name_for_organisers, "seat": data["seat"]}
    if table.is_online:
        messages.success(request, _("%(name)s has seat %(seat)s.") % seated)
        remind_to_send_link(request, table)
    else:
        done = _("%(name)s has seat %(seat)s. If the sheet is printed, write their name on it.")
        messages.success(request, done % seated)


def _ask_if_a_game_is_lost(table: Table, seat: Seat, substitute: Player) -> None:
    has_played = not seat.is_absent and (table.rounds_played >= seat.first_round or bool(table.typed_totals))
    if has_played and not seat.entry.is_guest and seat.entry.player_id != substitute.pk:
        question = ngettext(
            "%(name)s has played in this game, and has %(count)s point. "
            "If %(substitute)s takes the seat, the game counts for %(substitute)s instead.",
            "%(name)s has played in this game, and has %(count)s points. "
            "If %(substitute)s takes the seat, the game counts for %(substitute)s instead.",
            seat.points,
        ) % {"name": seat.entry, "count": seat.points, "substitute": substitute.name}
        answer = _("Give the seat and its points to %(name)s") % {"name": substitute.name}
        raise QuestionError(question, {"hand_over": answer}, "points")
