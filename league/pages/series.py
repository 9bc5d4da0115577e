"""A table of bots: how its series stands."""

from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse

from league.arena import results
from league.arena.heartbeats import workers_are_running
from league.arena.models import Series
from league.competitions.models import Entry, Table
from league.competitions.totals import named_seats
from league.pages.base import page_of
from league.pages.charts import Line, line_chart
from league.pages.live import show_live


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
            "series": series,
            "tally": tally,
            "verdict": results.VERDICT_WORDS[tally.verdict] if tally and tally.verdict else None,
            "results": sorted(results.bot_results(table), key=lambda result: result.place or 0),
            "chart": series and _chart(series, [result.entry for result in results.bot_results(table)]),
            "logs": results.seats_with_logs(request.user)
            .filter(table=table)
            .select_related("entry__version__bot"),
            "through": [
                result
                for result in results.bot_results(table)
                if result.entry.pk in table.order[: table.advancing]
            ],
            "no_workers": no_workers,
            "page": page,
            "games": [
                {"number": game.number, "winners": _winners(game)}
                for game in results.games_of(table, list(page))
            ],
        }

    no_workers = table.is_playing and not workers_are_running()
    return show_live(request, "arena/series.html", table, f"{table.revision}.{no_workers}", context)


def _winners(game: results.StoredGame) -> list[str]:
    first = (entry.name for entry, place in zip(game.entries, game.places, strict=True) if place == 1)
    return list(dict.fromkeys(first))


def _chart(series: Series, entries: list[Entry]) -> dict[str, Any] | None:
    tallies = series.tallies
    if len(tallies) < 2:
        return None
    lines = []
    for entry in entries:
        bot = series.entries.index(entry.pk)
        lines.append(
            Line(entry.name, *([tally[key][bot] for tally in tallies] for key in ("shares", "intervals")))
        )
    shares = [share for line in lines for share in line.values]
    low, high = max(0, min(shares) - 0.03), min(1, max(shares) + 0.03)
    return line_chart([f"{tally['games']:,}" for tally in tallies], lines, low, high, "{:.0%}".format)
