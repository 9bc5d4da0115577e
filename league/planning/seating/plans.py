"""Planning several sittings at once, for a field that is known.

The searches are imported only when they are needed, because they bring in NumPy.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from games.errors import GarbageError
from games.seeds import derive, shuffled
from league.planning.seating.room import Room, Seating, Wish, room_for, table_sizes
from league.planning.seating.seat_order import order_plan
from league.planning.seating.wishes import Ties

_MOST_SITTINGS = 300
_MOST_SEATS = 100_000  # players times sittings
_MOST_IN_AN_OPENING = 128
_MOST_HEAD_TO_HEAD = 256
_MOST_IN_A_ROUND_ROBIN = 100


def plan_ahead(players: Sequence[int], room: Room, sittings: int, seed: str) -> list[Seating]:
    """So many sittings, with as few repeats as can be found."""
    from league.planning.seating.whole_plan.fewest_repeats import fewest_repeats

    room = room_for(players, room)
    most = min(_MOST_SITTINGS, _MOST_SEATS // len(players))
    if not 1 <= sittings <= most:
        raise GarbageError(f"A plan for {len(players):,} players has 1 to {most} sittings, not {sittings:,}.")
    return _planned(players, room, seed, lambda count, room: fewest_repeats(count, room, sittings))


def opening_plan(players: Sequence[int], room: Room, seed: str) -> list[Seating]:
    """The longest repeat-free run that can be found. A large field gets none, since history alone serves it."""
    from league.planning.seating.whole_plan.fewest_repeats import longest_run

    room = room_for(players, room)
    return _planned(players, room, seed, longest_run) if len(players) <= _MOST_IN_AN_OPENING else []


def round_robin(players: Sequence[int], room: Room, seed: str) -> list[Seating]:
    """Every pair meets at least once, unless a wish forbids it; at tables of two, exactly once."""
    return _planned(players, room_for(players, room), seed, _round_robin)


def _round_robin(count: int, room: Room) -> list[Seating]:
    from league.planning.seating.whole_plan.round_robins import everyone_meets, fewest_sittings, head_to_head

    in_twos = table_sizes(count, room)[0] == 2
    if count > (most := _MOST_HEAD_TO_HEAD if in_twos else _MOST_IN_A_ROUND_ROBIN):
        tables = "tables of two" if in_twos else "tables of more than two"
        raise GarbageError(f"A round robin at {tables} takes at most {most} entries, not {count:,}.")
    if (sittings := fewest_sittings(count, room)) > _MOST_SITTINGS:
        raise GarbageError(
            f"With so few tables, this round robin needs {sittings:,} sittings or more, "
            f"and the limit is {_MOST_SITTINGS}."
        )
    return head_to_head(count, room) if in_twos else everyone_meets(count, room)


def _planned(
    players: Sequence[int], room: Room, seed: str, build: Callable[[int, Room], list[Seating]]
) -> list[Seating]:
    """Number the field by lot, build a plan for the numbers, and put it in seat order."""
    field, ties = shuffled(sorted(players), derive(seed, "numbers")), Ties(room)
    if len(ties.partner) == len(field):
        # When every pair is fixed, each plans as one player, which lets the designs work for them.
        sides: list[tuple[int, ...]] = [(one, ties.partner[one]) for one in field if one < ties.partner[one]]
        numbered = Room(room.largest // 2, max_tables=room.max_tables)
    else:
        sides, numbered = [(player,) for player in field], room
    number = {player: index for index, side in enumerate(sides) for player in side}
    wishes = [
        Wish(wish.kind, number[wish.player], wish.other if wish.kind == "table" else number[wish.other])
        for wish in room.wishes
        if len({number[player] for player in wish.people}) == len(wish.people)
    ]

    def named(numbers: Sequence[int]) -> list[int]:
        return [sides[index][half] for half in range(len(sides[0])) for index in numbers]

    plan = build(len(sides), replace(numbered, wishes=wishes))
    return order_plan([Seating(list(map(named, one.tables)), named(one.sitting_out)) for one in plan], room)
