"""Who goes on from a table of people in a knock-out."""

from collections.abc import Sequence
from typing import NamedTuple

from league.competitions.models import Seat, Table
from league.competitions.totals import sheet_of


class Decision(NamedTuple):
    order: list[int]  # entry ids, best first; empty until the table is decided
    level: list[Seat]  # those who play off, or did
    places: int  # how many of them go through


def decide(table: Table, seats: Sequence[Seat]) -> Decision:
    """By place, then by rounds cleared first, then by a play-off. Somebody who has left comes last."""
    if not table.is_finished or not table.advancing:
        return Decision([], [], 0)
    sheet = sheet_of(table, seats)
    places = sheet.places()
    keys = {seat: (seat.has_left, places[seat.number - 1], -sheet.firsts[seat.number - 1]) for seat in seats}
    ranked = sorted(
        seats, key=lambda seat: (keys[seat], seat.number not in table.play_off, seat.entry.seeding)
    )
    edge = keys[ranked[table.advancing]]
    level = [seat for seat in ranked if keys[seat] == edge]
    open_places = sum(keys[seat] == edge for seat in ranked[: table.advancing])
    won = [seat for seat in level if seat.number in table.play_off]
    has_left = edge[0]
    if not open_places or has_left:
        return Decision([seat.entry_id for seat in ranked], [], 0)
    is_settled = len(won) == len(table.play_off) == open_places
    return Decision([seat.entry_id for seat in ranked] if is_settled else [], level, open_places)
