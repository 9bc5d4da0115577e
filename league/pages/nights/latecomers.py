"""Seating a latecomer."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from league.clubs.models import Player
from league.competitions.guards import begin_night_change
from league.competitions.models import Night, Seat, Sitting, Table
from league.competitions.models.tables import HAS_SCORES
from league.competitions.nights.arrivals import Seated, own_night, people_at, seat_latecomer
from league.competitions.nights.attendance import change_attendance
from league.competitions.seating.tables import open_tables
from league.core.errors import NoFreeSeatError, QuestionError
from league.pages.common.actions import all_or_nothing, refusals_shown
from league.pages.common.forms import NumberField, RoundField, posted
from league.pages.common.lookups import find, find_own
from league.pages.nights.night import NIGHTS, ask_at_night, show_night
from league.pages.nights.walk_ins import PlayerChoiceForm, chosen_player
from league.pages.tables.common import remind_to_send_link

_MOST_ROUNDS_OFFERED = 15
_QUICKEST_ROUND = timedelta(minutes=2)


class LatecomerForm(PlayerChoiceForm):
    table = NumberField(required=False)
    first_round = RoundField(placeholder=pgettext_lazy("round", "The next"))


@login_required
def latecomer(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, NIGHTS, pk)
    in_play_or_latest = Q(status=Table.Status.PLAYING) | Q(sitting=night.sittings.last())
    tables = Table.objects.filter(in_play_or_latest, sitting__night=night)
    if request.method == "POST":
        with refusals_shown(request):
            data = posted(request, LatecomerForm)
            asked = None if data["table"] is None else find(request, tables, data["table"])
            try:
                # A walk-in is not added to the roster by a form that has to be put right and sent again.
                with all_or_nothing(request):
                    _seat(request, night, chosen_player(request, night, data), asked, data["first_round"])
            except QuestionError as question:
                return ask_at_night(request, question, night, back=request.path)
            return redirect(night)
    form = LatecomerForm(initial=request.POST.dict(), auto_id=True)
    sizes = [(table, people_at(table.seats.all())) for table in tables.prefetch_related("seats")]
    return show_night(request, "nights/latecomer.html", night, form=form, tables=sizes)


def _seat(
    request: HttpRequest, night: Night, player: Player, table: Table | None, first_round: int | None
) -> None:
    begin_night_change(request.user, night)
    if table is None:
        night = own_night(request.user, night, player)
    own = open_tables(night).filter(seats__entry__player=player, seats__outcome=Seat.Outcome.PLAYING).first()
    # A second tap must not move them on to what has become the smallest table.
    if own and table in (None, own):
        messages.success(
            request,
            _("%(name)s has a seat at table %(table)s.")
            % {"name": player.name_for_organisers, "table": own.number},
        )
        return
    try:
        seated = seat_latecomer(request.user, night, player, table, first_round)
    except NoFreeSeatError as refusal:
        change_attendance(request.user, night, arrived=[player.pk])
        ticked = _("%(name)s is ticked off for the next game.") % {"name": player.name_for_organisers}
        messages.warning(request, f"{refusal} {ticked}")
        return
    if first_round is None and _may_have_begun_on_paper(night, seated):
        raise _which_round(seated.table, player)
    _announce(request, seated, player)


def _may_have_begun_on_paper(night: Night, seated: Seated) -> bool:
    table = seated.table
    if seated.is_back or table.is_online or table.rounds_played or table.planned_rounds == 1:
        return False
    if _has_only_just_been_seated(night, table.sitting):
        return False
    # A game cannot have begun without them unless it had two other sides.
    starters = table.seats.filter(first_round=1).exclude(outcome=Seat.Outcome.ABSENT)
    return starters.count() > (4 if table.rules.teams else 2)


def _has_only_just_been_seated(night: Night, sitting: Sitting) -> bool:
    """A past night is being entered from paper, so for that the time of its seating says nothing."""
    if night.date < night.club.today() or sitting.tables.filter(HAS_SCORES).exists():
        return False
    return sitting.seated_at is not None and timezone.now() < sitting.seated_at + _QUICKEST_ROUND


def _which_round(table: Table, player: Player) -> QuestionError:
    last = min(table.planned_rounds or _MOST_ROUNDS_OFFERED, _MOST_ROUNDS_OFFERED)
    answers = {str(each): _("Round %(number)s") % {"number": each} for each in range(1, last + 1)}
    answers["1"] = _("Round 1: it has not begun")
    question = _(
        "Table %(table)s has no round saved, but may be scoring on paper. For which round does %(name)s join?"
    )
    values = {"table": table.number, "name": player.name_for_organisers}
    return QuestionError(question % values, answers, "first_round")


def _announce(request: HttpRequest, seated: Seated, player: Player) -> None:
    number = seated.table.number
    if seated.is_back:
        messages.success(
            request,
            _("%(name)s is back at table %(table)s, with their own layout and points.")
            % {"name": player.name_for_organisers, "table": number},
        )
    else:
        messages.success(
            request,
            _("%(name)s joins table %(table)s, from round %(round)s.")
            % {"name": player.name_for_organisers, "table": number, "round": seated.seat.first_round},
        )
    if seated.needs_another_deck and not seated.table.is_online:
        needs = ngettext(
            "Table %(table)s now needs %(count)s deck.",
            "Table %(table)s now needs %(count)s decks.",
            seated.decks,
        )
        messages.warning(request, needs % {"table": number, "count": seated.decks})
    if seated.table.is_online:
        remind_to_send_link(request, seated.table)
    if seated.moved_from and seated.moved_from.is_online:
        messages.warning(
            request, _("The seats at table %(table)s have changed.") % {"table": seated.moved_from.number}
        )
    elif seated.moved_from:
        messages.warning(
            request,
            _(
                "The seats at table %(table)s have changed. If its sheet is printed, "
                "print it again from that table's page. Its QR code still works."
            )
            % {"table": seated.moved_from.number},
        )
