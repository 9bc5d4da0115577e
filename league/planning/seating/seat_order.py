"""The order of seats at each table. Going first is an advantage, so it is shared round."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from league.planning.seating.room import Room, Seating


class SeatsHad:
    def __init__(self, history: Iterable[Seating] = ()) -> None:
        self._firsts: Counter[int] = Counter()
        self._lateness: dict[int, int] = defaultdict(int)  # half-seats behind the middle of the table, summed
        for seating in history:
            self.add(seating)

    def add(self, seating: Seating) -> None:
        self._firsts.update(table[0] for table in seating.tables if table)
        for table in seating.tables:
            for seat, player in enumerate(table):
                self._lateness[player] += 2 * seat + 1 - len(table)

    def order(self, seating: Seating, room: Room, openers: Iterable[int] = ()) -> Seating:
        """First an opener, or whoever has opened least; then those who have sat latest. Partners stay opposite."""
        chosen, tables = set(openers), []
        for table in seating.tables:
            seats = sorted(table, key=lambda player: -self._lateness[player])
            first = min(seats, key=lambda player: (player not in chosen, self._firsts[player]))
            seats.sort(key=lambda player: player != first)
            if room.pairs:
                partner = {player: table[seat - len(table) // 2] for seat, player in enumerate(table)}
                leads = [player for seat, player in enumerate(seats) if partner[player] not in seats[:seat]]
                seats = leads + [partner[player] for player in leads]
            tables.append(seats)
        return Seating(tables, seating.sitting_out)


def order_plan(plan: Sequence[Seating], room: Room) -> list[Seating]:
    """Put a whole plan in seat order, with first seats as even as its tables allow."""
    openers = iter(_openers([table for seating in plan for table in seating.tables]))
    had, ordered = SeatsHad(), []
    for seating in plan:
        ordered.append(had.order(seating, room, [next(openers) for _ in seating.tables]))
        had.add(ordered[-1])
    return ordered


def _openers(tables: Sequence[Sequence[int]]) -> list[int]:
    """An assignment of tables to players, grown by augmenting paths, which keeps it as even as possible."""
    opens: dict[int, list[int]] = {player: [] for table in tables for player in table}
    players_with = Counter({0: len(opens)})
    openers: list[int] = []
    least = 0
    for index in range(len(tables)):
        # Recent tables are reshuffled first, so that a plan that is cut short is still nearly even.
        for since in (index - index % len(opens), 0):
            player, reached_by = _least_used(index, since, least, tables, opens)
            if len(opens[player]) == least:
                break
        players_with[len(opens[player])] -= 1
        players_with[len(opens[player]) + 1] += 1
        least += not players_with[least]
        openers.append(player)
        while (table := reached_by[player]) != index:
            opens[player].append(table)
            player, openers[table] = openers[table], player
            opens[player].remove(table)
        opens[player].append(index)
        openers[index] = player
    return openers


def _least_used(
    start: int, since: int, least: int, tables: Sequence[Sequence[int]], opens: dict[int, list[int]]
) -> tuple[int, dict[int, int]]:
    """The least-used player that a chain of handed-on first seats reaches, and the table that led to each."""
    reached_by: dict[int, int] = {}
    queue = [start]
    for table in queue:
        for player in tables[table]:
            if player not in reached_by:
                reached_by[player] = table
                if len(opens[player]) == least:
                    return player, reached_by
                queue += [other for other in opens[player] if other >= since]
    return min(reached_by, key=lambda player: len(opens[player])), reached_by
