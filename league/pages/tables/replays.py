"""A game that the engine played: its replay, its rounds and its record."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from games.records.writing import record_text
from league.arena import stored_games
from league.arena.results import series_of
from league.clubs import rate_limits
from league.competitions.models import Table
from league.competitions.sheets.grid import played_by_engine, sheet_grid
from league.competitions.sheets.loading import named_seats
from league.pages.common.finding import find
from league.pages.tables.common import show_table

_TABLES = Table.objects.prefetch_related(named_seats())


@require_safe
def game(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    table = find(request, _TABLES, pk)
    game = stored_games.open_game(table, number)
    context = {
        "is_series": series_of(table) is not None,
        "game": game,
        "grid": sheet_grid(played_by_engine(game.replay().sheet), game.names),
    }
    return show_table(request, "arena/game.html", table, **context)


@require_safe
@gzip_page
@rate_limits.limited(rate_limits.HEAVY_PAGES)
def record(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    game = stored_games.open_game(find(request, _TABLES, pk), number)
    disposition = f'attachment; filename="table-{pk}-game-{number}.json"'
    return HttpResponse(
        record_text(game.record()), "application/json", headers={"Content-Disposition": disposition}
    )
