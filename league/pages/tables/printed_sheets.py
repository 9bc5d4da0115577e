"""Score sheets to print, one table to a page."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.rules import Rules
from league.competitions.models import Competition, Sitting, Table
from league.competitions.scoring import links
from league.competitions.sheets.grid import scored, sheet_grid
from league.competitions.sheets.loading import named_seats, names_of
from league.core.addresses import for_others
from league.keys.tables import pad_path
from league.pages.common.links import qr_code
from league.pages.common.lookups import find_own, show
from league.pages.game.length import game_length
from league.pages.tables.common import SCORED_BY_HAND

_USUAL_LINES = 24  # what fits on Letter, the shorter paper
_SPARE_LINES = 2  # for blocked deals


def _layout(rules: Rules, players: int, shortened_to: int | None = None, filled: int = 0) -> dict[str, Any]:
    """Return what a table's sheet and a blank one share: the deal, the game's length and the lines to write on."""
    length = game_length(rules, players, shortened_to)
    lines = length.most_rounds + _SPARE_LINES
    if length.is_ended_by_last_layout:
        # A game with no set length seldom comes near its longest.
        lines = min(lines, _USUAL_LINES)
    sides = rules.columns(players)
    return {
        "rules": rules,
        "length": length,
        "cards_for_a_pair": 2 * rules.first_layout,
        # Partners sit opposite each other.
        "seats": [range(side + 1, players + 1, sides) for side in range(sides)],
        "lines": range(lines - filled),
        "has_narrow_lines": max(lines, filled) > _USUAL_LINES,
    }


def _paper(request: HttpRequest, table: Table) -> dict[str, Any]:
    seats = list(table.seats.all())
    names = names_of(seats)
    game = scored(table, seats)
    sheet = game.sheet
    paper = _layout(table.rules, len(names), table.last_round, len(sheet.rows))
    grid = sheet_grid(game, names)
    paper |= {
        "table": table,
        "decks": table.rules.decks(len(names)),
        "columns": list(zip(paper["seats"], grid["columns"], strict=True)),
        "rows": grid["rows"],
        "is_over": sheet.over,
    }
    if links.is_live(table):
        address = for_others(request, pad_path(table))
        paper |= {"address": address, "qr": qr_code(address)}
    return paper


def _blank_paper(competition: Competition) -> dict[str, Any]:
    paper = _layout(competition.rules, competition.table_size)
    return paper | {"columns": [(seats, None) for seats in paper["seats"]]}


def _print(
    request: HttpRequest, competition: Competition, tables: Iterable[Table], **context: Any
) -> HttpResponse:
    with translation.override(competition.club.language):
        papers = [_paper(request, table) for table in tables] or [_blank_paper(competition)]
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
