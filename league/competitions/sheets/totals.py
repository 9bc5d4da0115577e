"""From a score sheet to the totals that are saved on its table's seats."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.scoring import Sheet, shared_places, shares_beaten
from league.competitions.models import SHARE_PARTS, Seat, Sitting, Table
from league.competitions.sheets.loading import sheet_of
from league.revisions import new_revision


def places_of(sheet: Sheet) -> dict[int, int]:
    """The place of each side that played a round, once the game is over. Nobody beats an empty chair."""
    if not sheet.over:
        return {}
    places = sheet.places()
    played = [side for side in range(sheet.sides) if _played_a_round(sheet, side)]
    places_among_them = shared_places([-places[side] for side in played])
    return dict(zip(played, places_among_them, strict=True))


def _played_a_round(sheet: Sheet, side: int) -> bool:
    return any(row.cleared and row.layouts[side] for row in sheet.rows)


def shares_of(places: Mapping[int, int]) -> dict[int, int]:
    """From each one's place to their share of opponents beaten, in `SHARE_PARTS`."""
    shares = shares_beaten(list(places.values()))
    return {who: int(share * SHARE_PARTS) for who, share in zip(places, shares, strict=True)}


def save_totals(table: Table, seats: Sequence[Seat], sheet: Sheet | None = None) -> None:
    """Save the table and its seats, with the totals that follow from its rounds."""
    sheet = sheet or sheet_of(table, seats)
    places = {} if table.is_void else places_of(sheet)
    shares = shares_of(places)
    for seat in seats:
        side = (seat.number - 1) % sheet.sides
        points = 0 if table.is_void else sheet.points[side]
        _update_seat(seat, points=points, place=places.get(side), share=shares.get(side, 0))
    table.rounds_played = sheet.rounds
    if not table.is_void:
        table.status = Table.Status.FINISHED if sheet.over else Table.Status.PLAYING
    table.revision += 1
    table.save()
    mark_changed(table.sitting_id)


def _update_seat(seat: Seat, **totals: Any) -> None:
    """Write the totals only if one has changed, since most rounds change few seats."""
    changed = [name for name, value in totals.items() if getattr(seat, name) != value]
    for name in changed:
        setattr(seat, name, totals[name])
    seat.save(update_fields=changed)


def mark_changed(sitting_id: int) -> None:
    """Make the ranking read this sitting again."""
    Sitting.objects.filter(pk=sitting_id).update(revision=new_revision())


def forget_deals_after(table: Table, deal: int) -> None:
    table.rounds.filter(deal__gt=deal).delete()
    table.conflicts.filter(deal__gt=deal).delete()
    forget_replay(table)


def forget_replay(table: Table) -> None:
    """If the engine played this game, its sheet is about to stop saying what the engine played."""
    table.seed = ""
    table.choices = b""
