"""A table of people: its score sheet, and the organiser's buttons under it."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.clubs.access import is_organiser
from league.clubs.audit import Action
from league.competitions.models import Table
from league.competitions.scoring import endings, links
from league.competitions.scoring.play_offs import record_play_off
from league.competitions.sheets.advancing import decide
from league.competitions.sheets.grid import sheet_grid
from league.competitions.sheets.loading import names_of, seats_of, sheet_of
from league.pages.common.actions import button, refusals_shown
from league.pages.common.finding import find_own
from league.pages.common.forms import NumberListField, posted
from league.pages.common.live import show_live
from league.pages.tables.common import TABLES, about


class PlayOffForm(forms.Form):
    through = NumberListField()


def sheet_page(request: HttpRequest, table: Table) -> HttpResponse:
    is_live = links.is_live(table)

    def context() -> dict[str, Any]:
        seats = seats_of(table)
        names = names_of(seats)
        sheet = sheet_of(table, seats)
        for_everyone = about(table) | {
            "seats": seats,
            "sheet": sheet,
            "starter": names[sheet.starter],
            "grid": sheet_grid(sheet, names, void=table.is_void),
            "decision": decide(table, seats),
            "through": [seat.entry for seat in seats if seat.entry_id in table.through],
        }
        if not is_organiser(request.user, table.club):
            return for_everyone
        corrections = table.club.audit_entries.filter(action=Action.SHEET_CORRECTED, details__table=table.pk)
        return for_everyone | {
            "conflicts": table.conflicts.all(),
            "key": links.key_of(table) if is_live else None,
            "corrections": corrections.select_related("actor") if table.is_corrected else [],
        }

    return show_live(request, "tables/table.html", table, f"{table.revision}.{is_live}", context)


@login_required
@require_POST
def play_off(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_own(request, TABLES, pk)
    with refusals_shown(request):
        through = posted(request, PlayOffForm)["through"]
        record_play_off(request.user, table, through, played="replay" if "replay" in request.POST else None)
        return redirect(table.competition)
    return redirect(table)


stop_game = button(TABLES, endings.stop_game)
void_game = button(TABLES, endings.void_game)
resume_game = button(TABLES, endings.resume_game)
