"""Tabu search, which improves a whole plan for players numbered from 0.

Each step makes the best swap of two players within one sitting, even if that makes the plan worse. Those two
may then not move in that sitting for a few steps, so the search does not simply undo the swap. It removes
repeats from plans, and lets round robins do with fewer sittings.
"""

from collections.abc import Sequence
from itertools import combinations
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from league.planning.seating.room import Room, Seating

# The search holds arrays over every pair of players, which limits the field.
MOST_PLAYERS = 256
# A plan's price is this much for each unit of its pairs' costs, plus 1 for each unfair short table.
PRICE_PER_COST = 1_000

# Each step looks at the swaps of at most this many seats.
_SEATS_PER_STEP = 24
# A step counts as one unit of work, and one more for each this many array cells that it handles.
_CELLS_PER_WORK = 12_000
_SET_UP_WORK_PER_PLAYER = 2
# The search gives up after this many steps without improvement for each player in each sitting.
_PATIENCE_PER_SEAT = 20

# After a swap, each of the two players is tabu for the shortest time plus a random number of steps.
_SHORTEST_TABU = 2
_FIRST_PLAYER_TABU_SPREAD = 6
_SECOND_PLAYER_TABU_SPREAD = 3

# Ties between swaps are broken by noise, which is read from a random offset in one long array.
_NOISE_LEVELS = 256
_NOISE_OFFSETS = 4096

# This change in price marks a swap that may not be made.
_FORBIDDEN = 1 << 50
_SITTING_OUT = -1


class TabuResult(NamedTuple):
    plan: list[Seating]
    price: int
    #: How much of a budget the search used, including the work of setting it up.
    work: int


class _Candidates(NamedTuple):
    """Possible swaps. Each row is one player in one sitting, and each column is a player to swap them with."""

    sittings: NDArray[np.intp]
    players: NDArray[np.intp]
    price_changes: NDArray[np.int64]


def highest_price_with_cost(cost: int) -> int:
    """A target price that is reached when the pairs cost this much, however the short tables are shared."""
    return PRICE_PER_COST * (cost + 1) - 1


