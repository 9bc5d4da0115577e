"""Who advances from a table of people in a knock-out or a double elimination."""

from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

from games.scoring import advancing_keys, cut_at
from league.competitions.models import Seat, Table
from league.competitions.sheets.loading import sheet_of

_CANNOT_ADVANCE = (Seat.Outcome.LEFT, Seat.Outcome.ABSENT)


class Decision(NamedTuple):
    order: Sequence[int] = ()  # entry ids, best first
    through: list[int] | None = None  # None until the table is decided
    level: Sequence[Seat] = ()  # those who play off, or did
    places: int = 0  # how many of them go through


def decide(table: Table, seats: Sequence[Seat]) -> Decision:
    """Of those who stayed, by the scorer's order and then by a play-off."""
    if not table.is_finished or not table.advancing:
        return Decision()
    stayed = [seat for seat in seats if seat.outcome not in _CANNOT_ADVANCE]
    gone = sorted((seat for seat in seats if seat not in stayed), key=_by_place)
    if table.is_bye:
        return Decision([seat.entry_id for seat in seats], [seat.entry_id for seat in stayed])
    by_scorer = advancing_keys(sheet_of(table, seats))
    # Someone who has withdrawn cannot play off, and so loses a tie.
    keys = {seat: (by_scorer[seat.number - 1], seat.has_withdrawn) for seat in stayed}

    def best_first(seat: Seat) -> tuple[Any, ...]:
        lost_play_off = seat.number not in table.play_off
        return keys[seat], lost_play_off, seat.entry.seeding

    stayed.sort(key=best_first)
    order = [seat.entry_id for seat in [*stayed, *gone]]
    through = [seat.entry_id for seat in stayed[: table.advancing]]
    cut = cut_at([keys[seat] for seat in stayed], table.advancing)
    level = [stayed[index] for index in cut.level if not stayed[index].has_withdrawn]
    if not level:
        return Decision(order, through)

    open_places = table.advancing - len(cut.through)
    level_numbers = {seat.number for seat in level}
    if len(table.play_off) == open_places and level_numbers.issuperset(table.play_off):
        return Decision(order, through, level, open_places)
    return Decision(level=level, places=open_places)


def _by_place(seat: Seat) -> tuple[float, int | None]:
    return (inf if seat.place is None else seat.place), seat.entry.seeding


def out_on_a_tie_break(table: Table, seats: Sequence[Seat]) -> list[Seat]:
    """Those who did not advance, though they were placed level with someone who did."""
    if table.order_is_kept:
        return []
    stayed = [seat for seat in seats if seat.outcome not in _CANNOT_ADVANCE]
    advancing_places = {seat.place for seat in stayed if table.sends_through(seat.entry_id)}
    return [
        seat for seat in stayed if seat.place in advancing_places and not table.sends_through(seat.entry_id)
    ]
