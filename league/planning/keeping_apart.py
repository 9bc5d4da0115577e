"""Seeding a bracket so that entries from one group meet as late as possible."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import combinations

from games.seeds import shuffled
from league.planning.elimination import Fixture, Key, Place

# Swaps alone can get stuck, so the search starts again from other orders. A larger field gets fewer tries.
_TRIES_TIMES_ENTRIES = 1500


def seeded_apart(fixtures: Sequence[Fixture], origins: Sequence[Hashable], bands: Sequence[int]) -> list[int]:
    """Return the indexes of some entries in a new order of seeding.

    The entries are given best first, with where each comes from and its band, such as its place in its group.
    Only entries of one band swap seeds, and the best band keeps its order.
    """
    seeds_by_band = defaultdict(list)
    for seed, band in enumerate(bands):
        seeds_by_band[band].append(seed)
    _, *lower_bands = seeds_by_band.values()
    # The lowest seeds are moved first, and near neighbours before far ones.
    swaps = [swap for seeds in lower_bands for swap in combinations(seeds, 2)]
    swaps.sort(key=lambda swap: (swap[1] - swap[0], -swap[0]))
    costs = _costs_of_meetings(fixtures, len(origins))
    best = _Seeding(list(range(len(origins))), origins, costs)
    best.improve(swaps)
    for attempt in range(_TRIES_TIMES_ENTRIES // len(origins)):
        order = list(range(len(origins)))
        for band, seeds in enumerate(lower_bands):
            for seed, entry in zip(seeds, shuffled(seeds, f"{attempt} {band}"), strict=True):
                order[seed] = entry
        other = _Seeding(order, origins, costs)
        other.improve(swaps)
        best = min(best, other, key=_Seeding.total_cost)
    return best.order


class _Seeding:
    def __init__(self, order: list[int], origins: Sequence[Hashable], costs: list[list[int]]) -> None:
        self.order = order
        self._origins = origins
        self._costs = costs
        self._seeds_by_origin: dict[Hashable, set[int]] = defaultdict(set)
        for seed in range(len(order)):
            self._seeds_by_origin[self._origin_at(seed)].add(seed)

    def total_cost(self) -> int:
        return sum(self._cost(seed) for seed in range(len(self.order)))

    def improve(self, swaps: Sequence[tuple[int, int]]) -> None:
        is_improving = True
        while is_improving:
            is_improving = False
            for swap in swaps:
                is_improving |= self._swap_if_better(*swap)

    def _swap_if_better(self, one: int, other: int) -> bool:
        if self._origin_at(one) == self._origin_at(other):
            return False
        before = self._cost(one) + self._cost(other)
        self._swap(one, other)
        is_better = self._cost(one) + self._cost(other) < before
        if not is_better:
            self._swap(one, other)
        return is_better

    def _origin_at(self, seed: int) -> Hashable:
        return self._origins[self.order[seed]]

    def _swap(self, one: int, other: int) -> None:
        for seed in (one, other):
            self._seeds_by_origin[self._origin_at(seed)] ^= {one, other}
        self.order[one], self.order[other] = self.order[other], self.order[one]

    def _cost(self, seed: int) -> int:
        return sum(self._costs[seed][other] for other in self._seeds_by_origin[self._origin_at(seed)])


def _costs_of_meetings(fixtures: Sequence[Fixture], seeds: int) -> list[list[int]]:
    """Return a cost for each two seeds. One meeting costs more than any number of meetings in later sittings."""
    routes = _routes(fixtures)
    last_sitting, _ = max(key for route in routes.values() for key in route)
    costs = [[0] * seeds for _ in range(seeds)]
    for one, other in combinations(range(seeds), 2):
        first_sitting, _ = min(routes[one] & routes[other])
        costs[one][other] = costs[other][one] = (seeds * seeds) ** (last_sitting - first_sitting)
    return costs


def _routes(fixtures: Sequence[Fixture]) -> dict[int, set[Key]]:
    """Return the tables that each seed, from 0, can reach by going through at every one."""
    advancing = {fixture.key: fixture.advancing for fixture in fixtures}
    seeds_at: dict[Key, set[int]] = defaultdict(set)
    routes = defaultdict(set)
    for fixture in fixtures:
        for source in fixture.sources:
            if not isinstance(source, Place):
                seeds_at[fixture.key].add(source - 1)
            elif source.place <= advancing[source.table]:
                seeds_at[fixture.key] |= seeds_at[source.table]
        for seed in seeds_at[fixture.key]:
            routes[seed].add(fixture.key)
    return routes
