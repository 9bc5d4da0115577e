"""Searching for a few base sittings that a group of symmetries develops into a repeat-free run.

A group is an array with one permutation of the points in each row. A base sitting is left unchanged by a
subgroup, so it develops into one sitting for each coset. The run is repeat-free when the base sittings
use each orbit of pairs at most once, which is a small exact-cover problem.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from league.planning.seating.designs.constructions import Run
from league.planning.seating.designs.exact_cover import ExactCover

Points = NDArray[np.intp]

_MOST_TABLES = 5_000  # candidates for one base sitting; past this, a random sample
_TABLES_A_STEP = 50  # listing this many takes as long as one step of the search


@dataclass(frozen=True)
class Attempt:
    run: Run
    work: int
    missing: float  # the share of the seats still empty when the search came closest


def develop(
    group: Points, subgroups: Sequence[Points], size: int, steps: int, bits: np.random.PCG64
) -> Attempt:
    """Look for one base sitting under each subgroup."""
    count = group.shape[1]
    orbit, orbit_size = _pair_orbits(group)
    pairs = np.triu_indices(count, 1)
    names, weights = np.unique(orbit[pairs], return_counts=True)
    listed: dict[bytes, Points] = {}
    work = 80
    for subgroup in subgroups:
        if subgroup.tobytes() not in listed:
            listed[subgroup.tobytes()], seen = _tables(subgroup, len(group), orbit, orbit_size, size, bits)
            work += 20 + seen // _TABLES_A_STEP
    candidates = [listed[subgroup.tobytes()] for subgroup in subgroups]

    # A column for each orbit of points in each base sitting, and then one for each orbit of pairs.
    columns, needed = [], 0
    for subgroup, tables in zip(subgroups, candidates, strict=True):
        point_orbit = np.unique(subgroup.min(axis=0), return_inverse=True)[1]
        columns.append(needed + point_orbit[tables])
        needed += int(point_orbit.max()) + 1
    tables = np.concatenate(candidates)
    bases = np.repeat(np.arange(len(subgroups)), [len(rows) for rows in candidates])
    one, other = np.triu_indices(size, 1)
    pair_columns = needed + np.searchsorted(names, orbit)[tables[:, one], tables[:, other]]
    matrix = np.zeros((len(tables), needed + len(names)), bool)
    matrix[np.arange(len(tables))[:, None], np.hstack([np.concatenate(columns), pair_columns])] = True
    distinct = _distinct(matrix, bits)

    sittings = sum(len(group) // len(subgroup) for subgroup in subgroups)
    search = ExactCover(
        matrix[distinct], needed, weights.tolist(), len(pairs[0]) - sittings * count * (size - 1) // 2
    )
    rows = search.solve(steps)
    run: Run = []
    if rows is not None:
        chosen = distinct[rows]
        for base, subgroup in enumerate(subgroups):
            sitting = subgroup[:, tables[chosen[bases[chosen] == base]]].reshape(-1, size)
            images = {
                frozenset(tuple(sorted(table)) for table in image) for image in group[:, sitting].tolist()
            }
            run += sorted(sorted(map(list, image)) for image in images)
    return Attempt(run, work + search.steps * (1 + len(distinct) // 5_000), search.closest / needed)


def _pair_orbits(group: Points) -> tuple[Points, Points]:
    """For each pair of points, a name for its orbit and the orbit's size."""
    one, other = group[:, :, None], group[:, None, :]
    orbit = (np.minimum(one, other) * group.shape[1] + np.maximum(one, other)).min(axis=0)
    return orbit, np.bincount(orbit.ravel())[orbit]


def _tables(
    subgroup: Points, order: int, orbit: Points, orbit_size: Points, size: int, bits: np.random.PCG64
) -> tuple[Points, int]:
    """Tables that a base sitting could hold, grown a point at a time, and how many were looked at."""
    count = subgroup.shape[1]
    suborbit, suborbit_size = _pair_orbits(subgroup)
    leader = subgroup.min(axis=0)
    rank = leader * count + np.arange(count)
    # A pair is usable if developing its suborbit covers its orbit just once.
    follows = (suborbit_size * order == orbit_size * len(subgroup)) & (rank[:, None] < rank)
    tables, seen = np.unique(leader)[:, None], 0
    for filled in range(1, size):
        rows, points = follows[tables].all(axis=1).nonzero()
        seen += len(rows) // 8
        if len(rows) > _MOST_TABLES:
            # Tables with two points from one orbit are rare and often needed, so they are sampled apart.
            rare = (leader[tables[rows]] == leader[points, None]).any(axis=1)
            among = np.where(rare, rare.sum(), len(rows)).astype(np.uint64)
            keep = bits.random_raw(len(rows)) % among < _MOST_TABLES
            rows, points = rows[keep], points[keep]
        tables = np.column_stack([tables[rows], points])
        seen += len(tables)
        seats = [(one, other) for other in range(filled + 1) for one in range(other)]
        orbits = [orbit[tables[:, one], tables[:, other]] for one, other in seats]
        suborbits = [suborbit[tables[:, one], tables[:, other]] for one, other in seats]
        fits = np.ones(len(tables), bool)
        for new in range(len(seats) - filled, len(seats)):
            for old in range(new):
                fits &= (orbits[new] != orbits[old]) | (suborbits[new] == suborbits[old])
        tables = tables[fits]
    # A table's images under the subgroup share a sitting, so each must be the same table or miss it entirely.
    masks = (np.uint64(1) << subgroup.astype(np.uint64))[:, tables].sum(axis=2)
    return tables[((masks == masks[0]) | (masks & masks[0] == 0)).all(axis=0)], seen + masks.size // 8


def _distinct(matrix: NDArray[np.bool_], bits: np.random.PCG64) -> Points:
    """One of each set of equal rows, in a random order: both come from sorting by a random hash."""
    packed = np.packbits(matrix, axis=1)
    hashes = (packed * bits.random_raw(packed.shape[1])).sum(axis=1)
    return np.unique(hashes, return_index=True)[1]
