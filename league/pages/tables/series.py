"""A table of bots: how its series stands."""

from functools import partial
from math import inf
from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse

from games.series.judging import Tally, Verdict
from league.arena import results, stored_games
from league.arena.delays import delay_of_table
from league.arena.stored_games import GAMES_SEARCHED, worth_watching
from league.clubs.access import Publisher
from league.competitions.formats import format_of
from league.competitions.models import Entry, Series, Table
from league.competitions.modes import mode_of
from league.competitions.sheets.loading import named_seats
from league.core.words import number, percent
from league.live.views import Watch
from league.pages.brackets.entries import owner_notes
from league.pages.common.charts import ChartLine, line_chart
from league.pages.common.lookups import page_of, show_live
from league.pages.tables.common import about

_GAMES_A_PAGE = 24
_FEWEST_POINTS = 4  # for a chart


def series_page(request: HttpRequest, table: Table) -> HttpResponse:
    delay = delay_of_table(table)

    def context() -> dict[str, Any]:
        prefetch_related_objects([table], named_seats())
        tally = results.tally_of(table)
        bots = results.bot_results(table)
        logs = results.seats_with_logs(request.user).filter(table=table)
        # A series has thousands of games, and their replays need scripts.
        open_games = range(0) if isinstance(request.user, Publisher) else stored_games.open_games(table)
        page = page_of(request, open_games, _GAMES_A_PAGE)
        games = stored_games.games_of(table, list(page))
        first_games = stored_games.games_of(table, open_games[:GAMES_SEARCHED])
        return about(table) | {
            "title": format_of(table.competition).title_of(table),
            "highlights": worth_watching(first_games),
            "owners": owner_notes(request, table.competition),
            "tally": tally,
            "verdict": results.VERDICT_WORDS[tally.verdict] if tally and tally.verdict else None,
            "results": sorted(bots, key=lambda bot: bot.place or inf),
            "chart": _chart(table.series, [bot.entry for bot in bots]) if tally else None,
            "logs": logs.select_related("entry__version__bot"),
            "is_level": tally is not None and _is_level(tally),
            "through": [bot.entry for bot in bots if table.sends_through(bot.entry.pk)],
            "delay": delay,
            "page": page,
            "games": games,
            "seed_hash": mode_of(table).seed_hash(table),
        }

    return show_live(request, "arena/series.html", table, Watch(table), (table.revision, delay), context)


def _is_level(tally: Tally) -> bool:
    all_forfeited = len(tally.forfeited) == len(tally.order)
    return all_forfeited or tally.verdict in (Verdict.TIED, Verdict.IDENTICAL)


def _chart(series: Series, entries: list[Entry]) -> dict[str, Any] | None:
    tallies = series.tallies
    if len(tallies) < _FEWEST_POINTS:
        return None
    lines = []
    for entry in entries:
        bot = series.entries.index(entry.pk)
        shares = [tally["shares"][bot] for tally in tallies]
        intervals = [tally["intervals"][bot] for tally in tallies]
        lines.append(ChartLine(entry.name, shares, intervals))
    # The first intervals are too wide to fit. If the later ones did not fit either, they would fill the chart.
    later_bands = [band for line in lines for band in line.bands[len(tallies) // 4 :]]
    shares = [share for line in lines for share in line.values if share is not None]
    low = min(*shares, *(bottom for bottom, _ in later_bands))
    high = max(*shares, *(top for _, top in later_bands))
    labels = [number(tally["games"]) for tally in tallies]
    return line_chart(labels, lines, low, high, partial(percent, digits=0))
