"""Score sheets to print, one table to a page."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.rules import Rules
from league.competitions.models import Competition, Sitting, Table
from league.competitions.scoring import links
from league.competitions.sheets.grid import scored, sheet_grid
from league.competitions.sheets.loading import named_seats, names_of
from league.core.addresses import for_others
from league.pages.common.finding import find_own, show
from league.pages.common.qr_codes import qr_code
from league.pages.tables.common import SCORED_BY_HAND

_MOST_LINES = 24  # what fits on Letter, the shorter paper


def _blank_lines(rules: Rules, filled: int = 0) -> range:
    # Two are spare, for blocked deals.
    wanted = rules.rounds + 2 if rules.rounds else _MOST_LINES
    return range(min(wanted, _MOST_LINES) - filled)


def _paper(request: HttpRequest, table: Table) -> dict[str, Any]:
    seats = list(table.seats.all())
    names = names_of(seats)
    game = scored(table, seats)
    sheet = game.sheet
    paper = {
        "table": table,
        "rules": table.rules,
        "decks": table.rules.decks(len(names)),
        "grid": sheet_grid(game, names),
        "lines": () if sheet.over else _blank_lines(table.rules, len(sheet.rows)),
        "is_over": sheet.over,
    }
    if links.is_live(table):
        address = for_others(request, links.pad_path(table))
        paper |= {"address": address, "qr": qr_code(address)}
    return paper


def _print(
    request: HttpRequest, competition: Competition, tables: Iterable[Table], **context: Any
) -> HttpResponse:
    papers = [_paper(request, table) for table in tables]
    if not papers:
        rules = competition.rules
        columns: list[dict[str, Any]] = [{}] * competition.entries_at_a_table
        papers = [{"rules": rules, "grid": {"columns": columns}, "lines": _blank_lines(rules)}]
    return show(request, "tables/paper.html", competition, competition=competition, papers=papers, **context)


_TABLES = SCORED_BY_HAND.prefetch_related(named_seats(), "rounds")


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
