"""An organiser's pages for putting a table or a night online, and for giving out the seats' links."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.bots.house import HOUSE_BOTS
from league.clubs.access import Actor
from league.competitions.limits import MAX_SEATS
from league.competitions.models import Night, Seat, Table
from league.competitions.nights.guests import possible_guests, seat_guest
from league.competitions.seating.tables import open_tables
from league.core.errors import RefusedError
from league.keys.games import play_path
from league.online import organising
from league.online.models import OnlineGame
from league.pages.common.actions import button, refusals_shown
from league.pages.common.forms import NumberField, posted
from league.pages.common.links import shared_link
from league.pages.common.lookups import find_own, page_of
from league.pages.nights.night import NIGHTS, show_night
from league.pages.tables.common import WITH_A_SHEET, show_table

_USUAL_LIMITS = (10, 20, 30, 60, 120)
_TABLES_ON_A_PAGE = 25


class LimitForm(forms.Form):
    move_seconds = NumberField(required=False)


class ChairForm(forms.Form):
    number = NumberField()


class StandInForm(ChairForm):
    bot = forms.CharField(required=False, empty_value=None)


class GuestForm(forms.Form):
    version = NumberField()


def _limits_to_offer(current: int | None) -> list[int]:
    """The API may have set one that is not usual, and saving must not lose it."""
    return sorted({*_USUAL_LIMITS, current} if current else _USUAL_LIMITS)


def _seats_of(request: HttpRequest, table: Table, *, with_qr: bool) -> list[dict[str, Any]]:
    return [
        {
            "seat": seat,
            "link": seat.key and shared_link(request, seat.name, play_path(seat.key), with_qr=with_qr),
        }
        for seat in organising.seat_links(request.user, table)
    ]


def _page_of_table(table: Table) -> str:
    return f"{table.get_absolute_url()}online/"


def _page_of_night(night: Night) -> str:
    return f"{night.get_absolute_url()}online/"


@login_required
@require_safe
@never_cache
def table_online(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_own(request, WITH_A_SHEET, pk)
    game = OnlineGame.objects.filter(table=table).first()
    if game is None:
        context = {"can_go_online": organising.can_go_online(table), "limits": _limits_to_offer(None)}
        return show_table(request, "online/table_offline.html", table, **context)
    outcomes = list(table.seats.values_list("outcome", flat=True))
    night = table.sitting.night
    is_open = not night.is_closed if night else table.is_playing
    wants_players = table.is_playing or (is_open and Seat.Outcome.SAT_OUT in outcomes)
    has_room = len(outcomes) < MAX_SEATS or Seat.Outcome.ABSENT in outcomes
    takes_guests = night and wants_players and has_room
    return show_table(
        request,
        "online/table.html",
        table,
        game=game,
        seats=_seats_of(request, table, with_qr=True),
        move_seconds=game.move_seconds,
        limits=_limits_to_offer(game.move_seconds),
        house_bots=list(HOUSE_BOTS),
        guests=possible_guests(request.user).order_by("pk") if takes_guests else (),
        can_go_offline=is_open and (table.is_playing or not table.rounds_played),
    )


def _form_button(
    form: type[forms.Form], service: Callable[..., None], done: Callable[..., str]
) -> Callable[..., HttpResponse]:
    """The view behind one of the small forms on a table's page. Its fields go to `service`, and then to `done`."""

    @login_required
    @require_POST
    def view(request: HttpRequest, pk: int) -> HttpResponse:
        table = find_own(request, WITH_A_SHEET, pk)
        with refusals_shown(request):
            fields = posted(request, form)
            service(request.user, table, **fields)
            messages.success(request, done(**fields))
        return redirect(_page_of_table(table))

    return view


def _seat_guest(actor: Actor, table: Table, version: int) -> None:
    guest = possible_guests(actor).filter(pk=version).first()
    if guest is None:
        raise RefusedError("That bot is no longer there. Choose again.")
    seat_guest(actor, table, guest)


def _now_online(move_seconds: int | None, what: str = "table") -> str:
    limit = f"{move_seconds} seconds for a move" if move_seconds else "no time limit"
    return f"This {what} is online, with {limit}."


def _who_plays(number: int, bot: str | None) -> str:
    return f"Seat {number} has been handed to {bot}." if bot else f"Seat {number} is back with its player."


put_online = _form_button(LimitForm, organising.put_online, _now_online)
stand_in = _form_button(StandInForm, organising.set_stand_in, _who_plays)
replace_link = _form_button(
    ChairForm, organising.replace_link, lambda number: "The old link no longer works. Send the new one."
)
guest = _form_button(GuestForm, _seat_guest, lambda version: "The bot has a seat.")
start_clock = button(WITH_A_SHEET, organising.start_clock, _page_of_table)
take_offline = button(WITH_A_SHEET, organising.take_offline)
take_night_offline = button(NIGHTS, organising.take_night_offline, _page_of_night)


@login_required
@never_cache
def night_online(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, NIGHTS, pk)
    if request.method == "POST":
        with refusals_shown(request):
            move_seconds = posted(request, LimitForm)["move_seconds"]
            organising.put_night_online(request.user, night, move_seconds)
            messages.success(request, _now_online(move_seconds, "night"))
        return redirect(_page_of_night(night))
    playing = open_tables(night).select_related("sitting__competition__club").order_by("sitting", "number")
    page = page_of(request, playing.filter(mode=Table.Mode.ONLINE), _TABLES_ON_A_PAGE)
    return show_night(
        request,
        "online/night.html",
        night,
        page=page,
        tables=[(table, _seats_of(request, table, with_qr=False)) for table in page],
        with_cards=playing.filter(mode=Table.Mode.CARDS),
        with_own_limit=[
            game.table
            for game in OnlineGame.objects.filter(table__in=playing).select_related("table")
            if game.move_seconds != night.move_seconds
        ],
        is_open=not night.is_closed and not night.competition.is_finished,
        move_seconds=night.move_seconds,
        limits=_limits_to_offer(night.move_seconds),
    )
