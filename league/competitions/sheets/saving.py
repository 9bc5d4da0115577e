"""Saving what follows from a change to a table: its seats' totals, and the revisions that caches and pages follow."""

from collections.abc import Sequence

from games.scoring import Sheet
from league.competitions.models import Seat, Sitting, Table
from league.competitions.sheets.loading import sheet_of
from league.competitions.sheets.outcomes import Placing, SeatResult, result_of_a_bye
from league.core.saving import save_many
from league.revisions import new_revision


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


def mark_changed(sitting_id: int) -> None:
    """Make the ranking read this sitting again."""
    Sitting.objects.filter(pk=sitting_id).update(revision=new_revision())


def mark_table_changed(table: Table) -> None:
    """Make pads and pages show a change that leaves the table's result as it was."""
    table.revision += 1
    table.save(update_fields=["revision"])


def note_sheet_change(table: Table) -> None:
    """Call this when a table's rounds or players change, and then save it with its next revision."""
    table.sheet_revision = table.revision + 1
    # If the engine played this game, the sheet no longer says what it played.
    table.seed = ""
    table.choices = b""


def forget_deals_after(table: Table, deal: int) -> None:
    table.rounds.filter(deal__gt=deal).delete()
    table.conflicts.filter(deal__gt=deal).delete()
    note_sheet_change(table)
