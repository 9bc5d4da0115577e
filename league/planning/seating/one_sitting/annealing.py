"""Simulated annealing, which improves the first layout of every sitting that is drawn.

It swaps players between two tables at random. A swap that does not raise the tables' price is always kept,
and one that does is kept with a chance that falls to zero. The best tables seen are the result.
"""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import ceil
from random import Random

from league.planning.seating.wishes import Group

# However bad a swap is, it counts as at most this many steps uphill, so the search can leave any dead end.
_MOST_UPHILL_STEPS = 4

#: Gives a price to a table, from its index and its players. A lower price is better.
TablePrice = Callable[[int, list[int]], int]


@dataclass(frozen=True)
class AnnealingSettings:
    #: The budget is in swaps tried, not in seconds, so that a seed always gives the same seating.
    tries: int
    #: The rise in price that counts as one step uphill.
    uphill_step: int
    #: The chance of keeping a swap that goes one step uphill, at the start of the search.
    uphill_chance: float
    #: How many tables away a swap may go. None means any distance.
    reach: int | None = None
    #: A table at this price or less starts no swaps.
    acceptable_price: int = 0


def anneal(
    tables: list[list[int]],
    price_of: TablePrice,
    groups: Mapping[int, Group],
    settings: AnnealingSettings,
    seed: str,
) -> None:
    """Lower the sum of the tables' prices, in place. Groups move whole."""
    table_count = len(tables)
    if table_count < 2:
        return
    # Only `random()` is used, because it is the one method whose results Python keeps between versions.
    random = Random(seed).random
    prices = [price_of(index, table) for index, table in enumerate(tables)]
    to_improve = deque(index for index in range(table_count) if prices[index] > settings.acceptable_price)
    queued = set(to_improve)
    price_above_best = 0
    # Each table that has changed since the best layout was seen, as it was then.
    best_tables: dict[int, list[int]] = {}

    for attempt in range(settings.tries):
        while to_improve and prices[to_improve[0]] <= settings.acceptable_price:
            queued.remove(to_improve.popleft())
        if not to_improve:
            break
        here = to_improve[0]
        to_improve.rotate(-1)
        there = _pick_other_table(here, table_count, settings.reach, random)
        if there is None:
            continue
        swapped = _random_swap(tables[here], tables[there], groups, random)
        if swapped is None:
            continue

        table_here, table_there = swapped
        price_here = price_of(here, table_here)
        price_there = price_of(there, table_there)
        change = price_here + price_there - prices[here] - prices[there]
        if change > 0 and random() >= _chance_of_keeping(change, attempt, settings):
            continue

        best_tables.setdefault(here, tables[here])
        best_tables.setdefault(there, tables[there])
        tables[here] = table_here
        tables[there] = table_there
        prices[here] = price_here
        prices[there] = price_there
        if there not in queued:
            queued.add(there)
            to_improve.append(there)
        price_above_best += change
        if price_above_best < 0:
            price_above_best = 0
            best_tables.clear()

    for index, table in best_tables.items():
        tables[index] = table


def _pick_other_table(
    here: int, table_count: int, reach: int | None, random: Callable[[], float]
) -> int | None:
    """A random table to swap with, or None if the pick falls beyond the first or the last table."""
    if not reach:
        distance = 1 + int(random() * (table_count - 1))
        return (here + distance) % table_count
    # Squaring the random number favours nearby tables.
    distance = 1 + int(random() ** 2 * reach)
    there = here + distance if random() < 0.5 else here - distance
    return there if 0 <= there < table_count else None


def _chance_of_keeping(rise: int, attempt: int, settings: AnnealingSettings) -> float:
    chance_per_step = settings.uphill_chance * (1 - attempt / settings.tries)
    steps = min(ceil(rise / settings.uphill_step), _MOST_UPHILL_STEPS)
    return chance_per_step**steps


def _random_swap(
    one: list[int], other: list[int], groups: Mapping[int, Group], random: Callable[[], float]
) -> tuple[list[int], list[int]] | None:
    """Copies of the two tables after an exchange of players, or None if their groups allow no even exchange."""
    one_seat = int(random() * len(one))
    other_seat = int(random() * len(other))
    if one[one_seat] in groups or other[other_seat] in groups:
        one_rotated = one[one_seat:] + one[:one_seat]
        other_rotated = other[other_seat:] + other[:other_seat]
        return _swap_groups(one_rotated, other_rotated, groups)
    new_one = one.copy()
    new_other = other.copy()
    new_one[one_seat] = other[other_seat]
    new_other[other_seat] = one[one_seat]
    return new_one, new_other


def _swap_groups(
    one: list[int], other: list[int], groups: Mapping[int, Group]
) -> tuple[list[int], list[int]] | None:
    """Take whole groups from the front of each table until as many players leave each, and exchange them."""
    leaving_one: list[int] = []
    leaving_other: list[int] = []
    while not leaving_one or len(leaving_one) != len(leaving_other):
        if len(leaving_one) <= len(leaving_other):
            if not one:
                return None
            leaving_one.extend(groups.get(one[0], [one[0]]))
            one = [player for player in one if player not in leaving_one]
        else:
            if not other:
                return None
            leaving_other.extend(groups.get(other[0], [other[0]]))
            other = [player for player in other if player not in leaving_other]
    return one + leaving_other, other + leaving_one
