"""A table of people: its score sheet, and the pad on which rounds are scored."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from games.scoring import Sheet
from league.competitions import sheets
from league.competitions.models import Table
from league.pages.base import find, find_own, posted_number, posted_numbers, refusals_shown, show_live
from league.pages.series import series_page
from league.pages.sheet_grid import sheet_grid

TABLES = Table.objects.select_related("sitting__night", "sitting__competition__club")


@require_safe
def table(request: HttpRequest, pk: int) -> HttpResponse:
    table = find(request, TABLES, pk)
    if table.competition.has_bots:
        return series_page(request, table)

    def context() -> dict[str, Any]:
        seats = list(table.seats.select_related("entry__player"))
        names = [seat.entry.name for seat in seats]
        sheet = sheets.sheet_of(table, seats)
        return {
            "competition": table.competition,
            "night": table.sitting.night,
            "table": table,
            "seats": seats,
            "sheet": sheet,
            "grid": sheet_grid(sheet, names),
            "keys": _pad_keys(sheet, names),
            "starter": names[sheet.starter],
        }

    return show_live(request, "competitions/table.html", table, table.revision, context)


def _pad_keys(sheet: Sheet, names: list[str]) -> list[dict[str, Any]]:
    # A pair has one key, unless the next starter depends on which partner finished.
    count = sheet.players if sheet.rules.next_starter == "winner" else sheet.sides
    return [
        {
            "seat": seat + 1,
            "name": " & ".join(names[seat::count]),
            "layout": sheet.layouts[seat],
            "points": sheet.points[seat],
        }
        for seat in range(count)
    ]


@login_required
@require_POST
def record_round(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_own(request, TABLES, pk)
    with refusals_shown(request):
        blocked = "blocked" in request.POST
        # The pad's script posts the order of the taps. Without it, there are only the ticks, in seat order.
        cleared = [] if blocked else posted_numbers(request, "tapped") or posted_numbers(request, "cleared")
        sheets.record_round(
            request.user, table, cleared, blocked=blocked, deal=posted_number(request, "deal")
        )
    return redirect(table)


@login_required
@require_POST
def undo_round(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_own(request, TABLES, pk)
    with refusals_shown(request):
        sheets.undo_round(request.user, table, posted_number(request, "deal"))
    return redirect(table)
