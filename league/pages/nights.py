"""A night as it is played: its tables on a phone and on a projector, and the organiser's calls."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from league.clubs.access import is_organiser
from league.clubs.models import Player
from league.clubs.services import add_players
from league.competitions import comings, drafts, nights
from league.competitions.models import Conflict, Draft, Night, Table
from league.competitions.totals import named_seats
from league.core.errors import RefusedError
from league.pages.base import find, find_own, posted_number, posted_numbers, refusals_shown, show
from league.pages.live import shared_by_visitors, show_live
from league.pages.tiles import rooms

NIGHTS = Night.objects.select_related("competition__club")
_shared = shared_by_visitors(
    Night.objects.values_list("competition__revision", "competition__club__revision")
)


def _conflicted(night: Night) -> list[Table]:
    return list(
        Table.objects.filter(pk__in=Conflict.objects.filter(table__sitting__night=night).values("table"))
    )


@require_safe
@_shared
def night(request: HttpRequest, pk: int) -> HttpResponse:
    night = find(request, NIGHTS, pk)

    def context() -> dict[str, Any]:
        sittings = list(night.sittings.order_by("-number"))
        asked = [each for each in sittings if str(each.number) == request.GET.get("sitting")]
        shown = rooms(night, asked or sittings)
        found = {"competition": night.competition, "night": night, "sittings": sittings, "rooms": shown}
        found["by_name"] = request.GET.get("by") == "name"
        if is_organiser(request.user, night.club):
            playing = list(nights.open_tables(night).values_list("last_call", flat=True))
            found |= {
                "is_open": not night.is_closed and not night.competition.is_finished,
                "has_draft": Draft.objects.filter(night=night).exists(),
                "playing": playing,
                "unscored": shown and not asked and not any(tile.has_begun for tile in shown[0].tiles),
                "last_call": any(playing),
                "conflicted": _conflicted(night),
            }
        return found

    return show_live(request, "nights/night.html", night, night.competition.revision, context)


@require_safe
@_shared
def projector(request: HttpRequest, pk: int) -> HttpResponse:
    night = find(request, NIGHTS, pk)

    def context() -> dict[str, Any]:
        shown = rooms(night, list(night.sittings.order_by("-number")))
        last_call = any(tile.last_call for room in shown for tile in room.tiles)
        return {"night": night, "rooms": shown, "last_call": last_call}

    return show_live(request, "nights/projector.html", night, night.competition.revision, context)


@login_required
def attendance(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, NIGHTS, pk)
    if request.method == "POST":
        with refusals_shown(request):
            # Only what this organiser changed, since someone may have come or gone while the form was open.
            ticks, shown = set(posted_numbers(request, "here")), set(posted_numbers(request, "was_here"))
            ticked = (set(night.attendance.values_list("pk", flat=True)) | (ticks - shown)) - (shown - ticks)
            nights.set_attendance(request.user, night, ticked)
            if name := request.POST.get("walk_in", "").strip():
                player = walk_in(request, night, name)
                nights.set_attendance(request.user, night, [*ticked, player.pk])
            if "seat" in request.POST:
                drafts.draw_draft(request.user, night)
            if "by_hand" in request.POST:
                drafts.set_draft(request.user, night, [])
            if "seat" in request.POST or "by_hand" in request.POST:
                return redirect("draft", pk)
            if "save" in request.POST:
                return redirect(night)
        return redirect("attendance", pk)
    here = set(night.attendance.values_list("pk", flat=True))
    entered = set(night.competition.entries.values_list("player", flat=True))
    players = night.club.players.filter(Q(is_active=True) | Q(pk__in=here)).order_by("name", "pk")
    groups = [
        [player for player in players if (player.pk in entered) == in_season] for in_season in (True, False)
    ]
    context = {
        "competition": night.competition,
        "night": night,
        "groups": list(filter(None, groups)),
        "here": here,
    }
    return show(request, "nights/attendance.html", night, **context)


def walk_in(request: HttpRequest, night: Night, name: str) -> Player:
    """Add somebody to the roster from the door."""
    [player] = add_players(request.user, night.club, [name])
    if night.club.players.filter(name__iexact=player.name).count() > 1:
        messages.warning(
            request, f"There was already a {player.name}. If this is the same person, merge the two later."
        )
    return player


def chosen_player(request: HttpRequest, night: Night) -> Player:
    """The player that parts/choose_player.html names: one on the roster, or a walk-in."""
    if name := request.POST.get("walk_in", "").strip():
        return walk_in(request, night, name)
    if not request.POST.get("player"):
        raise RefusedError("Choose a player, or type a new name.")
    return find(request, night.club.players.all(), posted_number(request, "player"))


@login_required
def latecomer(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, NIGHTS, pk)
    tables = Table.objects.filter(sitting__night=night).filter(
        Q(status=Table.Status.PLAYING) | Q(sitting=night.sittings.last())
    )
    if request.method == "POST":
        with refusals_shown(request), transaction.atomic():
            asked = (
                find(request, tables, posted_number(request, "table")) if request.POST.get("table") else None
            )
            first_round = posted_number(request, "first_round") if request.POST.get("first_round") else None
            player = chosen_player(request, night)
            table = comings.seat_latecomer(request.user, night, player, asked, first_round)
            messages.success(request, f"{player.name} joins table {table.number}.")
            return redirect(night)
    context = {"competition": night.competition, "night": night, "tables": tables.prefetch_related("seats")}
    return show(request, "nights/latecomer.html", night, **context)


@login_required
@require_POST
def call(request: HttpRequest, pk: int) -> HttpResponse:
    """The organiser's calls that shorten play."""
    night = find_own(request, NIGHTS, pk)
    with refusals_shown(request):
        if "last_round" in request.POST:
            last = posted_number(request, "last_round") if request.POST["last_round"] else None
            nights.shorten_games(request.user, night, last)
        else:
            nights.call_last_round(request.user, night, "take_back" not in request.POST)
    return redirect(night)


@login_required
def close(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, NIGHTS, pk)
    tables = nights.open_tables(night).prefetch_related(named_seats())
    if request.method == "POST":
        with refusals_shown(request):
            nights.close_night(
                request.user, night, {table.pk: request.POST.get(f"table_{table.pk}", "") for table in tables}
            )
            return redirect(night.competition)
    context = {
        "competition": night.competition,
        "night": night,
        "tables": tables,
        "conflicted": _conflicted(night),
    }
    return show(request, "nights/close.html", night, **context)
