"""A first layout of one sitting's tables, which meets the wishes and ignores repeats.

The players who have wishes are placed first, greedily, and everyone else fills the seats that are left. If
the wishes do not fit, uneven tables are tried, and then more tables. Annealing starts from this layout.
"""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heapify, heapreplace
from itertools import chain, islice
from math import ceil
from typing import NamedTuple

from league.planning.seating.room import Room, table_sizes
from league.planning.seating.wishes import AcceptedWishes, Group

# The attempts with one set of table limits place about this many groups in all.
_PLACEMENT_BUDGET = 3_000
_FEWEST_ATTEMPTS = 2
_MOST_ATTEMPTS = 24
# Tables are added one at a time at first. The stride grows by one for each this many that have been added.
_EXTRA_TABLES_PER_STRIDE = 8


class _TableLimits(NamedTuple):
    table_count: int
    smallest: int
    largest: int


def lay_out(
    players: Sequence[int], room: Room, accepted: AcceptedWishes, home_tables: Mapping[int, int]
) -> list[list[int]]:
    """Seat each player at the table index in `home_tables`, as far as wishes and table sizes allow.

    A group that fits nowhere is disbanded in `accepted`.
    """
    sizes = table_sizes(len(players), room)
    fixed_tables = {player: index for player, index in accepted.fixed_tables.items() if index < len(sizes)}
    groups = _groups_hardest_first(players, accepted, fixed_tables)
    attempts = min(_MOST_ATTEMPTS, _FEWEST_ATTEMPTS + _PLACEMENT_BUDGET // (len(groups) + 1))

    for limits in _limits_to_try(len(players), groups, room):
        order = list(groups)
        for attempt in range(attempts):
            layout = _PartialLayout(players, limits, room, accepted)
            # Every other attempt ignores the home tables, because starting at the first table packs more tightly.
            starting_tables = home_tables if attempt % 2 == 0 else {}
            stuck_group = layout.place_until_stuck(order, fixed_tables, starting_tables)
            if stuck_group is None:
                return layout.seat_everyone_else(home_tables)
            order.remove(stuck_group)
            order.insert(0, stuck_group)

    # The wishes cannot all be met. A group that does not fit loses its fixed table, and then is disbanded.
    even_tables = _TableLimits(len(sizes), smallest=sizes[-1], largest=sizes[0])
    layout = _PartialLayout(players, even_tables, room, accepted)
    for group in groups:
        placed = layout.place(group, fixed_tables, home_tables)
        if not placed:
            placed = layout.place(group, fixed_tables={}, starting_tables=home_tables)
        if not placed and len(group) > 1:
            accepted.disband(group)
    return layout.seat_everyone_else(home_tables)


def _groups_hardest_first(
    players: Sequence[int], accepted: AcceptedWishes, fixed_tables: Mapping[int, int]
) -> list[Group]:
    """The groups of the players who have wishes: those with a fixed table first, and then the largest."""
    with_wishes = {*accepted.groups, *accepted.kept_apart, *fixed_tables}
    groups = accepted.groups_of(player for player in players if player in with_wishes)

    def ease(group: Group) -> tuple[bool, int]:
        may_sit_anywhere = fixed_tables.keys().isdisjoint(group)
        return may_sit_anywhere, -len(group)

    return sorted(groups, key=ease)


def _limits_to_try(player_count: int, groups: list[Group], room: Room) -> Iterator[_TableLimits]:
    """The fewest tables first, and for each number of tables, the most even sizes first."""
    sides = player_count // room.per_side
    # No two groups that each fill more than half a table can share one.
    large_groups = [group for group in groups if 2 * len(group) > room.seats]
    fewest_tables = max(len(table_sizes(player_count, room)), len(large_groups))
    most_tables = min(sides // 2, fewest_tables + len(groups))
    if room.max_tables:
        most_tables = min(most_tables, room.max_tables)

    table_count = fewest_tables
    while table_count <= most_tables:
        even = _TableLimits(
            table_count,
            smallest=(sides // table_count) * room.per_side,
            largest=ceil(sides / table_count) * room.per_side,
        )
        yield even
        for smallest in range(even.smallest, room.per_side, -room.per_side):
            uneven = _TableLimits(table_count, smallest, largest=room.seats)
            if uneven != even:
                yield uneven
        extra_tables = table_count - fewest_tables
        table_count += 1 + extra_tables // _EXTRA_TABLES_PER_STRIDE


class _PartialLayout:
    """Tables that are being filled. Each starts at the smallest size, and takes spare seats as it needs them."""

    def __init__(
        self, players: Sequence[int], limits: _TableLimits, room: Room, accepted: AcceptedWishes
    ) -> None:
        self._players = players
        self._kept_apart = accepted.kept_apart
        self._per_side = room.per_side
        self._largest = limits.largest
        self._tables: list[list[int]] = [[] for _ in range(limits.table_count)]
        self._sizes = [limits.smallest] * limits.table_count
        self._spare_seats = len(players) - sum(self._sizes)

    def place_until_stuck(
        self, groups: Sequence[Group], fixed_tables: Mapping[int, int], starting_tables: Mapping[int, int]
    ) -> Group | None:
        """Place the groups in order. Return the first that does not fit, or None if they all do."""
        for group in groups:
            if not self.place(group, fixed_tables, starting_tables):
                return group
        return None

    def place(
        self, group: Group, fixed_tables: Mapping[int, int], starting_tables: Mapping[int, int]
    ) -> bool:
        """Seat the group at its fixed table, or at the first that suits it, counting from its starting table."""
        avoided = {other for player in group for other in self._kept_apart.get(player, ())}
        for index in self._tables_to_try(group, fixed_tables, starting_tables):
            table = self._tables[index]
            seated = len(table) + len(group)
            # In a team game, an odd number of players needs one more seat for a partner.
            size_needed = seated + seated % self._per_side
            extra_seats = max(0, size_needed - self._sizes[index])
            if seated <= self._largest and extra_seats <= self._spare_seats and avoided.isdisjoint(table):
                table.extend(group)
                self._sizes[index] += extra_seats
                self._spare_seats -= extra_seats
                return True
        return False

    def _tables_to_try(
        self, group: Group, fixed_tables: Mapping[int, int], starting_tables: Mapping[int, int]
    ) -> Iterator[int]:
        wished_for = [fixed_tables[player] for player in group if player in fixed_tables]
        if wished_for:
            return iter(wished_for)
        start = starting_tables.get(group[0], 0) % len(self._tables)
        return chain(range(start, len(self._tables)), range(start))

    def seat_everyone_else(self, home_tables: Mapping[int, int]) -> list[list[int]]:
        """Send the other players to their home tables, move any overflow to empty seats, and return the tables."""
        placed = {player for table in self._tables for player in table}
        waiting = []
        for player in self._players:
            if player in placed:
                continue
            home = home_tables.get(player)
            if home is not None and home < len(self._tables):
                self._tables[home].append(player)
            else:
                waiting.append(player)

        self._share_out_spare_seats()
        for table, size in zip(self._tables, self._sizes, strict=True):
            waiting.extend(table[size:])
            del table[size:]
        queue = iter(waiting)
        for table, size in zip(self._tables, self._sizes, strict=True):
            table.extend(islice(queue, size - len(table)))
        return self._tables

    def _share_out_spare_seats(self) -> None:
        """Spare seats go to the smallest tables, and among those to the ones that most players have come to."""
        heap = [(self._sizes[index], -len(table), index) for index, table in enumerate(self._tables)]
        heapify(heap)
        for _ in range(self._spare_seats // self._per_side):
            _, negated_demand, index = heap[0]
            self._sizes[index] += self._per_side
            heapreplace(heap, (self._sizes[index], negated_demand, index))
