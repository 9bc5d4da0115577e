"""Saving the totals that follow from a table's sheet on its seats."""

from collections.abc import Sequence

from games.scoring import Sheet
from league.competitions.models import Seat, Table
from league.competitions.sheets.invalidation import mark_changed
from league.competitions.sheets.loading import sheet_of
from league.competitions.sheets.outcomes import Placing, SeatResult, result_of_a_bye
from league.core.saving import save_many


def save_totals(table: Table, seats: Sequence[Seat], sheet: Sheet, placing: Placing) -> None:
    _follow_sheet(table, sheet)
    _save(table, seats, placing(table, seats, sheet))


def save_many_totals(tables: Sequence[Table], placing: Placing) -> None:
    """In a few queries, for tables whose seats and rounds are prefetched. No result is carried forward."""
    all_seats = []
    for table in tables:
        seats = list(table.seats.all())
        sheet = sheet_of(table, seats)
        _follow_sheet(table, sheet)
        table.revision += 1
        for seat, result in zip(seats, placing(table, seats, sheet), strict=True):
            for name, value in result._asdict().items():
                setattr(seat, name, value)
        all_seats += seats
    save_many(Seat, all_seats, SeatResult._fields)
    save_many(Table, tables, ["status", "stopped_early", "last_round", "rounds_played", "revision"])
    for sitting in {table.sitting_id for table in tables}:
        mark_changed(sitting)


def _follow_sheet(table: Table, sheet: Sheet) -> None:
    table.rounds_played = sheet.rounds
    if sheet.over and not table.is_void:
        table.status = Table.Status.FINISHED
    elif table.is_finished:
        table.status = Table.Status.PLAYING


def save_bye(table: Table, seats: Sequence[Seat]) -> None:
    table.status = Table.Status.FINISHED
    _save(table, seats, [result_of_a_bye(seat) for seat in seats])


def _save(table: Table, seats: Sequence[Seat], results: Sequence[SeatResult]) -> None:
    for seat, result in zip(seats, results, strict=True):
        # Only what has changed is written, since most rounds change few seats.
        changes = {name: value for name, value in result._asdict().items() if getattr(seat, name) != value}
        for name, value in changes.items():
            setattr(seat, name, value)
        seat.save(update_fields=changes)
    table.revision += 1
    table.save()
    mark_changed(table.sitting_id)
