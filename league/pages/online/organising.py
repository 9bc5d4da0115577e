"""An organiser's pages for putting a table or a night online, and for giving out the seats' links."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.bots.house import HOUSE_BOTS
from games.bots.house_names import house_bot_name
from league.clubs.access import Actor
from league.competitions.limits import MAX_SEATS, PLANNED_GAMES
from league.competitions.models import Night, Seat, Table
from league.competitions.nights.guests import possible_guests, seat_guest
from league.competitions.seating.tables import open_tables
from league.competitions.sheets.loading import names_of, seats_of
from league.core.errors import QuestionError, RefusedError
from league.core.words import with_single_stops
from league.keys.games import play_path
from league.live.views import Watch
from league.online import organising, supervising
from league.online.models import OnlineGame
from league.online.names import game_title
from league.online.next_game import COUNTDOWN_SECONDS
from league.pages.common.actions import ask, back_or, button, organisers_post, refusals_shown
from league.pages.common.forms import NumberField, posted
from league.pages.common.links import shared_link
from league.pages.common.lookups import find_own, page_of, show_live
from league.pages.nights.night import NIGHTS, show_night
from league.pages.online.control_tiles import RECHECK_SECONDS, control_tiles, statuses_of
from league.pages.tables.common import WITH_A_SHEET, about, show_table

_USUAL_LIMITS = (10, 20, 30, 60, 120)
#: The forms suggest it, since with no limit one missing player holds a table up for ever.
_SUGGESTED_LIMIT = 30
_TABLES_ON_A_PAGE = 25


class LimitForm(forms.Form):
    move_seconds = NumberField(required=False)


class NightForm(LimitForm):
    planned_games = NumberField(required=False)


class ChairForm(forms.Form):
    number = NumberField()


class StandInForm(ChairForm):
    bot = forms.CharField(required=False, empty_value=None)
    if_last = forms.CharField(required=False, empty_value=None)  # the answer, if no other person holds a seat


class GuestForm(forms.Form):
    version = NumberField()


def _limits_to_offer(current: int | None) -> list[int]:
    """The API may have set one that is not usual, and saving must not lose it."""
    return sorted({*_USUAL_LIMITS, current} if current else _USUAL_LIMITS)


def _links_of(request: HttpRequest, table: Table, *, with_qr: bool) -> dict[str, Any]:
    """Return the context for a table's links: those of its seats, and of anyone who sits out beside it."""
    seats = [
        (seat, seat.key and shared_link(request, seat.name, play_path(seat.key), with_qr=with_qr))
        for seat in organising.seat_links(request.user, table)
    ]
    sitters = [
        shared_link(request, sitter.name, play_path(sitter.key), with_qr=with_qr)
        for sitter in organising.sitters_links(request.user, table)
    ]
    return {"table": table, "game_title": game_title(table), "seats": seats, "sitters": sitters}


def _page_of_table(table: Table) -> str:
    return f"{table.get_absolute_url()}online/"


def _page_of_night(night: Night) -> str:
    return f"{night.get_absolute_url()}online/"


