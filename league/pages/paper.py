"""Score sheets to print, one table to a page."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.rules import Rules
from league.competitions import links
from league.competitions.links import pad_address, qr_code
from league.competitions.models import Competition, Sitting, Table
from league.competitions.sheet_grid import sheet_grid
from league.competitions.totals import named_seats, names_of, sheet_of
from league.pages.base import find_own, show
from league.pages.tables import SEATED_PEOPLE

_MOST_LINES = 24  # what fits on Letter, the shorter paper


def _lines(rules: Rules, filled: int = 0) -> range:
    return range(max(0, min(_MOST_LINES, (rules.rounds or _MOST_LINES) + 2) - filled))


def _paper(request: HttpRequest, table: Table) -> dict[str, Any]:
    seats = list(table.seats.all())
    names, sheet = names_of(seats), sheet_of(table, seats)
    address = links.is_live(table) and pad_address(request, table)
    return {
        "table": table,
        "rules": table.rules,
        "decks": table.rules.decks(len(names)),
        "grid": sheet_grid(sheet, names),
        "lines": () if sheet.over else _lines(table.rules, len(sheet.rows)),
        "is_over": sheet.over,
        "address": address,
        "qr": address and qr_code(address),
    }


def _print(
    request: HttpRequest, competition: Competition, tables: Iterable[Table], **context: Any
) -> HttpResponse:
    papers = [_paper(request, table) for table in tables]
    if not papers:
        rules = competition.rules
        columns: list[dict[str, Any]] = [{}] * rules.sides(competition.table_size)
        papers = [{"rules": rules, "grid": {"columns": columns}, "lines": _lines(rules)}]
    return show(request, "tables/paper.html", competition, competition=competition, papers=papers, **context)


_TABLES = SEATED_PEOPLE.prefetch_related(named_seats(), "rounds")


@login_required
@require_safe
@never_cache
def sitting_sheets(request: HttpRequest, pk: int) -> HttpResponse:
    sitting = find_own(request, Sitting.objects.all(), pk)
    tables = _TABLES.filter(sitting=sitting)
    return _print(request, sitting.competition, tables, night=sitting.night)


@login_required
@require_safe
@never_cache
def table_sheet(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_own(request, _TABLES, pk)
    return _print(request, table.competition, [table], night=table.sitting.night)


@login_required
@require_safe
def blank_sheet(request: HttpRequest, pk: int) -> HttpResponse:
    return _print(request, find_own(request, Competition.objects.all(), pk), [])
