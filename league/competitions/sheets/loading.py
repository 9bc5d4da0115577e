"""From a table's saved facts to its score sheet."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Prefetch

from games.scoring import Row, Sheet
from league.clubs.audit import Action, audit
from league.competitions.models import Seat, Table
from league.competitions.sheets.totals_only import TotalsSheet

#: For each deal, the seat numbers that cleared, in order. A blocked deal has none.
Rounds = Sequence[Sequence[int]]


def named_seats(path: str = "seats") -> Prefetch:
    """Prefetch seats with what their entries' names need."""
    return Prefetch(
        path, Seat.objects.select_related("entry__player", "entry__partner", "entry__version__bot")
    )


def seats_of(table: Table) -> list[Seat]:
    return list(Seat.objects.filter(table=table).select_related("entry__player", "entry__partner"))


def names_of(seats: Sequence[Seat]) -> list[str]:
    """Who is in each chair. In a bracket a pair is one entry with one seat, and its partners sit opposite."""
    if seats[0].entry.partner_id:
        return [str(seat.entry.player) for seat in seats] + [str(seat.entry.partner) for seat in seats]
    return [seat.entry.name for seat in seats]


def audit_table(actor: object, table: Table, action: Action, **details: Any) -> None:
    """Record an action that names seats by number, with who sat in them, since that can change."""
    seated = list(Seat.objects.filter(table=table).values_list("entry", flat=True))
    audit(actor, table.club, action, table=table.pk, seated=seated, **details)


def rounds_of(table: Table) -> list[list[int]]:
    return [each.cleared for each in table.rounds.all()]


def sheet_of(table: Table, seats: Sequence[Seat], rounds: Rounds | None = None) -> Sheet:
    """The table's rounds, or others, put through the scorer. Any that come after the game's end are left out."""
    names = names_of(seats)
    if table.typed_totals:
        return TotalsSheet(table.rules, names, table.typed_totals)
    if rounds is None:
        rounds = rounds_of(table)
    late = [seat.number - 1 for seat in seats if seat.first_round > 1]
    sheet = Sheet(table.rules, len(names), late=late, names=names)
    _between_rounds(sheet, table, seats)
    for cleared in rounds:
        if sheet.over:
            break
        add_deal(sheet, table, seats, cleared)
    if table.stopped_early or table.is_void:
        sheet.stop()
    return sheet


def add_deal(sheet: Sheet, table: Table, seats: Sequence[Seat], cleared: Sequence[int]) -> None:
    if cleared:
        sheet.add_round([number - 1 for number in cleared])
        _between_rounds(sheet, table, seats)
    else:
        sheet.add_blocked()


def _between_rounds(sheet: Sheet, table: Table, seats: Sequence[Seat]) -> None:
    """Stop a game that was cut short here, or let in its latecomers and let out its leavers."""
    if sheet.rounds == table.last_round:
        sheet.stop()
    # Joining comes first, or a game of two would end when one player left as another joined.
    for seat in seats:
        joins_now = seat.first_round == sheet.rounds + 1
        if joins_now and not _is_playing(sheet, seat) and not sheet.over:
            sheet.join(seat.number - 1)
    for seat in seats:
        leaves_now = seat.left_after == sheet.rounds
        if leaves_now and _is_playing(sheet, seat) and not sheet.over:
            sheet.leave(seat.number - 1)


def _is_playing(sheet: Sheet, seat: Seat) -> bool:
    return sheet.layouts[seat.number - 1] > 0


def clearing_order(sheet: Sheet, row: Row) -> dict[int, int]:
    """For each side that cleared in a deal, whether it was first, second and so on."""
    return {seat % sheet.sides: position for position, seat in enumerate(row.cleared, 1)}
