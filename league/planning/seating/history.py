"""Counting what happened in earlier sittings: who met, who partnered, who sat out and who had a short table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from league.planning.seating.room import (
    TEAM_TABLE_SIZES,
    Room,
    Seating,
    player_opposite,
    table_index_by_player,
)
from league.planning.seating.wishes import AcceptedWishes


class HistoryTally:
    """Running counts over the sittings so far.

    `repeat_costs[one][other]` is the cost of those two meeting again. It is 1 after their first meeting, and
    rises by `cost_increase` with each later one. The default gives 1, 3, 5 and so on, so that a pair's
    repeats cost their square in total. Pairs who have not met are left out, which keeps a large field small
    in memory.
    """

    def __init__(self, room: Room, history: Iterable[Seating] = (), *, cost_increase: int = 2) -> None:
        self.repeat_costs: dict[int, dict[int, int]] = defaultdict(dict)
        self.times_partnered: Counter[tuple[int, int]] = Counter()
        self.games_played: Counter[int] = Counter()
        self.sit_outs: Counter[int] = Counter()
        self.short_tables: Counter[int] = Counter()
        self._is_team_game = room.pairs
        self._cost_increase = cost_increase
        for seating in history:
            self.add(seating)

    def add(self, seating: Seating) -> None:
        self.sit_outs.update(seating.sitting_out)
        self.games_played.update(player for table in seating.tables for player in table)
        full_size = max(map(len, seating.tables), default=0)
        for table in seating.tables:
            if len(table) < full_size:
                self.short_tables.update(table)
            self._add_meetings(table)
            if self._is_team_game and len(table) in TEAM_TABLE_SIZES:
                for seat, player in enumerate(table):
                    self.times_partnered[player, player_opposite(table, seat)] += 1

    def _add_meetings(self, table: Sequence[int]) -> None:
        for player in table:
            costs = self.repeat_costs[player]
            for other in table:
                if other in costs:
                    costs[other] += self._cost_increase
                elif other != player:
                    costs[other] = 1


def repeats(seating: Seating, history: Sequence[Seating], room: Room | None = None) -> int:
    """Meetings of pairs who have met before. Given the room, those who wish to sit together do not count."""
    if room is None:
        room = Room(largest=2)  # Any room without wishes gives the same count.
    accepted = AcceptedWishes(room)
    table_of = table_index_by_player(seating.tables)
    earlier_tables = (table for earlier in history for table in earlier.tables)

    repeated_pairs = set()
    for table in earlier_tables:
        for one, other in combinations(table, 2):
            meet_again = one in table_of and table_of[one] == table_of.get(other)
            if meet_again and other not in accepted.group_of(one):
                repeated_pairs.add(frozenset((one, other)))
    return len(repeated_pairs)
