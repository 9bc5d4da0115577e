"""A knock-out: its entries before the start, and then its picture."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from league.arena import results
from league.competitions import brackets
from league.competitions.models import Competition, Entry, Table
from league.competitions.standings import how_it_ranks, standings
from league.competitions.totals import named_seats
from league.pages.base import show_live
from league.pages.registration import entries_context


def bracket_page(request: HttpRequest, bracket: Competition) -> HttpResponse:
    def context() -> dict[str, Any]:
        if bracket.status == Competition.Status.OPEN:
            return {"competition": bracket, **entries_context(request, bracket)}
        entries = list(bracket.entries.select_related("version__bot"))
        ranked = standings(bracket)
        return {
            "competition": bracket,
            "standings": ranked,
            "how_it_ranks": how_it_ranks(bracket),
            "champion": ranked[0].entry if bracket.is_finished else None,
            **_picture(bracket, entries),
        }

    # Trials and deadlines change the page too, and neither is a change to the competition.
    trials = bracket.entries.filter(version__trial__done=True).count()
    revision = f"{bracket.revision}.{trials}.{bracket.takes_registrations}"
    return show_live(request, "arena/bracket.html", bracket, revision, context)


def _picture(bracket: Competition, entries: list[Entry]) -> dict[str, Any]:
    """The bracket as a tree, from the final down, and the heading of each column."""
    shape = brackets.shape_of(bracket, len(entries))
    rows = Table.objects.filter(sitting__competition=bracket).select_related("sitting", "series")
    tables = {(table.sitting.number, table.number): table for table in rows.prefetch_related(named_seats())}
    first_tables = shape.first_tables()
    by_seeding = {entry.seeding: entry for entry in entries}

    def node(sitting: int, number: int) -> dict[str, Any]:
        table = tables.get((sitting, number))
        if table is None:
            return {"bye": by_seeding[first_tables[number - 1][0]]}
        seated = {
            seat.number: result
            for seat, result in zip(table.seats.all(), results.bot_results(table), strict=True)
        }
        series = results.series_of(table)
        tally = series.tally if series else None
        feeders = (
            range((number - 1) * shape.table_size + 1, number * shape.table_size + 1) if sitting > 1 else []
        )
        return {
            "table": table,
            "results": [seated.get(seat + 1) for seat in range(len(feeders) or len(seated))],
            "games": tally.games if tally else 0,
            "verdict": results.VERDICT_WORDS[tally.verdict] if tally and tally.verdict else None,
            "feeders": [node(sitting - 1, feeder) for feeder in feeders],
        }

    steps = [shape.sitting_name(sitting + 1) for sitting in range(shape.sittings)]
    return {"final": node(shape.sittings, 1), "steps": steps}
