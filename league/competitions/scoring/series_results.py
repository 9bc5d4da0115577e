"""Saving the result of a table of bots."""

from django.db.models import F

from games.scoring import shared_places
from games.series.judging import Tally, Verdict
from league.clubs.audit import Action, audit
from league.competitions.formats import bracket_format_of
from league.competitions.models import Seat, Series, Table
from league.competitions.sheets.invalidation import mark_changed
from league.competitions.sheets.outcomes import shares_of


def finish_series(series: Series, tally: Tally) -> None:
    """Place the bots from their final tally, and carry the result forward. The caller holds the lock."""
    table = series.table
    format = bracket_format_of(table.competition)
    is_dead_heat = tally.verdict in (Verdict.TIED, Verdict.IDENTICAL)
    has_joint_champions = is_dead_heat and format.decides_the_title(table)
    if table.advancing and not has_joint_champions:
        # Somebody has to advance, so the higher seed takes a tie. The tally is already in that order.
        in_order = list(range(1, len(tally.order) + 1))
    else:
        in_order = shared_places([(bot not in tally.forfeited, tally.shares[bot]) for bot in tally.order])
    places = dict(zip(tally.order, in_order, strict=True))
    shares = shares_of(places)
    sharing_first = in_order.count(1)
    for bot, place in places.items():
        table.seats.filter(entry=series.entries[bot]).update(
            outcome=Seat.Outcome.PLAYED,
            place=place,
            share=0 if bot in tally.forfeited else shares[bot],
            won=place == 1 and sharing_first == 1 and bot not in tally.forfeited,
        )
    table.seats.filter(entry__is_guest=True).update(outcome=Seat.Outcome.NO_RESULT)
    order = [series.entries[bot] for bot in tally.order]
    row = Table.objects.filter(pk=table.pk)
    row.update(status=Table.Status.FINISHED, order=order, revision=F("revision") + 1)
    if table.advancing:
        through = order[: sharing_first if has_joint_champions else table.advancing]
        # Earlier tables must send somebody on, but a title is not won by forfeiting.
        has_no_champion = tally.order[0] in tally.forfeited and format.decides_the_title(table)
        row.update(through=[] if has_no_champion else through)
    mark_changed(table.sitting_id)
    audit(None, table.club, Action.TABLE_FINISHED, table=table.pk, entries=order)
    format.advance(table.competition, table)
