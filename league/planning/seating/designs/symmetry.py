"""Searching for a design that has a group of symmetries, when the direct constructions give too few sittings.

A symmetric design follows from a few base sittings, which are much easier to find than the whole. This module
lists the abelian groups that could work, and shares a budget between short attempts with each of them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heapreplace
from itertools import product
from math import prod

import numpy as np

from league.planning.seating.designs.base_sittings import IndexArray, Permutations, search_base_sittings
from league.planning.seating.designs.constructions import Design

# The search holds a table as the bits of one 64-bit word.
MOST_POINTS = 64

_SMALLEST_GROUP = 3
_MOST_BASE_SITTINGS = 5
_MOST_FIXED_POINTS = 3
# The search seldom finishes if it has to choose more tables than this.
_MOST_TABLES_TO_CHOOSE = 14
_STEPS_PER_ATTEMPT = 400
# A symmetry that has not been tried is queued as if an attempt had left this share of the seats empty.
_ASSUMED_SHORTFALL = 0.3


@dataclass(frozen=True, order=True)
class _Symmetry:
    """An abelian group, and how a design would develop under it. The order of the fields breaks ties."""

    tables_to_choose: float
    #: The group is the product of cyclic groups of these sizes.
    cycle_lengths: tuple[int, ...]
    #: For each base sitting, the number of sittings that it develops into.
    sittings_per_base: tuple[int, ...]

    def delay(self, shortfall: float) -> float:
        """How far back in the queue this goes after an attempt that fell so far short."""
        difficulty = max(2, len(self.sittings_per_base)) ** 3
        return shortfall * difficulty


def find_symmetric_design(table_count: int, size: int, wanted: int, work: int) -> Design:
    """A design of at least `wanted` sittings, or an empty one if none is found within the budget of `work`.

    Many short attempts do better than a few long ones. Symmetries with few base sittings go first, and the
    closer an attempt comes, the sooner its symmetry is tried again.
    """
    random = np.random.PCG64(0)
    symmetries = _possible_symmetries(table_count, size, wanted)
    # A sorted list is also a heap.
    queue = sorted((symmetry.delay(_ASSUMED_SHORTFALL), symmetry) for symmetry in symmetries)
    while queue and work > 0:
        position, symmetry = queue[0]
        addition = _addition_table(symmetry.cycle_lengths)
        group = _as_permutations(addition, point_count=table_count * size)
        subgroups = []
        for sittings in symmetry.sittings_per_base:
            members = _random_subgroup(addition, len(group) // sittings, random)
            subgroups.append(group[members])

        attempt = search_base_sittings(group, subgroups, size, _STEPS_PER_ATTEMPT, random)
        if attempt.design:
            return attempt.design
        work -= attempt.work
        heapreplace(queue, (position + symmetry.delay(attempt.shortfall), symmetry))
    return []


def _possible_symmetries(table_count: int, size: int, wanted: int) -> Iterator[_Symmetry]:
    point_count = table_count * size
    most_sittings = (point_count - 1) // (size - 1)
    for group_order in range(_SMALLEST_GROUP, point_count + 1):
        # The group moves the points in blocks as large as itself, and leaves any remainder fixed.
        fixed_points = point_count % group_order
        if fixed_points > min(_MOST_FIXED_POINTS, table_count):
            continue
        choices = _possible_sittings_per_base(group_order, size, has_fixed_points=fixed_points > 0)
        for sittings in range(wanted, most_sittings + 1):
            tables_to_choose = table_count * sittings / group_order
            if tables_to_choose > _MOST_TABLES_TO_CHOOSE:
                continue
            for sittings_per_base in _partitions(sittings, choices, _MOST_BASE_SITTINGS):
                needs_every_base = sittings - min(sittings_per_base) < wanted
                if needs_every_base:
                    for cycle_lengths in _abelian_groups(group_order):
                        yield _Symmetry(tables_to_choose, cycle_lengths, sittings_per_base)


def _possible_sittings_per_base(group_order: int, size: int, has_fixed_points: bool) -> list[int]:
    """The numbers of sittings that one base sitting could develop into, largest first."""
    choices = []
    for subgroup_order in range(1, group_order + 1):
        if group_order % subgroup_order != 0:
            continue
        # The subgroup leaves a fixed point's table unchanged, so the other seats there must hold whole orbits.
        if has_fixed_points and (size - 1) % subgroup_order != 0:
            continue
        choices.append(group_order // subgroup_order)
    return choices


def _partitions(total: int, parts: list[int], most_parts: int) -> Iterator[tuple[int, ...]]:
    """The ways to make the total from `parts`, which are given largest first and may be used more than once."""
    if total == 0:
        yield ()
    for index, part in enumerate(parts):
        if part <= total <= part * most_parts:
            for rest in _partitions(total - part, parts[index:], most_parts - 1):
                yield (part, *rest)


def _abelian_groups(order: int, previous_length: int = 1) -> Iterator[tuple[int, ...]]:
    """Each abelian group of this order, as the lengths of its cycles, where each length divides the next."""
    if order == 1:
        yield ()
    for length in range(2, order + 1):
        if order % length == 0 and length % previous_length == 0:
            for rest in _abelian_groups(order // length, length):
                yield (length, *rest)


def _addition_table(cycle_lengths: tuple[int, ...]) -> IndexArray:
    """The sum of each two elements of the group. An element is numbered by reading its coordinates as digits."""
    coordinates = np.array(list(product(*map(range, cycle_lengths))))
    summed_coordinates = (coordinates[:, None] + coordinates) % cycle_lengths
    place_values = [prod(cycle_lengths[index + 1 :]) for index in range(len(cycle_lengths))]
    addition: IndexArray = (summed_coordinates * place_values).sum(axis=2)
    return addition


def _as_permutations(addition: IndexArray, point_count: int) -> Permutations:
    """The group as permutations of the points. The fixed points come first, and then the blocks that it moves."""
    group_order = len(addition)
    fixed_points = point_count % group_order
    fixed_block = np.tile(np.arange(fixed_points), (group_order, 1))
    moving_blocks = [addition + start for start in range(fixed_points, point_count, group_order)]
    return np.hstack([fixed_block, *moving_blocks])


def _random_subgroup(addition: IndexArray, order: int, random: np.random.PCG64) -> list[int]:
    """The elements of a random subgroup of this order, grown by one generator at a time.

    In an abelian group, any subgroup whose size divides `order` can be grown to that size, so the loop ends.
    """
    sums = addition.tolist()
    members = {0}
    while len(members) < order:
        generator = random.random_raw() % len(sums)
        grown = _with_generator(members, generator, sums)
        if order % len(grown) == 0:
            members = grown
    return sorted(members)


def _with_generator(subgroup: set[int], generator: int, sums: list[list[int]]) -> set[int]:
    """The smallest subgroup that contains this one and the generator."""
    members = set(subgroup)
    while True:
        shifted = {sums[member][generator] for member in members}
        if shifted.issubset(members):
            return members
        members |= shifted
