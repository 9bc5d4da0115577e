"""Tabu search over a whole plan, for players numbered from 0: the best swap within any one sitting, again and again."""

from collections.abc import Collection, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from league.planning.seating.room import Seating

MOST_PLAYERS = 256  # it holds every pair
MEETING = 1_000  # the price of one unit of a pair's cost; an unfair short table costs 1
_SEATS_A_STEP = 24
_CELLS_A_STEP = 12_000  # a step on a small plan takes as long as handling this many cells
_FORBIDDEN = 1 << 50


class Tabu:
    """`costs[m]` is the cost of a pair who meet m times. The `frozen`, and anyone sitting out, stay put."""

    def __init__(
        self, plan: Sequence[Seating], count: int, costs: Sequence[int], frozen: Collection[int]
    ) -> None:
        self._plan, self._count, self._covering = plan, count, costs[0] > 0
        self._tables = [[list(table) for table in seating.tables] for seating in plan]
        self._size = max(len(table) for tables in self._tables for table in tables)
        # By seat, sitting and player: who shares the table. Empty seats hold `count`, who costs nothing to meet.
        self._mates = np.full((self._size, len(plan), count), count)
        self._where = np.full((len(plan), count), -1)
        self._short = np.zeros((len(plan), count), bool)
        self._met = [[0] * count for _ in range(count)]
        for sitting, tables in enumerate(self._tables):
            for index, table in enumerate(tables):
                self._seat(sitting, index)
                for one, other in combinations(table, 2):
                    self._met[one][other] += 1
                    self._met[other][one] += 1
        self._movable = self._where >= 0
        self._movable[:, list(frozen)] = False

        prices = MEETING * np.array(costs)
        self._rises = [0, *np.diff(prices).tolist(), 0]
        met, rises = np.array(self._met), np.array(self._rises)
        self._join, self._leave = np.zeros((2, count + 1, count + 1), np.int64)
        for matrix, values in ((self._join, rises[met + 1]), (self._leave, rises[met])):
            matrix[:count, :count] = values
            np.fill_diagonal(matrix, 0)

        self._shorts = self._short.sum(axis=0)
        total, had = int(self._shorts.sum()), np.arange(len(plan) + 2)
        self._unfair = np.maximum(0, np.maximum(total // count - had, had + -total // count)) ** 2
        self.price = int(prices[met[np.triu_indices(count, 1)]].sum() + self._unfair[self._shorts].sum())
        self.steps = 0

    def improve(self, work: int, floor: int = 0) -> list[Seating]:
        """The best plan seen in `work` small steps, or as soon as the price falls to `floor`."""
        bits = np.random.PCG64(0)
        sittings, count = self._where.shape
        noise = (bits.random_raw(4096 + _SEATS_A_STEP * count) % 256).astype(np.int64)
        weight = 1 + self._size * count * (sittings + 2 * _SEATS_A_STEP) / _CELLS_A_STEP
        barred_until = np.zeros((sittings, count), np.int64)
        price, best, improved = self.price, self._snapshot(), 0
        for step in range(1, int(work / weight)):
            if self.price <= floor or step - improved > 20 * sittings * count:
                break
            self.steps = int(step * weight)
            draw = bits.random_raw()
            where, who, change = self._swaps(bits)
            if not len(who):
                break
            barred = (barred_until[where] > step) | (barred_until[where, who] > step)[:, None]
            change[barred & (change >= self.price - price)] = _FORBIDDEN
            start = draw % 4096
            row, other = divmod(
                int((change.ravel() * 256 + noise[start : start + change.size]).argmin()), count
            )
            if change[row, other] == _FORBIDDEN:
                continue
            sitting, one = int(where[row]), int(who[row])
            self._swap(sitting, one, other)
            barred_until[sitting, one] = step + 2 + (draw >> 16) % 6
            barred_until[sitting, other] = step + 2 + (draw >> 32) % 3
            price += int(change[row, other])
            if price < self.price:
                self.price, best, improved = price, self._snapshot(), step
        return [
            Seating(tables, seating.sitting_out) for tables, seating in zip(best, self._plan, strict=True)
        ]

    def _swaps(self, bits: np.random.PCG64) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.int64]]:
        """Some troubled seats, as sittings and players, and the change in price if each swapped with each other."""
        count, mates, join = self._count, self._mates, self._join
        rows = np.arange(count) * (count + 1)
        stay = self._leave.take(mates + rows).sum(axis=0)
        troubled = join[:count].any(axis=1) if self._covering else stay > 0
        uneven = bool(self._shorts.any())
        if uneven:
            flip = self._unfair[self._shorts + 1 - 2 * self._short] - self._unfair[self._shorts]
            troubled = troubled | (flip < 0)
        seats = np.flatnonzero(troubled & self._movable)
        if len(seats) > _SEATS_A_STEP:
            seats = seats[bits.random_raw(_SEATS_A_STEP) % len(seats)]
        where, who = np.divmod(seats, count)
        change = (
            join.take(mates[:, where] + rows[who, None]).sum(axis=0) - stay[where] - stay[where, who, None]
        )
        change += (join[mates[:, where, who]].sum(axis=0) - 2 * join[who])[:, :count]
        if uneven:
            crossing = self._short[where] != self._short[where, who, None]
            change += crossing * (flip[where] + flip[where, who, None])
        change[(self._where[where] == self._where[where, who, None]) | ~self._movable[where]] = _FORBIDDEN
        return where, who, change

    def _swap(self, sitting: int, one: int, other: int) -> None:
        moves = [(self._where[sitting, one], one, other), (self._where[sitting, other], other, one)]
        for index, leaving, joining in moves:
            staying = [player for player in self._tables[sitting][index] if player != leaving]
            for player in staying:
                self._meet(player, leaving, -1)
                self._meet(player, joining, 1)
            self._tables[sitting][index] = [*staying, joining]
            self._seat(sitting, index)
            if len(staying) + 1 < self._size:
                self._shorts[leaving] -= 1
                self._shorts[joining] += 1

    def _meet(self, one: int, other: int, change: int) -> None:
        met = self._met[one][other] = self._met[other][one] = self._met[one][other] + change
        self._join[one, other] = self._join[other, one] = self._rises[met + 1]
        self._leave[one, other] = self._leave[other, one] = self._rises[met]

    def _seat(self, sitting: int, index: int) -> None:
        table = self._tables[sitting][index]
        mates = np.array(table + [self._count] * (self._size - len(table)))
        for player in table:
            self._mates[:, sitting, player] = mates
            self._where[sitting, player] = index
            self._short[sitting, player] = len(table) < self._size

    def _snapshot(self) -> list[list[list[int]]]:
        return [tables[:] for tables in self._tables]
