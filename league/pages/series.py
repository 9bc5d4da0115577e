"""A table of bots: how its series stands."""

from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse

from league.arena import results
from league.competitions.brackets import shape_of
from league.competitions.models import Table
from league.competitions.sheets import named_seats
from league.pages.base import page_of, show_live


def series_page(request: HttpRequest, table: Table) -> HttpResponse:
    def context() -> dict[str, Any]:
        prefetch_related_objects([table], named_seats())
        series = results.series_of(table)
        tally = series.tally if series else None
        page = page_of(request, results.open_games(table), 24)
        bracket = table.competition
        return {
            "competition": bracket,
            "table": table,
            "step": shape_of(bracket, bracket.entries.count()).sitting_name(table.sitting.number),
            "series": series,
            "tally": tally,
            "verdict": results.VERDICT_WORDS[tally.verdict] if tally and tally.verdict else None,
            "results": sorted(results.bot_results(table), key=lambda result: result.place or 0),
            "page": page,
            "games": [
                {"number": game.number, "winners": _winners(game)}
                for game in results.games_of(table, list(page))
            ],
        }

    return show_live(request, "arena/series.html", table, table.revision, context)


def _winners(game: results.StoredGame) -> list[str]:
    first = (entry.name for entry, place in zip(game.entries, game.places, strict=True) if place == 1)
    return list(dict.fromkeys(first))
