"""Reading a series: how its bots stand, and their logs."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import pgettext_lazy

from games.series.judging import Tally, Verdict
from games.series.plan import FAULT_LIMIT
from league.clubs.access import Actor, organised
from league.competitions.models import Entry, Seat, Series, Table

VERDICT_WORDS = {
    Verdict.CLEAR: pgettext_lazy("how a series ended", "Decided"),
    Verdict.FORFEIT: pgettext_lazy("how a series ended", "Decided by forfeit"),
    Verdict.TOO_CLOSE: pgettext_lazy("how a series ended", "Too close to call"),
    Verdict.TIED: pgettext_lazy("how a series ended", "An exact tie"),
    Verdict.IDENTICAL: pgettext_lazy("how a series ended", "Played identically"),
}


@dataclass(frozen=True)
class BotResult:
    entry: Entry
    place: int | None = None
    share: float | None = None
    interval: tuple[float, float] | None = None
    faults: int = 0
    forfeited: bool = False


def series_of(table: Table) -> Series | None:
    return getattr(table, "series", None)


def tally_of(table: Table) -> Tally | None:
    series = series_of(table)
    return series.tally if series else None


def bot_results(table: Table) -> list[BotResult]:
    """Return how each bot at a table stands, in seat order."""
    tally = tally_of(table)
    if tally is None:
        return [BotResult(seat.entry) for seat in table.seats.all()]
    results = []
    for seat in table.seats.all():
        bot = table.series.entries.index(seat.entry_id)
        result = BotResult(
            entry=seat.entry,
            place=seat.place,
            share=tally.shares[bot],
            interval=tally.intervals[bot],
            faults=tally.faults[bot],
            forfeited=bot in tally.forfeited,
        )
        results.append(result)
    return results


def seats_with_logs(actor: Actor) -> QuerySet[Seat]:
    """Return the seats whose logs the actor may read. A log shows deals, so it waits for the end of its series."""
    allowed = Q(entry__version__bot__owner=actor.pk) | Q(entry__competition__club__in=organised(actor))
    return Seat.objects.filter(
        allowed,
        entry__version__bot__owner__isnull=False,
        entry__is_guest=False,
        table__status=Table.Status.FINISHED,
    )


def log_of(seat: Seat) -> dict[str, Any]:
    series = seat.table.series
    bot = series.entries.index(seat.entry_id)
    logs = [by_bot[bot] for by_bot in series.chunks.values_list("logs", flat=True)]
    faults = [fault for log in logs for fault in log["faults"]]
    return {"faults": faults[:FAULT_LIMIT], "output": "".join(log["output"] for log in logs)}
