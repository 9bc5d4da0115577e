"""The order of seats at each table. Going first is an advantage, so it is shared round.

For a single sitting, the first seat goes to whoever has had it least. For a whole plan, all the first seats
are assigned together by augmenting paths, which makes their counts as even as the tables allow.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from league.planning.seating.room import Room, Seating, player_opposite


class SeatTally:
    """How often each player has had the first seat, and how late they have sat on the whole."""

    def __init__(self, history: Iterable[Seating] = ()) -> None:
        self._first_seats: Counter[int] = Counter()
        self._lateness: dict[int, int] = defaultdict(int)
        for seating in history:
            self.add(seating)

    def add(self, seating: Seating) -> None:
        self._first_seats.update(table[0] for table in seating.tables if table)
        for table in seating.tables:
            for players_before, player in enumerate(table):
                players_after = len(table) - 1 - players_before
                self._lateness[player] += players_before - players_after

    def in_seat_order(self, seating: Seating, room: Room, openers: Iterable[int] = ()) -> Seating:
        """The same tables, each in a fair order. `openers` are players already chosen for a first seat."""
        chosen_openers = set(openers)
        tables = []
        for table in seating.tables:
            order = self._fair_order(table, chosen_openers)
            if room.pairs:
                order = _with_partners_opposite(order, table)
            tables.append(order)
        return Seating(tables, seating.sitting_out)

    def _fair_order(self, table: Sequence[int], openers: Collection[int]) -> list[int]:
        """First the chosen opener, or whoever has gone first least, and then those who have sat latest."""
        latest_first = sorted(table, key=lambda player: -self._lateness[player])
        candidates = [player for player in latest_first if player in openers]
        if not candidates:
            candidates = latest_first
        opener = min(candidates, key=lambda player: self._first_seats[player])
        latest_first.remove(opener)
        return [opener, *latest_first]


def _with_partners_opposite(order: list[int], table: Sequence[int]) -> list[int]:
    """The players who come before their partners in `order`, followed by their partners from `table`."""
    partner_of = {player: player_opposite(table, seat) for seat, player in enumerate(table)}
    first_half = [player for seat, player in enumerate(order) if partner_of[player] not in order[:seat]]
    return first_half + [partner_of[player] for player in first_half]


def plan_in_seat_order(plan: Sequence[Seating], room: Room) -> list[Seating]:
    """Put a whole plan in seat order, with first seats as even as its tables allow."""
    all_tables = [table for seating in plan for table in seating.tables]
    openers = iter(_choose_openers(all_tables))
    tally = SeatTally()
    ordered_plan = []
    for seating in plan:
        sitting_openers = islice(openers, len(seating.tables))
        ordered = tally.in_seat_order(seating, room, sitting_openers)
        tally.add(ordered)
        ordered_plan.append(ordered)
    return ordered_plan


class _AugmentingPath(NamedTuple):
    """A chain of first seats that can be handed on, so that only `last_player` ends up with one more."""

    last_player: int
    #: For each player that the search reached, the table whose first seat they would take.
    table_to_open: dict[int, int]


def _choose_openers(tables: Sequence[Sequence[int]]) -> list[int]:
    """The player who goes first at each table. Tables are added one by one, and may change earlier choices."""
    tables_opened: dict[int, list[int]] = {player: [] for table in tables for player in table}
    player_count = len(tables_opened)
    players_by_first_seats = Counter({0: player_count})
    fewest_first_seats = 0
    opener_of: dict[int, int] = {}

    for new_table in range(len(tables)):
        # Recent tables are changed first, so that a plan that is cut short is still nearly even.
        first_recent_table = new_table - new_table % player_count
        for earliest_table in (first_recent_table, 0):
            path = _find_path(new_table, earliest_table, fewest_first_seats, tables, tables_opened)
            first_seats = len(tables_opened[path.last_player])
            if first_seats == fewest_first_seats:
                break

        players_by_first_seats[first_seats] -= 1
        players_by_first_seats[first_seats + 1] += 1
        if players_by_first_seats[fewest_first_seats] == 0:
            fewest_first_seats += 1
        _hand_on_first_seats(path, opener_of, tables_opened)
    return [opener_of[table] for table in range(len(tables))]


def _find_path(
    new_table: int,
    earliest_table: int,
    fewest_first_seats: int,
    tables: Sequence[Sequence[int]],
    tables_opened: dict[int, list[int]],
) -> _AugmentingPath:
    """Search breadth first from the new table for the player with the fewest first seats.

    A player leads on to the tables that they open, except those before `earliest_table`.
    """
    table_to_open: dict[int, int] = {}
    queue = [new_table]
    for table in queue:
        for player in tables[table]:
            if player in table_to_open:
                continue
            table_to_open[player] = table
            if len(tables_opened[player]) == fewest_first_seats:
                return _AugmentingPath(player, table_to_open)
            queue += [opened for opened in tables_opened[player] if opened >= earliest_table]
    best_reached = min(table_to_open, key=lambda player: len(tables_opened[player]))
    return _AugmentingPath(best_reached, table_to_open)


def _hand_on_first_seats(
    path: _AugmentingPath, opener_of: dict[int, int], tables_opened: dict[int, list[int]]
) -> None:
    """Each player on the path takes a first seat from the one before, back to the table that has no opener."""
    player = path.last_player
    while True:
        table = path.table_to_open[player]
        previous_opener = opener_of.get(table)
        opener_of[table] = player
        tables_opened[player].append(table)
        if previous_opener is None:
            return
        tables_opened[previous_opener].remove(table)
        player = previous_opener
