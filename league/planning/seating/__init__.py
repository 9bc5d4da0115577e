"""Who sits where: seeded functions on plain data."""

from collections.abc import Callable, Sequence
from itertools import combinations

from games.errors import GarbageError
from games.seeds import derive
from league.planning.seating import sitting
from league.planning.seating.room import Room, Seating, Wish

__all__ = [
    "Room", "Seating", "Wish", "check_wishes", "opening_plan", "plan_ahead", "repeats", "round_robin",
    "seat_by_standing", "seat_next", "unmet",
]  # fmt: skip


def seat_next(
    players: Sequence[int], room: Room, history: Sequence[Seating], seed: str, plan: Sequence[Seating] = ()
) -> Seating:
    return sitting.seat_next(players, room.largest, history, seed, pairs=room.pairs)


def plan_ahead(players: Sequence[int], room: Room, sittings: int, seed: str) -> list[Seating]:
    plan: list[Seating] = []
    for number in range(sittings):
        plan.append(seat_next(players, room, plan, derive(seed, number)))
    return plan


def opening_plan(players: Sequence[int], room: Room, seed: str) -> list[Seating]:
    return plan_ahead(players, room, 1, seed)


def seat_by_standing(
    ranked_players: Sequence[int], room: Room, history: Sequence[Seating], seed: str
) -> Seating:
    queue = iter(ranked_players)
    sizes = sitting.table_sizes(len(ranked_players), room.largest, pairs=room.pairs)
    return Seating([[next(queue) for _ in range(size)] for size in sizes], list(queue))


def round_robin(players: Sequence[int], room: Room, seed: str) -> list[Seating]:
    plan = [seat_next(players, room, [], seed)]
    while (
        len({pair for seating in plan for pair in _pairs(seating)}) < len(players) * (len(players) - 1) // 2
    ):
        plan.append(seat_next(players, room, plan, derive(seed, len(plan))))
    return plan


def _pairs(seating: Seating) -> set[tuple[int, int]]:
    return {pair for table in seating.tables for pair in combinations(sorted(table), 2)}


def repeats(seating: Seating, history: Sequence[Seating]) -> int:
    return len(_pairs(seating) & {pair for earlier in history for pair in _pairs(earlier)})


def unmet(seating: Seating, room: Room) -> list[Wish]:
    return []


def check_wishes(room: Room, name: Callable[[int], str] = str) -> None:
    for wish in room.wishes:
        if wish.kind != "table" and wish.player == wish.other:
            raise GarbageError(
                f"A wish needs two different people, and this names {name(wish.player)} twice."
            )
