"""Saving the totals that follow from a table's sheet on its seats."""

from collections.abc import Sequence

from games.scoring import Sheet
from league.competitions.models import Seat, Table
from league.competitions.sheets.outcomes import Placing, SeatResult, result_of_a_bye
from league.competitions.sheets.outdating import mark_changed


def save_totals(table: Table, seats: Sequence[Seat], sheet: Sheet, placing: Placing) -> None:
    table.rounds_played = sheet.rounds
    if sheet.over and not table.is_void:
        table.status = Table.Status.FINISHED
    elif table.is_finished:
        table.status = Table.Status.PLAYING
    _save(table, seats, placing(table, seats, sheet))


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
