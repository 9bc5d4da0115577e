"""Who advances from a table of people in a knock-out."""

from collections.abc import Sequence
from typing import NamedTuple

from games.scoring import advancing_keys, cut_at
from league.competitions.models import Seat, Table
from league.competitions.sheets.loading import sheet_of


class Decision(NamedTuple):
    order: list[int]  # entry ids, best first; empty until the table is decided
    level: list[Seat]  # those who play off, or did
    places: int  # how many of them go through


def decide(table: Table, seats: Sequence[Seat]) -> Decision:
    """By the scorer's order, and then by a play-off. Somebody who has left comes last."""
    if not table.is_finished or not table.advancing:
        return Decision([], [], 0)
    by_side = advancing_keys(sheet_of(table, seats))
    keys = {seat: (seat.has_left, by_side[seat.number - 1]) for seat in seats}
    ranked = sorted(
        seats, key=lambda seat: (keys[seat], seat.number not in table.play_off, seat.entry.seeding)
    )
    order = [seat.entry_id for seat in ranked]

    cut = cut_at([keys[seat] for seat in ranked], table.advancing)
    level = [ranked[index] for index in cut.level]
    if not level or level[0].has_left:
        return Decision(order, [], 0)
    open_places = table.advancing - len(cut.through)
    level_numbers = {seat.number for seat in level}
    is_settled = len(table.play_off) == open_places and level_numbers.issuperset(table.play_off)
    return Decision(order if is_settled else [], level, open_places)
