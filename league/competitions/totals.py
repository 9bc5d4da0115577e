"""From a table's facts to its score sheet, and from that to the totals saved on its seats."""

from collections.abc import Sequence

from django.db.models import Prefetch

from games.scoring import Sheet
from league.competitions.models import SHARE_PARTS, Seat, Table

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


def rounds_of(table: Table) -> list[list[int]]:
    return [each.cleared for each in table.rounds.all()]


def sheet_of(table: Table, seats: Sequence[Seat], rounds: Rounds | None = None) -> Sheet:
    """The table's rounds, or others, put through the scorer. Any that come after the game's end are left out."""
    names = names_of(seats)
    late = [seat.number - 1 for seat in seats if seat.first_deal > 1]
    sheet = Sheet(table.rules, len(names), late=late, names=names)
    _between_deals(sheet, table, seats)
    for cleared in rounds_of(table) if rounds is None else rounds:
        if sheet.over:
            break
        add_deal(sheet, table, seats, cleared)
    if table.stopped_early or table.status == Table.Status.VOID:
        sheet.stop()
    return sheet


def add_deal(sheet: Sheet, table: Table, seats: Sequence[Seat], cleared: Sequence[int]) -> None:
    if cleared:
        sheet.add_round([number - 1 for number in cleared])
    else:
        sheet.add_blocked()
    _between_deals(sheet, table, seats)


def _between_deals(sheet: Sheet, table: Table, seats: Sequence[Seat]) -> None:
    deal = len(sheet.rows) + 1
    if sheet.rounds == table.last_round:
        sheet.stop()
    # Joining comes first, so that a game of two outlives a change of player.
    for seat in seats:
        if 1 < seat.first_deal == deal and not sheet.over:
            sheet.join(seat.number - 1)
    for seat in seats:
        if seat.left_before == deal and sheet.layouts[seat.number - 1] and not sheet.over:
            sheet.leave(seat.number - 1)


def save_totals(table: Table, seats: Sequence[Seat], sheet: Sheet | None = None) -> None:
    """Save the table and its seats, with the totals that follow from its rounds."""
    sheet = sheet or sheet_of(table, seats)
    void = table.status == Table.Status.VOID
    # A game that ended before its first round has no result, so it hands out no wins.
    placed = sheet.over and sheet.rounds > 0 and not void
    for seat, points, place, share in zip(seats, sheet.points, sheet.places(), sheet.shares(), strict=False):
        totals = {
            "points": 0 if void else points,
            "place": place if placed else None,
            "share": int(share * SHARE_PARTS) if placed else 0,
        }
        if any(getattr(seat, name) != value for name, value in totals.items()):
            Seat.objects.filter(pk=seat.pk).update(**totals)
            vars(seat).update(totals)
    table.rounds_played = sheet.rounds
    if not void:
        table.status = Table.Status.FINISHED if sheet.over else Table.Status.PLAYING
    table.revision += 1
    table.save()


def forget_deals_after(table: Table, seats: Sequence[Seat], deal: int) -> None:
    """Remove later deals. Whoever joined or left after them now does so at once."""
    table.rounds.filter(deal__gt=deal).delete()
    table.conflicts.filter(deal__gt=deal).delete()
    for seat in seats:
        seat.first_deal = min(seat.first_deal, deal + 1)
        seat.left_before = seat.left_before and min(seat.left_before, deal + 1)
    Seat.objects.bulk_update(seats, ["first_deal", "left_before"])
    # The sheet no longer says what the engine played, if it did.
    table.seed, table.choices = "", b""
