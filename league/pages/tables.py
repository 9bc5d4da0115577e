"""A table of people: its score sheet, its pad, and who sits there."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from league.clubs.access import is_organiser
from league.competitions import comings, links
from league.competitions.deciding import decide
from league.competitions.links import pad_address, qr_code
from league.competitions.models import Table
from league.competitions.shapes import key_of, waiting_for
from league.competitions.sheet_grid import sheet_grid
from league.competitions.totals import names_of, seats_of, sheet_of
from league.core.errors import RefusedError
from league.pages.base import find, find_own, posted_number, refusals_shown, show
from league.pages.live import show_live
from league.pages.nights import chosen_player
from league.pages.series import series_page

TABLES = Table.objects.select_related("sitting__night", "sitting__competition__club")
SEATED_PEOPLE = TABLES.filter(sitting__competition__has_bots=False).exclude(status=Table.Status.WAITING)


def about(table: Table) -> dict[str, Any]:
    return {"competition": table.competition, "night": table.sitting.night, "table": table}


@require_safe
def table(request: HttpRequest, pk: int) -> HttpResponse:
    table = find(request, TABLES, pk)
    if table.status == Table.Status.WAITING:
        return show_live(
            request, "tables/waiting.html", table, table.competition.revision, lambda: _waiting(table)
        )
    if table.competition.has_bots:
        return series_page(request, table)

    def context() -> dict[str, Any]:
        seats = seats_of(table)
        names, sheet = names_of(seats), sheet_of(table, seats)
        found = about(table) | {"seats": seats, "sheet": sheet, "starter": names[sheet.starter]}
        found["grid"] = sheet_grid(sheet, names, void=table.status == Table.Status.VOID)
        if table.advancing:
            found["decision"] = decide(table, seats)
            found["through"] = [
                seat.entry for seat in seats if seat.entry_id in table.order[: table.advancing]
            ]
        if is_organiser(request.user, table.club):
            found["conflicts"] = table.conflicts.all()
            found["key"] = links.is_live(table) and links.key_of(table)
            trail = table.club.audit_entries.filter(action="sheet corrected", details__table=table.pk)
            found["corrections"] = table.is_corrected and trail.select_related("actor")
        return found

    return show_live(request, "tables/table.html", table, f"{table.revision}.{links.is_live(table)}", context)


def _waiting(table: Table) -> dict[str, Any]:
    keys, tables = waiting_for(table), Table.objects.filter(sitting__competition=table.competition)
    missing = [each for each in tables.select_related("sitting") if key_of(each) in keys]
    return about(table) | {"missing": missing, "seats": seats_of(table)}


@require_safe
@cache_control(max_age=12 * 3600)
def pad(request: HttpRequest) -> HttpResponse:
    """The same for every table and every visitor, so that a phone can keep it and open it again with no wifi."""
    return HttpResponse(render_to_string("tables/pad.html"))


@login_required
@never_cache
def link(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_own(request, SEATED_PEOPLE, pk)
    if request.method == "POST":
        with refusals_shown(request):
            links.revoke_link(request.user, table)
        return redirect("table_link", pk)
    address = pad_address(request, table)
    context = {"address": address, "qr": qr_code(address), "is_live": links.is_live(table)}
    return show(request, "tables/link.html", table, **about(table), **context)


@login_required
def people(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_own(request, SEATED_PEOPLE, pk)
    if request.method == "POST":
        with refusals_shown(request), transaction.atomic():
            number = posted_number(request, "seat")
            if "leave" in request.POST or "stay" in request.POST:
                left_after = posted_number(request, "left_after") if "leave" in request.POST else None
                comings.set_rounds(
                    request.user, table, number, left_after, posted_number(request, "first_round")
                )
            elif night := table.sitting.night:
                comings.substitute(request.user, table, number, chosen_player(request, night))
            else:
                raise RefusedError("Only a night's tables take substitutes.")
            return redirect(table)
    return show(request, "tables/people.html", table, **about(table), seats=seats_of(table))
