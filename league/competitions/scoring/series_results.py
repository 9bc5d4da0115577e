"""Saving the result of a table of bots."""

from collections.abc import Sequence

from django.db.models import F

from games.scoring import shared_places
from games.series.judging import Tally
from league.clubs.audit import Action, audit
from league.competitions.formats import bracket_format_of
from league.competitions.models import Series, Table
from league.competitions.sheets.totals import mark_changed, shares_of


def finish_series(series: Series, tally: Tally) -> None:
    """Place the bots from their final tally, and carry the result forward. The caller holds the lock."""
    table = series.table
    places = dict(zip(tally.order, _places(table, tally), strict=True))
    shares = shares_of(places)
    for bot, place in places.items():
        share = 0 if bot in tally.forfeited else shares[bot]
        table.seats.filter(entry=series.entries[bot]).update(place=place, share=share)
    order = [series.entries[bot] for bot in tally.order]
    Table.objects.filter(pk=table.pk).update(
        status=Table.Status.FINISHED, order=order, revision=F("revision") + 1
    )
    mark_changed(table.sitting_id)
    audit(None, table.club, Action.TABLE_FINISHED, table=table.pk, entries=order)
    bracket_format_of(table.competition).advance(table.competition, table)


def _places(table: Table, tally: Tally) -> Sequence[int]:
    """In the tally's order. Where someone must advance, the higher seed takes a tie. Elsewhere a tie stays one."""
    if table.advancing:
        return range(1, len(tally.order) + 1)
    return shared_places([(bot not in tally.forfeited, tally.shares[bot]) for bot in tally.order])
