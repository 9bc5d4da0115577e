"""Creating tables, and putting entries at them."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, QuerySet

from league.competitions.models import Competition, Night, Seat, Sitting, Table
from league.competitions.modes import usual_mode
from league.planning.elimination import Key
from league.planning.seating import Seating


def new_table(sitting: Sitting, number: int, **fields: Any) -> Table:
    """An unsaved table, under the rules that its competition has now."""
    competition = sitting.competition
    return Table(
        sitting=sitting,
        number=number,
        mode=usual_mode(competition).name,
        preset=competition.preset,
        options=competition.options,
        last_round=sitting.night.last_round if sitting.night else None,
        **fields,
    )


def create_tables(sitting: Sitting, seating: Seating) -> None:
    """Seat a sitting, from entry ids."""
    sitting.sitting_out.set(seating.sitting_out)
    numbers = range(1, len(seating.tables) + 1)
    tables = Table.objects.bulk_create(new_table(sitting, number) for number in numbers)
    Seat.objects.bulk_create(
        Seat(table=table, number=number, entry_id=entry)
        for table, entries in zip(tables, seating.tables, strict=True)
        for number, entry in enumerate(entries, 1)
    )


def add_sitting(bracket: Competition, number: int, seating: Seating) -> None:
    create_tables(Sitting.objects.create(competition=bracket, number=number), seating)


def reseat(table: Table, entries: Sequence[int | None]) -> None:
    """Clear a table, and seat these entries. None is a seat that waits for an earlier result."""
    table.seats.all().delete()
    table.rounds.all().delete()
    table.conflicts.all().delete()
    Seat.objects.bulk_create(
        Seat(table=table, number=number, entry_id=entry) for number, entry in enumerate(entries, 1) if entry
    )
    Table.objects.filter(pk=table.pk).update(
        status=Table.Status.WAITING if None in entries else Table.Status.PLAYING,
        rounds_played=0,
        order=[],
        play_off=[],
        order_is_kept=False,
        stopped_early=False,
        is_corrected=False,
        # The old link must stop working, since any rounds still waiting on a phone were played by other people.
        link_number=F("link_number") + 1,
        revision=F("revision") + 1,
    )


def tables_of(competition: Competition) -> QuerySet[Table]:
    return Table.objects.filter(sitting__competition=competition)


def tables_in_play(competition: Competition) -> QuerySet[Table]:
    return tables_of(competition).filter(status=Table.Status.PLAYING)


def open_tables(night: Night) -> QuerySet[Table]:
    return Table.objects.filter(sitting__night=night, status=Table.Status.PLAYING).select_related("sitting")


def name_tables(keys: Sequence[Key]) -> str:
    return ", ".join(f"sitting {sitting} table {table}" for sitting, table in keys)
