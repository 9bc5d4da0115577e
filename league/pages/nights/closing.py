"""Closing a night, and reopening it."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.competitions.nights.closing import close_night, reopen_night
from league.competitions.seating.tables import open_tables
from league.competitions.sheets.loading import named_seats
from league.pages.common.actions import button, refusals_shown
from league.pages.common.finding import find_own
from league.pages.nights.night import NIGHTS, conflicted_tables, show_night


@login_required
def close(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, NIGHTS, pk)
    tables = open_tables(night).prefetch_related(named_seats())
    if request.method == "POST":
        decisions = {table.pk: request.POST.get(f"table_{table.pk}", "") for table in tables}
        with refusals_shown(request):
            close_night(request.user, night, decisions)
            return redirect(night.competition)
    return show_night(request, "nights/close.html", night, tables=tables, conflicted=conflicted_tables(night))


reopen = button(NIGHTS, reopen_night)