class TabuSearch:
    """One search, from one plan. `cost_by_meetings[m]` is the cost of a pair who meet m times.

    The search does not understand wishes, so anyone named in one stays put, as does anyone sitting out.
    """

    def __init__(
        self, plan: Sequence[Seating], count: int, room: Room, cost_by_meetings: Sequence[int]
    ) -> None:
        self._plan = plan
        self._count = count
        self._wants_all_to_meet = cost_by_meetings[0] > 0
        self._tables = [[list(table) for table in seating.tables] for seating in plan]
        self._full_size = max(len(table) for tables in self._tables for table in tables)
        # An empty seat holds one extra player number, which costs nothing to meet.
        self._nobody = count

        # `_table_mates[:, sitting, player]` is everyone at the player's table, including the player.
        self._table_mates = np.full((self._full_size, len(plan), count), self._nobody)
        # These two, and `_movable`, are indexed by sitting and player.
        self._table_index = np.full((len(plan), count), _SITTING_OUT)
        self._at_short_table = np.zeros((len(plan), count), bool)

        self._meetings = [[0] * count for _ in range(count)]
        for sitting, tables in enumerate(self._tables):
            for index, table in enumerate(tables):
                self._record_table(sitting, index)
                for one, other in combinations(table, 2):
                    self._meetings[one][other] += 1
                    self._meetings[other][one] += 1
        self._movable = self._table_index != _SITTING_OUT
        players_with_wishes = [player for wish in room.wishes for player in wish.people]
        self._movable[:, players_with_wishes] = False

        price_by_meetings = PRICE_PER_COST * np.array(cost_by_meetings)
        # `_price_of_meeting[m]` is what a pair's m-th meeting adds. The zeros at the ends cover impossible ones.
        self._price_of_meeting = [0, *np.diff(price_by_meetings).tolist(), 0]
        meetings = np.array(self._meetings)
        # For each pair: what one more meeting would add to the price, and what their last meeting added.
        self._next_meeting_price = self._prices_by_pair(meetings + 1)
        self._last_meeting_price = self._prices_by_pair(meetings)

        self._short_tables_had = np.count_nonzero(self._at_short_table, axis=0)
        self._price_by_short_tables = self._short_table_prices()

        all_pairs = np.triu_indices(count, 1)
        price_of_pairs = price_by_meetings[meetings[all_pairs]].sum()
        price_of_short_tables = self._price_by_short_tables[self._short_tables_had].sum()
        self.starting_price = int(price_of_pairs + price_of_short_tables)

    def _prices_by_pair(self, meeting_numbers: NDArray[np.int64]) -> NDArray[np.int64]:
        """The price of each pair's meeting with the given number. The last row and column are for empty seats."""
        prices = np.zeros((self._count + 1, self._count + 1), np.int64)
        prices[: self._count, : self._count] = np.array(self._price_of_meeting)[meeting_numbers]
        np.fill_diagonal(prices, 0)
        return prices

    def _short_table_prices(self) -> NDArray[np.int64]:
        """For each number of short tables that a player might have, the square of its distance from a fair share."""
        total = int(self._short_tables_had.sum())
        fewest_fair = total // self._count
        most_fair = ceil(total / self._count)
        possible = np.arange(len(self._plan) + 2)
        distance: NDArray[np.int64] = possible - np.clip(possible, fewest_fair, most_fair)
        return distance**2

    def run(self, work: int, target_price: int) -> TabuResult:
        """The best plan seen within the budget of `work`. The search stops early if it reaches the target."""
        random = np.random.PCG64(0)
        sittings = len(self._plan)
        noise_length = _NOISE_OFFSETS + _SEATS_PER_STEP * self._count
        noise = (random.random_raw(noise_length) % _NOISE_LEVELS).astype(np.int64)
        cells_per_step = self._full_size * self._count * (sittings + 2 * _SEATS_PER_STEP)
        work_per_step = 1 + cells_per_step / _CELLS_PER_WORK
        patience = _PATIENCE_PER_SEAT * sittings * self._count
        tabu_until = np.zeros((sittings, self._count), np.int64)

        price = self.starting_price
        best_price = price
        best_tables = self._snapshot()
        best_step = 0
        work_done = 0
        for step in range(1, int(work / work_per_step)):
            if best_price <= target_price or step - best_step > patience:
                break
            work_done = int(step * work_per_step)
            # One random number serves the whole step. Different bits give the noise and the two tabu times.
            random_bits = random.random_raw()
            candidates = self._candidate_swaps(random)
            if len(candidates.players) == 0:
                break
            _forbid_tabu_swaps(candidates, tabu_until, step, change_to_beat=best_price - price)
            row, other = _cheapest_swap(candidates, noise[random_bits % _NOISE_OFFSETS :])
            change = int(candidates.price_changes[row, other])
            if change == _FORBIDDEN:
                continue

            sitting = int(candidates.sittings[row])
            one = int(candidates.players[row])
            self._swap(sitting, one, other)
            earliest_release = step + _SHORTEST_TABU
            tabu_until[sitting, one] = earliest_release + (random_bits >> 16) % _FIRST_PLAYER_TABU_SPREAD
            tabu_until[sitting, other] = earliest_release + (random_bits >> 32) % _SECOND_PLAYER_TABU_SPREAD
            price += change
            if price < best_price:
                best_price = price
                best_tables = self._snapshot()
                best_step = step

        best_plan = [
            Seating(tables, seating.sitting_out)
            for tables, seating in zip(best_tables, self._plan, strict=True)
        ]
        return TabuResult(best_plan, best_price, work_done + _SET_UP_WORK_PER_PLAYER * self._count)

    def _candidate_swaps(self, random: np.random.PCG64) -> _Candidates:
        """Some of the seats that add to the price, and the change in price for every swap of each."""
        # `take` on a flattened array of pairs is faster than indexing it twice. A player's row starts here.
        row_starts = np.arange(self._count) * (self._count + 1)
        # By sitting and player: how much the price falls if the player leaves their table.
        saved_by_leaving = self._last_meeting_price.take(self._table_mates + row_starts).sum(axis=0)

        if self._wants_all_to_meet:
            worth_moving = self._next_meeting_price[: self._count].any(axis=1)
        else:
            worth_moving = saved_by_leaving > 0
        has_short_tables = bool(self._short_tables_had.any())
        if has_short_tables:
            size_switch_price = self._size_switch_prices()
            worth_moving = worth_moving | (size_switch_price < 0)
        sittings, players = self._sample_seats(worth_moving & self._movable, random)

        changes = self._price_of_new_meetings(sittings, players, row_starts)
        changes -= saved_by_leaving[sittings]
        changes -= saved_by_leaving[sittings, players, None]
        if has_short_tables:
            sizes_differ = self._at_short_table[sittings] != self._at_short_table[sittings, players, None]
            both_switching = size_switch_price[sittings] + size_switch_price[sittings, players, None]
            changes += np.where(sizes_differ, both_switching, 0)

        same_table = self._table_index[sittings] == self._table_index[sittings, players, None]
        changes[same_table | ~self._movable[sittings]] = _FORBIDDEN
        return _Candidates(sittings, players, changes)

    def _size_switch_prices(self) -> NDArray[np.int64]:
        """By sitting and player: the change in price if they moved from a short table to a full one, or back."""
        had = self._short_tables_had
        would_have = np.where(self._at_short_table, had - 1, had + 1)
        price_now: NDArray[np.int64] = self._price_by_short_tables[had]
        price_after: NDArray[np.int64] = self._price_by_short_tables[would_have]
        return price_after - price_now

    def _sample_seats(
        self, eligible: NDArray[np.bool_], random: np.random.PCG64
    ) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The sittings and the players of the eligible seats, or of a random sample if there are many."""
        seats = np.flatnonzero(eligible)
        if len(seats) > _SEATS_PER_STEP:
            seats = seats[random.random_raw(_SEATS_PER_STEP) % len(seats)]
        return np.divmod(seats, self._count)

    def _price_of_new_meetings(
        self, sittings: NDArray[np.intp], players: NDArray[np.intp], row_starts: NDArray[np.intp]
    ) -> NDArray[np.int64]:
        """For each of these seats and each other player, the price of the meetings that a swap would create."""
        next_price = self._next_meeting_price
        mates_of_others = self._table_mates[:, sittings]
        at_others_table = next_price.take(mates_of_others + row_starts[players, None]).sum(axis=0)
        own_mates = self._table_mates[:, sittings, players]
        other_at_this_table = next_price[own_mates].sum(axis=0)
        # Both sums count a meeting of the two who swap, but they do not meet.
        other_at_this_table -= 2 * next_price[players]
        prices: NDArray[np.int64] = at_others_table + other_at_this_table[:, : self._count]
        return prices

    def _swap(self, sitting: int, one: int, other: int) -> None:
        one_table = self._table_index[sitting, one]
        other_table = self._table_index[sitting, other]
        self._replace_player(sitting, one_table, leaving=one, joining=other)
        self._replace_player(sitting, other_table, leaving=other, joining=one)

    def _replace_player(self, sitting: int, index: int, leaving: int, joining: int) -> None:
        staying = [player for player in self._tables[sitting][index] if player != leaving]
        for player in staying:
            self._change_meetings(player, leaving, -1)
            self._change_meetings(player, joining, 1)
        # The table is replaced rather than changed, because snapshots share the old list.
        table = [*staying, joining]
        self._tables[sitting][index] = table
        self._record_table(sitting, index)
        if len(table) < self._full_size:
            self._short_tables_had[leaving] -= 1
            self._short_tables_had[joining] += 1

    def _change_meetings(self, one: int, other: int, change: int) -> None:
        meetings = self._meetings[one][other] + change
        self._meetings[one][other] = self._meetings[other][one] = meetings
        next_price = self._price_of_meeting[meetings + 1]
        self._next_meeting_price[one, other] = self._next_meeting_price[other, one] = next_price
        last_price = self._price_of_meeting[meetings]
        self._last_meeting_price[one, other] = self._last_meeting_price[other, one] = last_price

    def _record_table(self, sitting: int, index: int) -> None:
        """Copy one table into the arrays that are indexed by sitting and player."""
        table = self._tables[sitting][index]
        empty_seats = self._full_size - len(table)
        mates = np.array(table + [self._nobody] * empty_seats)
        for player in table:
            self._table_mates[:, sitting, player] = mates
            self._table_index[sitting, player] = index
            self._at_short_table[sitting, player] = empty_seats > 0

    def _snapshot(self) -> list[list[list[int]]]:
        return [tables.copy() for tables in self._tables]


def _forbid_tabu_swaps(
    candidates: _Candidates, tabu_until: NDArray[np.int64], step: int, change_to_beat: int
) -> None:
    """Forbid swaps that move a tabu player, unless they would give the best plan so far."""
    player_is_tabu = tabu_until[candidates.sittings, candidates.players, None] > step
    other_is_tabu = tabu_until[candidates.sittings] > step
    is_no_new_best = candidates.price_changes >= change_to_beat
    candidates.price_changes[(player_is_tabu | other_is_tabu) & is_no_new_best] = _FORBIDDEN


def _cheapest_swap(candidates: _Candidates, noise: NDArray[np.int64]) -> tuple[int, int]:
    """The row and the column of the lowest change in price. The noise is small enough only to break ties."""
    changes = candidates.price_changes
    with_noise = changes.ravel() * _NOISE_LEVELS + noise[: changes.size]
    column_count: int = changes.shape[1]
    return divmod(int(with_noise.argmin()), column_count)
