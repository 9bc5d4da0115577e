"""The room and wishes that are asked for, the seating that comes back, and the table sizes for a field."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import ceil
from typing import Literal

from games.errors import GarbageError
from games.messages import Wording

SMALLEST_TABLE = 2
LARGEST_TABLE = 6
TEAM_TABLE_SIZES = (4, 6)

_MOST_PLAYERS = 10_000
_MOST_WISHES = 5_000

_TABLE_SIZE = Wording("seating_table_size", "A table has %(fewest)s to %(most)s players, not %(size)s.")
_TEAM_TABLE_SIZE = Wording(
    "seating_team_table_size", "Teams need a table of four or six players, not %(size)s."
)
_NO_TABLES = Wording("seating_no_tables", "The room needs at least one table.")
_TOO_MANY_WISHES = Wording("seating_too_many_wishes", "Seating takes at most %(most)s wishes, not %(count)s.")
_TOO_MANY_PLAYERS = Wording(
    "seating_too_many_players", "Seating takes at most %(most)s players, not %(count)s."
)
_TOO_FEW_PLAYERS = Wording(
    "seating_too_few_players",
    "A table needs at least two players, and %(count)s is here.",
    "A table needs at least two players, and %(count)s are here.",
)
_TOO_FEW_FOR_PAIRS = Wording(
    "seating_too_few_for_pairs",
    "A table needs at least four players, to make two pairs, and %(count)s is here.",
    "A table needs at least four players, to make two pairs, and %(count)s are here.",
)
_LISTED_TWICE = Wording("seating_listed_twice", "A player is listed twice.")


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
    """What every sitting must fit. `largest` is the largest table size, and `pairs` is true for a team game."""

    largest: int
    pairs: bool = False
    max_tables: int | None = None
    wishes: Sequence[Wish] = ()

    @property
    def per_side(self) -> int:
        """How many players make one side: two partners in a team game, and otherwise one player."""
        return 2 if self.pairs else 1

    @property
    def seats(self) -> int:
        """The most that one table holds: pairs cannot use a fifth seat."""
        return self.largest - self.largest % self.per_side


def check_room(room: Room) -> None:
    if not SMALLEST_TABLE <= room.largest <= LARGEST_TABLE:
        raise GarbageError(_TABLE_SIZE(fewest=SMALLEST_TABLE, most=LARGEST_TABLE, size=room.largest))
    if room.pairs and room.largest < min(TEAM_TABLE_SIZES):
        raise GarbageError(_TEAM_TABLE_SIZE(size=room.largest))
    if room.max_tables is not None and room.max_tables < 1:
        raise GarbageError(_NO_TABLES())
    if len(room.wishes) > _MOST_WISHES:
        raise GarbageError(_TOO_MANY_WISHES(most=_MOST_WISHES, count=len(room.wishes)))


def check_field(count: int, room: Room) -> None:
    """Refuse a room that is not valid, or a number of players that cannot be seated in it."""
    check_room(room)
    if count < 2 * room.per_side:
        too_few = _TOO_FEW_FOR_PAIRS if room.pairs else _TOO_FEW_PLAYERS
        raise GarbageError(too_few(count=count))
    if count > _MOST_PLAYERS:
        raise GarbageError(_TOO_MANY_PLAYERS(most=_MOST_PLAYERS, count=count))


def room_for(players: Sequence[int], room: Room) -> Room:
    """Check the field, and return the room with only the wishes that are about people in the field."""
    check_field(len(players), room)
    present = set(players)
    if len(present) < len(players):
        raise GarbageError(_LISTED_TWICE())
    wishes = [wish for wish in room.wishes if present.issuperset(wish.people) and all_different(wish.people)]
    return replace(room, wishes=wishes)


def all_different(players: Sequence[int]) -> bool:
    return len(set(players)) == len(players)


def table_sizes(count: int, room: Room) -> list[int]:
    """The fewest tables, as even as can be, largest first. They may seat fewer than `count` players."""
    sides = count // room.per_side
    most_sides_per_table = room.largest // room.per_side

    table_count = ceil(sides / most_sides_per_table)
    # Nobody sits alone, so each table needs at least two sides.
    table_count = min(table_count, sides // 2)
    if room.max_tables:
        table_count = min(table_count, room.max_tables)

    seated_sides = min(sides, table_count * most_sides_per_table)
    sides_per_table, larger_tables = divmod(seated_sides, table_count)
    smaller_size = sides_per_table * room.per_side
    larger_size = smaller_size + room.per_side
    return [larger_size] * larger_tables + [smaller_size] * (table_count - larger_tables)


def split_into_tables(players: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    """Fill tables of these sizes with the players, in order."""
    queue = iter(players)
    return [list(islice(queue, size)) for size in sizes]


def table_index_by_player(tables: Sequence[Sequence[int]]) -> dict[int, int]:
    return {player: index for index, table in enumerate(tables) for player in table}


def player_opposite(table: Sequence[int], seat: int) -> int:
    """In a team game, the partner of the player in this seat."""
    return table[(seat + len(table) // 2) % len(table)]
