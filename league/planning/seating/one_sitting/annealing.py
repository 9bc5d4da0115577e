"""Improving one sitting by swaps between its tables."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from league.planning.seating.wishes import Group

_STEEPEST = 4  # however bad a swap is, it counts as this many steps uphill, so no dead end is final


@dataclass(frozen=True)
class Search:
    """The budget is in swaps tried, not in seconds, so that a seed always gives the same seating."""

    tries: int
    step: int  # the rise in price that counts as one step uphill
    boldness: float  # the chance of taking such a step at first; it falls to nothing
    reach: int | None = None  # how many tables away a swap may go
    content: int = 0  # a table at this price or less starts no swaps


def anneal(
    tables: list[list[int]],
    price: Callable[[int, list[int]], int],
    groups: Mapping[int, Group],
    search: Search,
    seed: str,
) -> None:
    """Lower the sum of the tables' prices, in place. Groups move whole."""
    random = Random(seed).random  # the one method whose stream Python promises to keep
    count = len(tables)
    prices = [price(index, table) for index, table in enumerate(tables)]
    troubled = deque(index for index in range(count) if prices[index] > search.content)
    queued = set(troubled)
    above_best, undo = 0, {}
    for attempt in range(search.tries if count > 1 else 0):
        while troubled and prices[troubled[0]] <= search.content:
            queued.remove(troubled.popleft())
        if not troubled:
            break
        here = troubled[0]
        troubled.rotate(-1)
        if search.reach:
            there = here + (1 + int(random() ** 2 * search.reach)) * (1 if random() < 0.5 else -1)
        else:
            there = (here + 1 + int(random() * (count - 1))) % count
        if not 0 <= there < count or not (swapped := _swap(tables[here], tables[there], groups, random)):
            continue
        new = price(here, swapped[0]), price(there, swapped[1])
        change = new[0] + new[1] - prices[here] - prices[there]
        if change > 0:
            chance = search.boldness * (1 - attempt / search.tries)
            if random() >= chance ** min(-(-change // search.step), _STEEPEST):
                continue
        for index, table, cost in zip((here, there), swapped, new, strict=True):
            if index not in undo:
                undo[index] = tables[index]
            tables[index], prices[index] = table, cost
        if there not in queued:
            queued.add(there)
            troubled.append(there)
        above_best += change
        if above_best < 0:
            above_best = 0
            undo.clear()
    for index, table in undo.items():
        tables[index] = table


def _swap(
    one: list[int], other: list[int], groups: Mapping[int, Group], random: Callable[[], float]
) -> tuple[list[int], list[int]] | None:
    """The two tables after an exchange of as many players each way, or None if the groups drawn do not match."""
    mine, theirs = int(random() * len(one)), int(random() * len(other))
    if one[mine] not in groups and other[theirs] not in groups:
        one, other = one[:], other[:]
        one[mine], other[theirs] = other[theirs], one[mine]
        return one, other
    staying = [one[mine:] + one[:mine], other[theirs:] + other[:theirs]]
    leaving: list[list[int]] = [[], []]
    while not leaving[0] or len(leaving[0]) != len(leaving[1]):
        side = len(leaving[0]) > len(leaving[1])
        if not staying[side]:
            return None
        player = staying[side][0]
        leaving[side] += groups.get(player, (player,))
        staying[side] = [player for player in staying[side] if player not in leaving[side]]
    return staying[0] + leaving[1], staying[1] + leaving[0]
