"""Choosing a Swiss sitting with the later sittings in mind.

A sitting with no rematch can still force some later. Six players at tables of two can play three sittings after
which those who have not met form two triangles, and a fourth then needs a rematch.

The search is exhaustive. It allows the rest of the event as few rematches as counting says are possible, and then
one more at a time, until some sitting can be continued to the end within that allowance.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from statistics import mean
from typing import NamedTuple

from league.planning.seating.history import HistoryTally
from league.planning.seating.room import Room, Seating, table_index_by_player
from league.planning.seating.wishes import AcceptedWishes, Group, unmet

_LARGEST_FIELD = 16
# The budget is in tables tried, not in seconds, so that every machine gives the same seating.
_MOST_TABLES_TRIED = 200_000


class _OutOfBudgetError(Exception):
    pass


class _State(NamedTuple):
    """All that later sittings depend on."""

    #: A bit for each pair who have met.
    met: int
    #: How often each player has sat out, in rank order.
    sit_outs: tuple[int, ...]


def look_ahead(
    drawn: Seating, ranked: Sequence[int], room: Room, tally: HistoryTally, sittings_left: int
) -> Seating:
    """Return the sitting that leaves the event with the fewest rematches. `sittings_left` includes this one.

    The drawn sitting is kept if no other does better, if the field is large, or if the budget runs out.
    """
    if len(ranked) > _LARGEST_FIELD or room.pairs:
        return drawn
    try:
        return _Search(drawn, ranked, room, tally).best_sitting(sittings_left)
    except _OutOfBudgetError:
        return drawn


class _Search:
    def __init__(self, drawn: Seating, ranked: Sequence[int], room: Room, tally: HistoryTally) -> None:
        self._drawn = drawn
        self._ranked = ranked
        self._room = room
        self._wishes = AcceptedWishes(room)
        self._rank = {player: index for index, player in enumerate(ranked)}
        self._sizes = [len(table) for table in drawn.tables]
        self._meetings_per_sitting = sum(comb(size, 2) for size in self._sizes)
        self._tables_tried = 0
        self._pair_bits: dict[tuple[int, int], int] = {}
        met = 0
        for index, (one, other) in enumerate(combinations(ranked, 2)):
            self._pair_bits[one, other] = self._pair_bits[other, one] = 1 << index
            if other in tally.repeat_costs[one]:
                met |= 1 << index
        self._start = _State(met, tuple(tally.sit_outs[player] for player in ranked))
        #: For a state and a number of sittings left, the largest allowance that has proved too small.
        self._too_small: dict[tuple[_State, int], int] = {}

    def best_sitting(self, sittings_left: int) -> Seating:
        fewest = self._fewest_rematches(self._start, sittings_left)
        for allowance in range(fewest, sittings_left * self._meetings_per_sitting + 1):
            for seating in self._candidates(allowance):
                if self._can_continue(self._start, seating, sittings_left, allowance):
                    return seating
        return self._drawn

    def _candidates(self, allowance: int) -> Iterator[Seating]:
        """Yield the drawn sitting, and then all that break no more wishes than it does, best first."""
        yield self._drawn
        broken_wishes = len(unmet(self._drawn, self._room))
        for seating in sorted(self._sittings(self._start, allowance), key=self._preference):
            numbered = self._in_table_order(seating)
            if len(unmet(numbered, self._room)) <= broken_wishes:
                yield numbered

    def _preference(self, seating: Seating) -> tuple[int, int, int]:
        """Prefer to put off rematches, then to sit out the lowest, and then to seat neighbours together."""
        rematches = (self._meetings(seating.tables) & self._start.met).bit_count()
        sit_out_ranks = sum(self._rank[player] for player in seating.sitting_out)
        pairs = (pair for table in seating.tables for pair in combinations(table, 2))
        spread = sum((self._rank[one] - self._rank[other]) ** 2 for one, other in pairs)
        return rematches, -sit_out_ranks, spread

    def _in_table_order(self, seating: Seating) -> Seating:
        """Put the leaders' table first, except that a player with a fixed table gets that one."""
        tables = sorted(seating.tables, key=lambda table: mean(self._rank[player] for player in table))
        for player, wanted in self._wishes.fixed_tables.items():
            index = table_index_by_player(tables).get(player)
            if index is not None and wanted < len(tables):
                tables[index], tables[wanted] = tables[wanted], tables[index]
        return Seating([list(table) for table in tables], list(seating.sitting_out))

    def _fewest_rematches(self, state: _State, sittings_left: int) -> int:
        """Return a lower bound: every meeting beyond the number of pairs who have yet to meet is a rematch."""
        yet_to_meet = comb(len(self._ranked), 2) - state.met.bit_count()
        return max(0, sittings_left * self._meetings_per_sitting - yet_to_meet)

    def _can_continue(self, state: _State, seating: Seating, sittings_left: int, allowance: int) -> bool:
        """Return whether the event can play this sitting, and then finish, within the allowance of rematches."""
        meetings = self._meetings(seating.tables)
        sit_outs = list(state.sit_outs)
        for player in seating.sitting_out:
            sit_outs[self._rank[player]] += 1
        after = _State(state.met | meetings, tuple(sit_outs))
        return self._can_finish(after, sittings_left - 1, allowance - (meetings & state.met).bit_count())

    def _can_finish(self, state: _State, sittings_left: int, allowance: int) -> bool:
        if allowance >= sittings_left * self._meetings_per_sitting:
            return True
        if allowance < self._fewest_rematches(state, sittings_left):
            return False
        if allowance <= self._too_small.get((state, sittings_left), -1):
            return False
        for seating in self._sittings(state, allowance):
            if self._can_continue(state, seating, sittings_left, allowance):
                return True
        self._too_small[state, sittings_left] = allowance
        return False

    def _sittings(self, state: _State, allowance: int) -> Iterator[Seating]:
        """Yield every sitting that has at most this many rematches."""
        for sitting_out in self._fair_sit_outs(state):
            playing = [player for player in self._ranked if player not in sitting_out]
            for tables in self._splits(playing, Counter(self._sizes), state.met, allowance):
                yield Seating(tables, sitting_out)

    def _fair_sit_outs(self, state: _State) -> Iterator[Group]:
        """Yield each way to choose from those who have sat out least."""
        count = len(self._drawn.sitting_out)
        if count == 0:
            yield ()
            return
        turns = dict(zip(self._ranked, state.sit_outs, strict=True))
        threshold = sorted(state.sit_outs)[count - 1]
        due = tuple(player for player in self._ranked if turns[player] < threshold)
        level = [player for player in self._ranked if turns[player] == threshold]
        for chosen in combinations(level, count - len(due)):
            yield due + chosen

    def _splits(
        self, players: list[int], sizes: Counter[int], met: int, allowance: int
    ) -> Iterator[list[Group]]:
        """Yield each way to split the players into tables of these sizes, within the allowance of rematches."""
        if not players:
            yield []
            return
        first, *others = players
        possible = [other for other in others if allowance or not self._pair_bits[first, other] & met]
        for size in sizes:
            for opponents in combinations(possible, size - 1):
                self._spend()
                table = (first, *opponents)
                rematches = (self._meetings([table]) & met).bit_count()
                if rematches > allowance or not self._meets_wishes(table):
                    continue
                rest = [other for other in others if other not in opponents]
                for tables in self._splits(rest, sizes - Counter([size]), met, allowance - rematches):
                    yield [table, *tables]

    def _meets_wishes(self, table: Group) -> bool:
        if not self._room.wishes:
            return True
        wishes = self._wishes
        has_whole_groups = all(other in table for player in table for other in wishes.group_of(player))
        keeps_apart = all(wishes.kept_apart[player].isdisjoint(table) for player in table)
        numbers = {wishes.fixed_tables[player] for player in table if player in wishes.fixed_tables}
        return has_whole_groups and keeps_apart and len(numbers) <= 1

    def _meetings(self, tables: Sequence[Sequence[int]]) -> int:
        """Return the bits of all the pairs who meet at these tables."""
        return sum(self._pair_bits[pair] for table in tables for pair in combinations(table, 2))

    def _spend(self) -> None:
        self._tables_tried += 1
        if self._tables_tried > _MOST_TABLES_TRIED:
            raise _OutOfBudgetError
