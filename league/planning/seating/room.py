"""What is asked for, what comes back, and how many tables that takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from games.errors import GarbageError

_MOST_PLAYERS = 10_000
_MOST_WISHES = 5_000


@dataclass(frozen=True)
class Seating:
    """One sitting: its tables, each in seat order, and anyone who could not be seated."""

    tables: Sequence[Sequence[int]]
    sitting_out: Sequence[int] = ()


@dataclass(frozen=True)
class Wish:
    """For "table", `other` is a table number from 1. Outside team games, "partners" means "together"."""

    kind: Literal["apart", "together", "partners", "table"]
    player: int
    other: int

    @property
    def people(self) -> tuple[int, ...]:
        return (self.player,) if self.kind == "table" else (self.player, self.other)


@dataclass(frozen=True)
class Room:
    largest: int
    pairs: bool = False
    max_tables: int | None = None
    wishes: Sequence[Wish] = ()

    @property
    def per_side(self) -> int:
        return 2 if self.pairs else 1

    @property
    def seats(self) -> int:
        """The most that one table holds: pairs cannot use a fifth seat."""
        return self.largest - self.largest % self.per_side


def check_room(room: Room) -> None:
    if not 2 <= room.largest <= 6:
        raise GarbageError(f"A table has 2 to 6 players, not {room.largest}.")
    if room.pairs and room.largest < 4:
        raise GarbageError(f"Teams need a table of four or six players, not {room.largest}.")
    if room.max_tables is not None and room.max_tables < 1:
        raise GarbageError("The room needs at least one table.")
    if len(room.wishes) > _MOST_WISHES:
        raise GarbageError(f"Seating takes at most {_MOST_WISHES:,} wishes, not {len(room.wishes):,}.")


def check_field(count: int, room: Room) -> None:
    check_room(room)
    if count < 2 * room.per_side:
        needed = "four players, to make two pairs" if room.pairs else "two players"
        raise GarbageError(
            f"A table needs at least {needed}, and {count} {'is' if count == 1 else 'are'} here."
        )
    if count > _MOST_PLAYERS:
        raise GarbageError(f"Seating takes at most {_MOST_PLAYERS:,} players, not {count:,}.")


def room_for(players: Sequence[int], room: Room) -> Room:
    """Check the field, and forget the wishes about anyone who is not in it."""
    check_field(len(players), room)
    here = set(players)
    if len(here) < len(players):
        raise GarbageError("A player is listed twice.")
    return replace(
        room, wishes=[wish for wish in room.wishes if len(here & {*wish.people}) == len(wish.people)]
    )


def table_sizes(count: int, room: Room) -> list[int]:
    """The fewest tables, as even as can be, largest first. They may seat fewer than `count`."""
    sides, most = count // room.per_side, room.largest // room.per_side
    tables = min(-(-sides // most), sides // 2, room.max_tables or sides)
    size, larger = divmod(min(sides, tables * most), tables)
    return [(size + (table < larger)) * room.per_side for table in range(tables)]


def deal(players: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    queue = iter(players)
    return [list(islice(queue, size)) for size in sizes]
