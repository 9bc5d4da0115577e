"""From a table's facts to its score sheet, and from that to the totals saved on its seats."""

from collections.abc import Sequence

from django.db.models import Prefetch

from games.scoring import Sheet, half_wins, shared_places
from league.competitions.models import SHARE_PARTS, Seat, Sitting, Table
from league.revisions import new_revision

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
    late = [seat.number - 1 for seat in seats if seat.first_round > 1]
    sheet = Sheet(table.rules, len(names), late=late, names=names)
    _between_rounds(sheet, table, seats)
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
        _between_rounds(sheet, table, seats)
    else:
        sheet.add_blocked()


def _between_rounds(sheet: Sheet, table: Table, seats: Sequence[Seat]) -> None:
    if sheet.rounds == table.last_round:
        sheet.stop()
    # Joining comes first, so that a game of two outlives a change of player.
    for seat in seats:
        if 1 < seat.first_round == sheet.rounds + 1 and not sheet.layouts[seat.number - 1] and not sheet.over:
            sheet.join(seat.number - 1)
    for seat in seats:
        if seat.left_after == sheet.rounds and sheet.layouts[seat.number - 1] and not sheet.over:
            sheet.leave(seat.number - 1)


def places_of(sheet: Sheet) -> dict[int, int]:
    """The place of each side that played a round, once the game is over. Nobody beats an empty chair."""
    places = sheet.places()
    played = [
        side for side in range(sheet.sides) if any(row.cleared and row.layouts[side] for row in sheet.rows)
    ]
    return (
        dict(zip(played, shared_places([-places[side] for side in played]), strict=True))
        if sheet.over
        else {}
    )


def save_totals(table: Table, seats: Sequence[Seat], sheet: Sheet | None = None) -> None:
    """Save the table and its seats, with the totals that follow from its rounds."""
    sheet = sheet or sheet_of(table, seats)
    void = table.status == Table.Status.VOID
    places = {} if void else places_of(sheet)
    halves = dict(zip(places, half_wins(list(places.values())), strict=True))
    for seat in seats:
        side = (seat.number - 1) % sheet.sides
        totals = {
            "points": 0 if void else sheet.points[side],
            "place": places.get(side),
            "share": SHARE_PARTS * halves[side] // (2 * (len(places) - 1)) if side in places else 0,
        }
        if any(getattr(seat, name) != value for name, value in totals.items()):
            Seat.objects.filter(pk=seat.pk).update(**totals)
            vars(seat).update(totals)
    table.rounds_played = sheet.rounds
    if not void:
        table.status = Table.Status.FINISHED if sheet.over else Table.Status.PLAYING
    table.revision += 1
    table.save()
    Sitting.objects.filter(pk=table.sitting_id).update(revision=new_revision())


def forget_deals_after(table: Table, deal: int) -> None:
    table.rounds.filter(deal__gt=deal).delete()
    table.conflicts.filter(deal__gt=deal).delete()
    # The sheet no longer says what the engine played, if it did.
    table.seed, table.choices = "", b""
