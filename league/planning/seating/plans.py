"""Planning several sittings at once, for a field that is known.

This module checks the limits and numbers the field by lot. The searches in `whole_plan` then plan for those
numbers. They are imported only when they are needed, because they bring in NumPy.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from games.errors import GarbageError
from games.messages import Wording
from games.seeds import derive, shuffled
from league.planning.seating.room import Room, Seating, Wish, all_different, room_for, table_sizes
from league.planning.seating.seat_order import plan_in_seat_order
from league.planning.seating.wishes import AcceptedWishes

_MOST_SITTINGS = 300
_MOST_PLAYERS_TIMES_SITTINGS = 100_000
_MOST_PLAYERS_IN_OPENING_PLAN = 128
_MOST_ENTRIES_AT_TABLES_OF_TWO = 256
_MOST_ENTRIES_AT_LARGER_TABLES = 100

_PLAN_LENGTH = Wording(
    "seating_plan_length", "A plan for %(players)s players has 1 to %(most)s sittings, not %(sittings)s."
)
_TOO_MANY_AT_TABLES_OF_TWO = Wording(
    "seating_too_many_at_tables_of_two",
    "A round robin at tables of two takes at most %(most)s entries, not %(count)s.",
)
_TOO_MANY_AT_LARGER_TABLES = Wording(
    "seating_too_many_at_larger_tables",
    "A round robin at tables of more than two takes at most %(most)s entries, not %(count)s.",
)
_TOO_MANY_SITTINGS = Wording(
    "seating_too_many_sittings",
    "With so few tables, this round robin needs %(count)s sittings or more, and the limit is %(most)s.",
)

#: Those who are planned for as one: a single player, or a fixed pair.
_Unit = tuple[int, ...]


def plan_ahead(players: Sequence[int], room: Room, sittings: int, seed: str) -> list[Seating]:
    """A plan of this many sittings, with as few repeats as can be found."""
    from league.planning.seating.whole_plan.fewest_repeats import plan_with_fewest_repeats

    room = room_for(players, room)
    count = len(players)
    most = min(_MOST_SITTINGS, _MOST_PLAYERS_TIMES_SITTINGS // count)
    if not 1 <= sittings <= most:
        raise GarbageError(_PLAN_LENGTH(players=count, most=most, sittings=sittings))
    return _plan_by_lot(players, room, seed, partial(plan_with_fewest_repeats, sittings=sittings))


def opening_plan(players: Sequence[int], room: Room, seed: str) -> list[Seating]:
    """The longest repeat-free run that can be found. A large field gets none, since history alone serves it."""
    from league.planning.seating.whole_plan.fewest_repeats import longest_repeat_free_plan

    room = room_for(players, room)
    if len(players) > _MOST_PLAYERS_IN_OPENING_PLAN:
        return []
    return _plan_by_lot(players, room, seed, longest_repeat_free_plan)


def round_robin(players: Sequence[int], room: Room, seed: str) -> list[Seating]:
    """Every pair meets at least once, unless a wish forbids it; at tables of two, exactly once."""
    room = room_for(players, room)
    return _plan_by_lot(players, room, seed, _numbered_round_robin)


def _numbered_round_robin(count: int, room: Room) -> list[Seating]:
    from league.planning.seating.whole_plan import round_robins

    has_tables_of_two = max(table_sizes(count, room)) == 2
    if has_tables_of_two and count > _MOST_ENTRIES_AT_TABLES_OF_TWO:
        raise GarbageError(_TOO_MANY_AT_TABLES_OF_TWO(most=_MOST_ENTRIES_AT_TABLES_OF_TWO, count=count))
    if not has_tables_of_two and count > _MOST_ENTRIES_AT_LARGER_TABLES:
        raise GarbageError(_TOO_MANY_AT_LARGER_TABLES(most=_MOST_ENTRIES_AT_LARGER_TABLES, count=count))
    sittings = round_robins.fewest_sittings_possible(count, room)
    if sittings > _MOST_SITTINGS:
        raise GarbageError(_TOO_MANY_SITTINGS(count=sittings, most=_MOST_SITTINGS))
    if has_tables_of_two:
        return round_robins.at_tables_of_two(count, room)
    return round_robins.at_larger_tables(count, room)


def _plan_by_lot(
    players: Sequence[int], room: Room, seed: str, search: Callable[[int, Room], list[Seating]]
) -> list[Seating]:
    """Number the field by lot, search for a plan for the numbers, and put it in seat order."""
    field = shuffled(sorted(players), derive(seed, "numbers"))
    partners = AcceptedWishes(room).partners
    units: list[_Unit]
    if len(partners) == len(field):
        # When every pair is fixed, each is planned for as one player, which lets the designs work for them.
        units = [(player, partners[player]) for player in field if player < partners[player]]
        numbered_room = Room(room.largest // 2, max_tables=room.max_tables)
    else:
        units = [(player,) for player in field]
        numbered_room = room
    numbered_room = replace(numbered_room, wishes=_numbered_wishes(room.wishes, units))

    plan = []
    for numbered in search(len(units), numbered_room):
        tables = [_players_for(table, units) for table in numbered.tables]
        plan.append(Seating(tables, _players_for(numbered.sitting_out, units)))
    return plan_in_seat_order(plan, room)


def _numbered_wishes(wishes: Sequence[Wish], units: Sequence[_Unit]) -> list[Wish]:
    """The wishes, with each player replaced by their unit's number. A wish within one unit is dropped."""
    number_of = {player: number for number, unit in enumerate(units) for player in unit}
    numbered_wishes = []
    for wish in wishes:
        other = wish.other if wish.kind == "table" else number_of[wish.other]
        numbered = Wish(wish.kind, number_of[wish.player], other)
        if all_different(numbered.people):
            numbered_wishes.append(numbered)
    return numbered_wishes


def _players_for(numbers: Sequence[int], units: Sequence[_Unit]) -> list[int]:
    """The first player of each of these units, and then any second players, so that partners sit opposite."""
    unit_size = len(units[0])
    return [units[number][member] for member in range(unit_size) for number in numbers]
