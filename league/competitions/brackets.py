"""Starting a knock-out, and carrying its winners forward."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.errors import GarbageError
from league.celery import wake_workers
from league.clubs.access import Actor, audit
from league.competitions.changes import begin_change, lock
from league.competitions.models import Competition, Entry, Seat, Sitting, Table
from league.competitions.registration import require_not_started
from league.planning.knockout import Knockout


def shape_of(bracket: Competition, entries: int) -> Knockout:
    return Knockout(entries, bracket.rules.sides(bracket.table_size))


def table_count(bracket: Competition, entries: int) -> int:
    return -(-(entries - 1) // (shape_of(bracket, entries).table_size - 1))


@transaction.atomic
def start_bracket(actor: Actor, bracket: Competition) -> None:
    begin_change(actor, bracket)
    _start(actor, bracket)


def due_to_start() -> QuerySet[Competition]:
    return Competition.objects.filter(status=Competition.Status.OPEN, starts_at__lte=timezone.now())


@transaction.atomic
def start_on_time(bracket: Competition) -> None:
    """Start a bracket whose time has come, or leave it open with the reason."""
    lock(bracket)
    if due_to_start().filter(pk=bracket.pk).exists():
        try:
            with transaction.atomic():
                _start(None, bracket)
        except GarbageError as error:
            Competition.objects.filter(pk=bracket.pk).update(starts_at=None, start_refusal=str(error))


def _start(actor: Actor | None, bracket: Competition) -> None:
    """Lay out every table. Workers play each one as soon as its seats are filled."""
    require_not_started(bracket)
    entries = list(bracket.entries.all())
    shape = shape_of(bracket, len(entries))
    for seeding, entry in enumerate(entries, 1):
        entry.seeding = seeding
    Entry.objects.bulk_update(entries, ["seeding"])

    first_tables = shape.first_tables()
    for number in range(1, shape.sittings + 1):
        sitting = Sitting.objects.create(competition=bracket, number=number)
        Table.objects.bulk_create(
            Table(
                sitting=sitting,
                number=index + 1,
                preset=bracket.preset,
                options=bracket.options,
                status=Table.Status.WAITING,
            )
            for index in range(shape.tables_in(number))
            if number > 1 or len(first_tables[index]) > 1
        )
    for number, seeds in enumerate(first_tables, 1):
        if len(seeds) == 1:
            _advance(bracket, shape, 1, number, entries[seeds[0] - 1])
            continue
        table = _table(bracket, 1, number)
        Seat.objects.bulk_create(
            Seat(table=table, number=seat, entry=entries[seed - 1]) for seat, seed in enumerate(seeds, 1)
        )
        _set_status(table, Table.Status.PLAYING)
    bracket.status = Competition.Status.RUNNING
    bracket.save(update_fields=["status"])
    audit(actor, bracket.club, "bracket started", competition=bracket.pk)


def finish_table(table: Table, order: Sequence[Seat]) -> None:
    """Place a bracket's table, best seat first, and carry its winner forward. The caller holds the lock."""
    for place, seat in enumerate(order, 1):
        seat.place = place
    Seat.objects.bulk_update(order, ["place"])
    _set_status(table, Table.Status.FINISHED)
    bracket = table.competition
    _advance(
        bracket,
        shape_of(bracket, bracket.entries.count()),
        table.sitting.number,
        table.number,
        order[0].entry,
    )
    audit(None, table.club, "table finished", table=table.pk, entries=[seat.entry_id for seat in order])


def _advance(bracket: Competition, shape: Knockout, sitting: int, number: int, entry: Entry) -> None:
    slot = shape.next_slot(sitting, number)
    if slot is None:
        bracket.status = Competition.Status.FINISHED
        bracket.save(update_fields=["status"])
        return
    table = _table(bracket, slot.sitting, slot.table)
    Seat.objects.create(table=table, number=slot.seat, entry=entry)
    _set_status(
        table, Table.Status.PLAYING if table.seats.count() == shape.table_size else Table.Status.WAITING
    )


def _table(bracket: Competition, sitting: int, number: int) -> Table:
    return Table.objects.get(sitting__competition=bracket, sitting__number=sitting, number=number)


def _set_status(table: Table, status: Table.Status) -> None:
    Table.objects.filter(pk=table.pk).update(status=status, revision=F("revision") + 1)
    if status == Table.Status.PLAYING:
        wake_workers()
