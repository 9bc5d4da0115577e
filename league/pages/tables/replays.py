"""A game that the engine played: its replay, its rounds and its record."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from games.records.writing import record_text
from league.arena import stored_games
from league.arena.results import series_of
from league.clubs import rate_limits
from league.competitions.models import Table
from league.competitions.sheets.grid import ScoredSheet, sheet_grid
from league.competitions.sheets.loading import named_seats
from league.core import words
from league.pages.common.lookups import find
from league.pages.tables.common import show_table

_TABLES = Table.objects.prefetch_related(named_seats())


@require_safe
def game(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    table = find(request, _TABLES, pk)
    context = replay_context(stored_games.open_game(table, number)) | {
        "title": game_title(number) if series_of(table) else pgettext("noun", "Replay"),
        "is_series": series_of(table) is not None,
        "preset": table.preset,
        "record": reverse("game_record", args=[pk, number]),
    }
    return show_table(request, "arena/game.html", table, **context)


@require_safe
@gzip_page
@rate_limits.limited(rate_limits.HEAVY_PAGES)
def record(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    return record_response(stored_games.open_game(find(request, _TABLES, pk), number), f"table-{pk}")


def game_title(number: int) -> str:
    return _("Game %(number)s") % {"number": words.number(number)}


def replay_context(game: stored_games.StoredGame) -> dict[str, Any]:
    sheet = game.replay().sheet
    scored = ScoredSheet(sheet, game.places[: sheet.sides], game.remarks or [""] * sheet.sides)
    return {
        "grid": sheet_grid(scored, game.names),
        "winners": game.winners,
        "decisions": game.decision_moments(),
    }


def record_response(game: stored_games.StoredGame, prefix: str) -> HttpResponse:
    disposition = f'attachment; filename="{prefix}-game-{game.number}.json"'
    return HttpResponse(
        record_text(game.record()), "application/json", headers={"Content-Disposition": disposition}
    )
