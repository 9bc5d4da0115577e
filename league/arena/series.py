"""Playing a table of bots: chunks go out to any worker, and are judged strictly in order."""

import logging
from dataclasses import asdict

from django.db import transaction
from django.db.models import F, QuerySet

from games.scoring import shared_places
from games.series import chunks
from games.series.judging import judge
from league.arena.bots import bot_of, storable, stored_faults
from league.arena.models import Chunk, Series
from league.celery import wake_workers
from league.competitions.brackets import finish_series
from league.competitions.changes import lock
from league.competitions.models import Entry, Table

#: Chunks on offer beyond the last one judged. More would keep more workers busy, and waste more at an early stop.
LOOKAHEAD = 8


def unopened_tables() -> QuerySet[Table]:
    return Table.objects.filter(status=Table.Status.PLAYING, sitting__competition__has_bots=True, series=None)


@transaction.atomic
def open_series(table: Table) -> None:
    lock(table.competition)
    entries = list(table.seats.order_by("entry__seeding").values_list("entry", flat=True))
    # A remote bot could remember the hidden cards from one rotation of a deal to the next.
    fresh_deals = table.seats.exclude(entry__version__url="").exists()
    series, created = Series.objects.get_or_create(
        table=table, defaults={"entries": entries, "fresh_deals": fresh_deals}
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
    # A chatty bot's output would outweigh the games, so it is kept only where it is likely to be wanted.
    logs = [
        {
            "faults": stored_faults(each.faults),
            "output": storable(each.output) * bool(each.faults or not chunk.number),
        }
        for each in conducts
    ]
    with transaction.atomic():
        lock(series.table.competition)
        if Chunk.objects.filter(pk=chunk.pk, done=False).update(done=True, logs=logs, **played._asdict()):
            series.refresh_from_db(fields=["tallies"])
            _judge_in_order(series)


def _judge_in_order(series: Series) -> None:
    plan = series.plan
    rows = {row.number: row for row in series.chunks.filter(done=True)}
    while (number := len(series.tallies)) in rows:
        played = [
            chunks.Chunk(bytes(rows[n].packed), rows[n].moves, rows[n].faults) for n in range(number + 1)
        ]
        tally = judge(plan, played)
        series.tallies.append(asdict(tally))
        if tally.verdict or tally.forfeited != rows[number].forfeited:
            # Later chunks are not needed, or were played with a bot that has now forfeited.
            series.chunks.filter(number__gt=number).delete()
            break
    series.save(update_fields=["tallies"])
    Table.objects.filter(pk=series.table_id).update(revision=F("revision") + 1)
    if (latest := series.tally) and latest.verdict:
        order, forfeited = (
            [series.entries[bot] for bot in bots] for bots in (latest.order, latest.forfeited)
        )
        # Where someone must advance, the higher seed takes a tie. Elsewhere a tie stays one.
        level = shared_places([(bot not in latest.forfeited, latest.shares[bot]) for bot in latest.order])
        finish_series(
            series.table, order, range(1, len(order) + 1) if series.table.advancing else level, forfeited
        )
        logging.getLogger(__name__).info("Table %s ended after %s games.", series.table_id, latest.games)
    else:
        _offer_chunks(series)


def _offer_chunks(series: Series) -> None:
    numbers = range(series.chunks.count(), min(series.plan.chunks, len(series.tallies) + LOOKAHEAD))
    forfeited = series.tally.forfeited if series.tally else []
    Chunk.objects.bulk_create(Chunk(series=series, number=number, forfeited=forfeited) for number in numbers)
    wake_workers(len(numbers))
