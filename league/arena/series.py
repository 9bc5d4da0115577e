"""Playing a table of bots: chunks go out to any worker, and are judged strictly in order."""

import logging
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from games.series import chunks
from games.series.chunks import Conduct
from games.series.judging import judge
from league.arena.bots import bot_of, storable, stored_faults
from league.arena.models import Chunk
from league.arena.queue import leases
from league.bots.models import Version
from league.celery import wake_workers
from league.competitions.locking import lock
from league.competitions.models import Competition, Entry, Series, Table
from league.competitions.scoring.bot_results import finish_series
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.standings import ratings

#: This many chunks are on offer beyond the last one judged. More would keep more workers busy, but waste more games
#: at an early stop.
LOOKAHEAD = 8
# No more series with remote bots are opened while a bracket has this many chunks waiting for them.
_MOST_REMOTE_CHUNKS = 16


def _unopened_tables() -> QuerySet[Table]:
    return Table.objects.filter(status=Table.Status.PLAYING, mode=Table.Mode.SERIES, series=None)


def with_unopened_tables() -> QuerySet[Competition]:
    """Return the running brackets that have a table of bots whose series has not begun."""
    brackets = _unopened_tables().values("sitting__competition")
    return Competition.objects.filter(status=Competition.Status.RUNNING, pk__in=brackets)


def open_next_series(bracket_id: int) -> bool:
    """Begin one of a bracket's series, and return whether any could begin."""
    tables = _unopened_tables().filter(sitting__competition=bracket_id)
    chunks = Chunk.objects.filter(series__table__sitting__competition=bracket_id)
    if leases.free(chunks).count() >= _MOST_REMOTE_CHUNKS:
        tables = tables.exclude(seats__entry__version__kind=Version.Kind.REMOTE)
    table = tables.select_related("sitting__competition").first()
    if table:
        open_series(table)
    return table is not None


@transaction.atomic
def open_series(table: Table) -> None:
    lock(table.competition)
    entries = list(
        table.seats.order_by("entry__is_guest", "entry__seeding", "number").values_list("entry", flat=True)
    )
    fillers = table.seats.filter(entry__is_guest=True).count()
    # A remote bot could remember the hidden cards from one rotation of a deal to the next.
    fresh_deals = table.seats.filter(entry__version__kind=Version.Kind.REMOTE).exists()
    series, created = Series.objects.get_or_create(
        table=table, defaults={"entries": entries, "fillers": fillers, "fresh_deals": fresh_deals}
    )
    if created:
        _offer_chunks(series)


def entries_of(series: Series) -> list[Entry]:
    entries = Entry.objects.select_related("version__bot").in_bulk(series.entries)
    return [entries[pk] for pk in series.entries]


def play_chunk(chunk_id: int) -> None:
    """Play a chunk and save it. Doing so twice, or after its series has ended, changes nothing."""
    chunk = Chunk.objects.select_related("series__table__sitting__competition").filter(pk=chunk_id).first()
    if chunk is None:
        return
    series = chunk.series
    bots = [bot_of(entry.version) for entry in entries_of(series) if entry.version]
    played, conducts = chunks.play_chunk(series.plan, chunk.number, bots, chunk.forfeited)
    logs = [_log(conduct, is_first_chunk=chunk.number == 0) for conduct in conducts]
    _save_chunk(chunk, {"logs": logs, **played._asdict()})
    if series.tally and series.tally.verdict:
        ratings.note_if_stale()


@atomic_but_for_searches
def _save_chunk(chunk: Chunk, result: dict[str, Any]) -> None:
    series = chunk.series
    lock(series.table.competition)
    if Chunk.objects.filter(pk=chunk.pk, done=False).update(done=True, **result):
        series.refresh_from_db(fields=["tallies"])
        _judge_in_order(series)


def _log(conduct: Conduct, *, is_first_chunk: bool) -> dict[str, Any]:
    # A chatty bot's output would outweigh the games, so it is kept only where it is likely to be wanted.
    keep_output = bool(conduct.faults) or is_first_chunk
    return {
        "faults": stored_faults(conduct.faults),
        "output": storable(conduct.output) if keep_output else "",
    }


def _judge_in_order(series: Series) -> None:
    """Add a tally for each played chunk that follows on from the last one judged."""
    plan = series.plan
    done = {row.number: row for row in series.chunks.filter(done=True)}
    while len(series.tallies) in done:
        number = len(series.tallies)
        so_far = [done[earlier] for earlier in range(number + 1)]
        tally = judge(plan, [chunks.Chunk(bytes(row.packed), row.moves, row.faults) for row in so_far])
        series.tallies.append(asdict(tally))
        if tally.verdict or tally.forfeited != done[number].forfeited:
            # Later chunks are not needed, or were played with a bot that has now forfeited.
            series.chunks.filter(number__gt=number).delete()
            break
    series.save(update_fields=["tallies"])
    Table.objects.filter(pk=series.table_id).update(revision=F("revision") + 1)
    latest = series.tally
    if latest and latest.verdict:
        finish_series(series, latest)
        logging.getLogger(__name__).info("Table %s ended after %s games.", series.table_id, latest.games)
    else:
        _offer_chunks(series)


def _offer_chunks(series: Series) -> None:
    end = min(series.plan.chunks, len(series.tallies) + LOOKAHEAD)
    numbers = range(series.chunks.count(), end)
    forfeited = series.tally.forfeited if series.tally else []
    Chunk.objects.bulk_create(Chunk(series=series, number=number, forfeited=forfeited) for number in numbers)
    wake_workers(len(numbers))