@login_required
@require_safe
@never_cache
def table_online(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_own(request, WITH_A_SHEET, pk)
    if not table.is_online:
        return show_table(
            request,
            "online/table_offline.html",
            table,
            can_go_online=organising.can_go_online(table),
            limits=_USUAL_LIMITS,
            move_seconds=_SUGGESTED_LIMIT,
        )
    statuses = statuses_of(Table.objects.filter(pk=table.pk), table.club)

    def context() -> dict[str, Any]:
        move_seconds = statuses[0].key.move_seconds if statuses else None
        night = table.sitting.night
        is_open = not night.is_closed if night else table.is_playing
        takes_guests = night is not None and _has_room_for_a_guest(table, is_open=is_open)
        return {
            **about(table),
            **_links_of(request, table, with_qr=True),
            "tile": control_tiles(statuses).get(table.pk),
            "move_seconds": move_seconds,
            "limits": _limits_to_offer(move_seconds),
            "house_bots": {code: house_bot_name(code) for code in HOUSE_BOTS},
            "guests": possible_guests(request.user).order_by("pk") if takes_guests else (),
            "can_go_offline": is_open and (table.is_playing or not table.rounds_played),
        }

    watch = Watch(table, RECHECK_SECONDS)
    return show_live(request, "online/table.html", table, watch, (table.revision, statuses), context)


def _has_room_for_a_guest(table: Table, *, is_open: bool) -> bool:
    outcomes = list(table.seats.values_list("outcome", flat=True))
    wants_players = table.is_playing or (is_open and Seat.Outcome.SAT_OUT in outcomes)
    return wants_players and (len(outcomes) < MAX_SEATS or Seat.Outcome.ABSENT in outcomes)


def _form_button(
    form: type[forms.Form], service: Callable[..., None], done: Callable[..., str]
) -> Callable[..., HttpResponse]:
    """The view behind one of the small forms about a table. Its fields go to `service`, and then to `done`."""

    @organisers_post(WITH_A_SHEET, _page_of_table)
    def view(request: HttpRequest, table: Table) -> HttpResponse | None:
        fields = posted(request, form)
        try:
            service(request.user, table, **fields)
        except QuestionError as question:
            back = back_or(request, _page_of_table(table))
            return ask(request, question, back=back, club=table.club, **about(table))
        messages.success(request, done(table, **fields))
        return None

    return view


def _seat_guest(actor: Actor, table: Table, version: int) -> None:
    guest = possible_guests(actor).filter(pk=version).first()
    if guest is None:
        raise RefusedError(_("That bot is no longer there. Choose again."))
    seat_guest(actor, table, guest)


def _table_is_online(table: Table, move_seconds: int | None) -> str:
    if not move_seconds:
        return _("This table is online, with no time limit.")
    return ngettext(
        "This table is online, with %(count)s second for a move.",
        "This table is online, with %(count)s seconds for a move.",
        move_seconds,
    ) % {"count": move_seconds}


def _night_is_online(move_seconds: int | None) -> str:
    if not move_seconds:
        return _("This night is online, with no time limit.")
    return ngettext(
        "This night is online, with %(count)s second for a move.",
        "This night is online, with %(count)s seconds for a move.",
        move_seconds,
    ) % {"count": move_seconds}


def _who_plays(table: Table, number: int, bot: str | None, if_last: str | None) -> str:
    name = names_of(seats_of(table))[number - 1]
    if if_last == "end" and not table.is_playing:
        return _("The game at table %(number)s has been ended.") % {"number": table.number}
    if not bot:
        return _("%(name)s has their seat back.") % {"name": name}
    names = {"bot": house_bot_name(bot), "name": name}
    return with_single_stops(_("The bot %(bot)s has the seat of %(name)s.") % names)


put_online = _form_button(LimitForm, organising.put_online, _table_is_online)
stand_in = _form_button(StandInForm, supervising.set_stand_in, _who_plays)
replace_link = _form_button(
    ChairForm,
    organising.replace_link,
    lambda table, number: _("The old link no longer works. Send the new one."),
)
guest = _form_button(GuestForm, _seat_guest, lambda table, version: _("The bot has a seat."))
start_clock = button(WITH_A_SHEET, supervising.start_clock, _page_of_table)
take_offline = button(WITH_A_SHEET, organising.take_offline)
take_night_offline = button(NIGHTS, organising.take_night_offline, _page_of_night)


@organisers_post(WITH_A_SHEET, _page_of_table)
def pause_table(request: HttpRequest, table: Table) -> None:
    supervising.pause_table(request.user, table, paused="resume" not in request.POST)


@organisers_post(NIGHTS)
def pause_night(request: HttpRequest, night: Night) -> None:
    supervising.pause_night(request.user, night, paused="resume" not in request.POST)


@login_required
@never_cache
def night_online(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, NIGHTS, pk)
    if request.method == "POST":
        with refusals_shown(request):
            fields = posted(request, NightForm)
            organising.put_night_online(request.user, night, **fields)
            messages.success(request, _night_is_online(fields["move_seconds"]))
        return redirect(_page_of_night(night))
    playing = open_tables(night).select_related("sitting__competition__club").order_by("sitting", "number")
    page = page_of(request, playing.filter(mode=Table.Mode.ONLINE), _TABLES_ON_A_PAGE)
    limit_by_table = OnlineGame.objects.filter(table__in=playing).values_list("table__number", "move_seconds")
    return show_night(
        request,
        "online/night.html",
        night,
        page=page,
        tables=[_links_of(request, table, with_qr=False) for table in page],
        with_cards=[table.number for table in playing.filter(mode=Table.Mode.CARDS)],
        with_own_limit=[number for number, seconds in limit_by_table if seconds != night.move_seconds],
        is_open=not night.is_closed and not night.competition.is_finished,
        move_seconds=night.move_seconds if night.is_online else _SUGGESTED_LIMIT,
        game_counts=PLANNED_GAMES,
        countdown_seconds=COUNTDOWN_SECONDS,
        limits=_limits_to_offer(night.move_seconds),
    )
