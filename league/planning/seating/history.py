"""What earlier sittings have given each player, in memory that grows with the meetings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from league.planning.seating.room import Room, Seating
from league.planning.seating.wishes import Ties


class Past:
    def __init__(self, room: Room, history: Iterable[Seating] = (), *, escalation: int = 2) -> None:
        # What meeting again would cost: 1, then 3, then 5, so that a pair's repeats cost their square.
        self.cost: dict[int, dict[int, int]] = defaultdict(dict)
        self.partnered: Counter[tuple[int, int]] = Counter()
        self.played: Counter[int] = Counter()
        self.sit_outs: Counter[int] = Counter()
        self.short_tables: Counter[int] = Counter()
        self._pairs, self._escalation = room.pairs, escalation
        for seating in history:
            self.add(seating)

    def add(self, seating: Seating) -> None:
        full, step = max(map(len, seating.tables), default=0), self._escalation
        self.sit_outs.update(seating.sitting_out)
        self.played.update(player for table in seating.tables for player in table)
        for table in seating.tables:
            if len(table) < full:
                self.short_tables.update(table)
            for one in table:
                costs = self.cost[one]
                for other in table:
                    if other != one:
                        costs[other] = costs[other] + step if other in costs else 1
            if self._pairs and len(table) in (4, 6):
                self.partnered.update(
                    (player, table[seat - len(table) // 2]) for seat, player in enumerate(table)
                )


def repeats(seating: Seating, history: Sequence[Seating], room: Room | None = None) -> int:
    """Meetings of pairs who have met before. Given the room, those who wish to sit together do not count."""
    ties = Ties(room or Room(2))
    number = {player: index for index, table in enumerate(seating.tables) for player in table}
    return len(
        {
            frozenset((one, other))
            for earlier in history
            for table in earlier.tables
            for one, other in combinations(table, 2)
            if one in number and number[one] == number.get(other) and other not in ties.group(one)
        }
    )
