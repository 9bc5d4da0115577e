"""Choosing the symmetries under which to look for a repeat-free run."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heapreplace
from itertools import product
from math import prod

import numpy as np

from league.planning.seating.designs.base_sittings import Points, develop
from league.planning.seating.designs.constructions import Run

MOST_POINTS = 64  # a table is held as the bits of one word
_MOST_BASES = 5
_MOST_FIXED = 3
_DEEPEST = 14  # tables to choose; the search seldom finishes more
_STEPS = 400
_UNTRIED = 0.3  # how far short an untried shape is expected to fall


@dataclass(frozen=True, order=True)
class _Shape:
    """An abelian group that shifts equal sets of points and fixes the rest, and how its base sittings develop."""

    depth: float
    cycles: tuple[int, ...]
    lengths: tuple[int, ...]

    @property
    def handicap(self) -> int:
        return max(2, len(self.lengths)) ** 3


def symmetric_run(tables: int, size: int, wanted: int, work: int) -> Run:
    """At least `wanted` repeat-free sittings, or none.

    Many short attempts do better than a few long ones. Shapes with few base sittings go first, and a shape
    comes round again the sooner, the closer its last attempt came.
    """
    bits = np.random.PCG64(0)
    queue = sorted((_UNTRIED * shape.handicap, shape) for shape in _shapes(tables, size, wanted))
    while queue and work > 0:
        turn, shape = queue[0]
        sums = _addition(shape.cycles)
        group = _acting(sums, tables * size)
        subgroups = [group[_subgroup(sums, len(sums) // length, bits)] for length in shape.lengths]
        attempt = develop(group, subgroups, size, _STEPS, bits)
        if attempt.run:
            return attempt.run
        work -= attempt.work
        heapreplace(queue, (turn + attempt.missing * shape.handicap, shape))
    return []


def _shapes(tables: int, size: int, wanted: int) -> Iterator[_Shape]:
    count = tables * size
    for order in range(3, count + 1):
        fixed = count % order
        if fixed > min(_MOST_FIXED, tables):
            continue
        # A fixed point's table is unchanged by its sitting's subgroup, so the other seats hold whole orbits.
        lengths = [
            length
            for length in range(order, 0, -1)
            if order % length == 0 and not (fixed and (size - 1) % (order // length))
        ]
        for total in range(wanted, (count - 1) // (size - 1) + 1):
            for parts in _partitions(total, lengths, _MOST_BASES):
                depth = tables * total / order
                if depth <= _DEEPEST and total - parts[-1] < wanted:
                    yield from (_Shape(depth, cycles, parts) for cycles in _abelian_groups(order))


def _partitions(total: int, parts: list[int], most: int) -> Iterator[tuple[int, ...]]:
    if not total:
        yield ()
    for index, part in enumerate(parts):
        if part <= total <= part * most:
            yield from ((part, *rest) for rest in _partitions(total - part, parts[index:], most - 1))


def _abelian_groups(order: int, least: int = 1) -> Iterator[tuple[int, ...]]:
    """Each as the lengths of its cycles, where each length divides the next."""
    if order == 1:
        yield ()
    for length in range(2, order + 1):
        if order % length == 0 and length % least == 0:
            yield from ((length, *rest) for rest in _abelian_groups(order // length, length))


def _addition(cycles: tuple[int, ...]) -> Points:
    elements = np.array(list(product(*map(range, cycles))))
    places = [prod(cycles[index + 1 :]) for index in range(len(cycles))]
    sums: Points = ((elements[:, None] + elements) % cycles * places).sum(axis=2)
    return sums


def _acting(sums: Points, count: int) -> Points:
    """The group as permutations. The fixed points come first."""
    order = len(sums)
    fixed = np.tile(np.arange(count % order), (order, 1))
    return np.hstack([fixed, *(sums + start for start in range(count % order, count, order))])


def _subgroup(sums: Points, order: int, bits: np.random.PCG64) -> list[int]:
    """A random subgroup. In an abelian group, any whose size divides `order` can be grown to that size."""
    table, members = sums.tolist(), {0}
    while len(members) < order:
        element, grown = bits.random_raw() % len(table), set(members)
        while not grown >= (shifted := {table[member][element] for member in grown}):
            grown |= shifted
        if order % len(grown) == 0:
            members = grown
    return sorted(members)
