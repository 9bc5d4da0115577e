"""A first layout for one sitting: who sits out, and tables that meet the wishes."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heapify, heapreplace
from itertools import chain

from league.planning.seating.room import Room, table_sizes
from league.planning.seating.wishes import Group, Ties

_PLACINGS = 3_000  # groups placed, over all the attempts at one set of tables


def choose_bench(due: Sequence[int], room: Room, ties: Ties) -> list[int]:
    """Who sits out: the earliest in `due` who make up the number without parting a group."""
    wanted = len(due) - sum(table_sizes(len(due), room))
    if not wanted:
        return []
    groups = ties.groups_of(due)
    totals = [1]  # as bits: the numbers that the last few groups can make up
    for group in reversed(groups):
        totals.append((totals[-1] | totals[-1] << len(group)) & ((2 << wanted) - 1))
    if not totals.pop() >> wanted:
        ties.disband(next(group for group in groups if len(group) > 1))
        return choose_bench(due, room, ties)
    bench: list[int] = []
    for group, later in zip(groups, reversed(totals), strict=True):
        left = wanted - len(bench) - len(group)
        if left >= 0 and later >> left & 1:
            bench += group
    return bench


def lay_out(players: Sequence[int], room: Room, ties: Ties, home: Mapping[int, int]) -> list[list[int]]:
    """Seat the players at their `home` tables, as far as wishes and table sizes allow."""
    sizes = table_sizes(len(players), room)
    fixed = {player: table for player, table in ties.table.items() if table < len(sizes)}
    tied = {*ties.groups, *ties.apart, *fixed}
    groups = ties.groups_of(player for player in players if player in tied)
    groups.sort(key=lambda group: (fixed.keys().isdisjoint(group), -len(group)))
    for count, least, most in _layouts(len(players), groups, room):
        order = groups[:]
        for attempt in range(min(24, 2 + _PLACINGS // (1 + len(groups)))):
            tables = _Tables(len(players), count, least, most, room.per_side)
            # Starting from the first table packs groups more tightly than starting from home.
            start = {} if attempt % 2 else home
            stuck = next((group for group in order if not tables.place(group, ties, fixed, start)), None)
            if stuck is None:
                return tables.fill(players, home)
            order.remove(stuck)
            order.insert(0, stuck)

    # The wishes cannot all be met, so those that do not fit give way.
    tables = _Tables(len(players), len(sizes), sizes[-1], sizes[0], room.per_side)
    for group in groups:
        placed = tables.place(group, ties, fixed, home) or tables.place(group, ties, {}, home)
        if not placed and len(group) > 1:
            ties.disband(group)
    return tables.fill(players, home)


def _layouts(players: int, groups: list[Group], room: Room) -> Iterator[tuple[int, int, int]]:
    """Numbers of tables, each with the least and most at one: the fewest first, and then the most even."""
    step, extra = room.per_side, 0
    fewest = max(len(table_sizes(players, room)), sum(2 * len(group) > room.seats for group in groups))
    while fewest + extra <= min(players // (2 * step), room.max_tables or players, fewest + len(groups)):
        count = fewest + extra
        least, most = players // step // count * step, -(-players // step // count) * step
        wider = [(low, room.seats) for low in range(least, step, -step)]
        for limits in dict.fromkeys([(least, most), *wider]):
            yield count, *limits
        extra += 1 + extra // 8


class _Tables:
    def __init__(self, players: int, count: int, least: int, most: int, step: int) -> None:
        self._tables: list[list[int]] = [[] for _ in range(count)]
        self._sizes = [least] * count
        self._spare = players - least * count
        self._most, self._step = most, step

    def place(self, group: Group, ties: Ties, fixed: Mapping[int, int], home: Mapping[int, int]) -> bool:
        avoided = {other for player in group for other in ties.apart.get(player, ())}
        start = home.get(group[0], 0) % len(self._tables)
        wished = [fixed[player] for player in group if player in fixed]
        for index in wished or chain(range(start, len(self._tables)), range(start)):
            table = self._tables[index]
            load = len(table) + len(group)
            growth = max(0, load + load % self._step - self._sizes[index])
            if load <= self._most and growth <= self._spare and avoided.isdisjoint(table):
                table += group
                self._sizes[index] += growth
                self._spare -= growth
                return True
        return False

    def fill(self, players: Sequence[int], home: Mapping[int, int]) -> list[list[int]]:
        """Seat everyone else. Spare seats go to the smallest tables, and then to those most in demand."""
        placed = {player for table in self._tables for player in table}
        waiting: list[int] = []
        for player in players:
            if player not in placed:
                index = home.get(player, len(self._tables))
                (self._tables[index] if index < len(self._tables) else waiting).append(player)
        queue = [(self._sizes[index], -len(table), index) for index, table in enumerate(self._tables)]
        heapify(queue)
        for _ in range(self._spare // self._step):
            size, demand, index = queue[0]
            heapreplace(queue, (size + self._step, demand, index))
        sizes = {index: size for size, _, index in queue}
        for index, table in enumerate(self._tables):
            waiting += table[sizes[index] :]
            del table[sizes[index] :]
        rest = iter(waiting)
        for index, table in enumerate(self._tables):
            table += [next(rest) for _ in range(sizes[index] - len(table))]
        return self._tables
