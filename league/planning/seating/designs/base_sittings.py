"""Searching for a few base sittings that a group of symmetries develops into a whole design.

A base sitting is left unchanged by a subgroup, so applying the whole group to it gives one sitting for each
coset. Those sittings are repeat-free when the base sittings use each orbit of pairs at most once, which is a
small exact-cover problem. `symmetry` calls this once for each choice of group and subgroups that it tries.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from league.planning.seating.designs.constructions import Design
from league.planning.seating.designs.exact_cover import ExactCover

IndexArray = NDArray[np.intp]
#: A group of symmetries, as an array with one permutation of the points in each row.
Permutations = IndexArray

# A base sitting with more candidate tables than this gets a random sample of them.
_MOST_CANDIDATES = 5_000

# Work is counted in steps of the exact-cover search. These convert the time of everything else into steps.
_WORK_PER_ATTEMPT = 80
_WORK_PER_LISTING = 20
_TABLES_LISTED_PER_WORK = 50
_QUICK_CHECKS_PER_TABLE_LISTED = 8
# A step counts once more for each this many rows in the matrix.
_ROWS_PER_EXTRA_WORK = 5_000


@dataclass(frozen=True)
class DesignAttempt:
    #: The design that was found. It is empty if the attempt failed.
    design: Design
    work: int
    #: The share of the seats that were still empty when the search came closest.
    shortfall: float


class _PairOrbits(NamedTuple):
    """For each pair of points: a label that it shares with the rest of its orbit, and the orbit's size."""

    labels: IndexArray
    sizes: IndexArray


class _Listing(NamedTuple):
    #: The tables that a base sitting could hold, one in each row.
    tables: IndexArray
    work: int


def search_base_sittings(
    group: Permutations,
    subgroups: Sequence[Permutations],
    size: int,
    most_steps: int,
    random: np.random.PCG64,
) -> DesignAttempt:
    """Look for one base sitting under each subgroup, with tables of this size."""
    point_count = group.shape[1]
    pair_orbits = _pair_orbits(group)
    all_pairs = np.triu_indices(point_count, 1)
    orbit_labels, pairs_per_orbit = np.unique(pair_orbits.labels[all_pairs], return_counts=True)

    # Base sittings that have the same subgroup share one listing of candidate tables.
    listings: dict[bytes, _Listing] = {}
    candidates = []
    for subgroup in subgroups:
        key = subgroup.tobytes()
        if key not in listings:
            listings[key] = _list_candidate_tables(subgroup, len(group), pair_orbits, size, random)
        candidates.append(listings[key].tables)
    tables = np.concatenate(candidates)

    # The matrix has a row for each candidate table. It has a required column for each orbit of points in
    # each base sitting, and then an optional column for each orbit of pairs.
    point_columns, required_count = _point_columns(subgroups, candidates)
    pair_columns = required_count + _pair_orbit_numbers(tables, pair_orbits, orbit_labels)
    matrix = np.zeros((len(tables), required_count + len(orbit_labels)), bool)
    row_indexes = np.arange(len(tables))[:, None]
    matrix[row_indexes, np.hstack([point_columns, pair_columns])] = True
    distinct_rows = _distinct_rows_shuffled(matrix, random)

    sittings = sum(len(group) // len(subgroup) for subgroup in subgroups)
    pairs_that_meet = sittings * point_count * (size - 1) // 2
    pairs_to_spare = comb(point_count, 2) - pairs_that_meet
    search = ExactCover(matrix[distinct_rows], required_count, pairs_per_orbit.tolist(), slack=pairs_to_spare)
    cover = search.solve(most_steps)

    design: Design = []
    if cover is not None:
        chosen_rows = distinct_rows[cover]
        base_of_row = np.repeat(np.arange(len(subgroups)), [len(listed) for listed in candidates])
        for base, subgroup in enumerate(subgroups):
            rows_of_base = chosen_rows[base_of_row[chosen_rows] == base]
            design += _develop(tables[rows_of_base], subgroup, group)

    listing_work = sum(listing.work for listing in listings.values())
    search_work = search.steps * (1 + len(distinct_rows) // _ROWS_PER_EXTRA_WORK)
    return DesignAttempt(
        design,
        work=_WORK_PER_ATTEMPT + listing_work + search_work,
        shortfall=search.fewest_uncovered / required_count,
    )


def _point_orbits(group: Permutations) -> IndexArray:
    """For each point, the lowest point in its orbit, which serves as the orbit's label."""
    labels: IndexArray = group.min(axis=0)
    return labels


def _pair_orbits(group: Permutations) -> _PairOrbits:
    """Each pair is coded as one number, and an orbit's label is the lowest code in it."""
    point_count = group.shape[1]
    one = group[:, :, None]
    other = group[:, None, :]
    codes_of_images = np.minimum(one, other) * point_count + np.maximum(one, other)
    labels = codes_of_images.min(axis=0)
    size_by_label = np.bincount(labels.ravel())
    return _PairOrbits(labels, size_by_label[labels])


def _point_columns(
    subgroups: Sequence[Permutations], candidates: Sequence[IndexArray]
) -> tuple[IndexArray, int]:
    """The column that each seat of each candidate table covers, and the number of such columns."""
    columns = []
    column_count = 0
    for subgroup, tables in zip(subgroups, candidates, strict=True):
        labels, orbit_number = np.unique(_point_orbits(subgroup), return_inverse=True)
        columns.append(column_count + orbit_number[tables])
        column_count += len(labels)
    return np.concatenate(columns), column_count


def _pair_orbit_numbers(tables: IndexArray, pair_orbits: _PairOrbits, orbit_labels: IndexArray) -> IndexArray:
    """For each pair of seats at each table, the position of the pair's orbit in `orbit_labels`."""
    orbit_number = np.searchsorted(orbit_labels, pair_orbits.labels)
    one_seat, other_seat = np.triu_indices(tables.shape[1], 1)
    numbers: IndexArray = orbit_number[tables[:, one_seat], tables[:, other_seat]]
    return numbers


def _develop(tables: IndexArray, subgroup: Permutations, group: Permutations) -> Design:
    """Apply the subgroup to the tables to make a base sitting, and the group to that to make its sittings."""
    size = tables.shape[1]
    base_sitting = subgroup[:, tables].reshape(-1, size)
    # Both steps produce duplicates, which the sets remove.
    sittings = set()
    for image in group[:, base_sitting].tolist():
        distinct_tables = {tuple(sorted(table)) for table in image}
        sittings.add(tuple(sorted(distinct_tables)))
    return [[list(table) for table in sitting] for sitting in sorted(sittings)]


def _list_candidate_tables(
    subgroup: Permutations, group_order: int, pair_orbits: _PairOrbits, size: int, random: np.random.PCG64
) -> _Listing:
    """The tables that a base sitting under this subgroup could hold, grown one point at a time."""
    point_count = subgroup.shape[1]
    suborbits = _pair_orbits(subgroup)
    point_orbits = _point_orbits(subgroup)

    # A pair is usable if developing its orbit under the subgroup covers its orbit under the group just once.
    is_usable = suborbits.sizes * group_order == pair_orbits.sizes * len(subgroup)
    # A table's points are added in order of orbit and then of number, so that no table is listed twice.
    position = point_orbits * point_count + np.arange(point_count)
    may_follow = is_usable & (position[:, None] < position)

    # Every table has an image that starts with the lowest point of an orbit, so only those are listed.
    tables = np.unique(point_orbits)[:, None]
    tables_listed = 0
    for _ in range(size - 1):
        # Each extension adds one of `points` to the table in the matching one of `rows`.
        rows, points = may_follow[tables].all(axis=1).nonzero()
        tables_listed += len(rows) // _QUICK_CHECKS_PER_TABLE_LISTED
        if len(rows) > _MOST_CANDIDATES:
            shares_an_orbit = (point_orbits[tables[rows]] == point_orbits[points, None]).any(axis=1)
            sampled = _sample_extensions(shares_an_orbit, random)
            rows = rows[sampled]
            points = points[sampled]
        tables = np.column_stack([tables[rows], points])
        tables_listed += len(tables)
        tables = tables[_last_point_makes_no_repeat(tables, pair_orbits, suborbits)]

    tables_listed += len(subgroup) * len(tables) // _QUICK_CHECKS_PER_TABLE_LISTED
    tables = tables[_images_fit_one_sitting(tables, subgroup)]
    return _Listing(tables, work=_WORK_PER_LISTING + tables_listed // _TABLES_LISTED_PER_WORK)


def _sample_extensions(shares_an_orbit: NDArray[np.bool_], random: np.random.PCG64) -> NDArray[np.bool_]:
    """Which extensions to keep, at random.

    Tables with two points from one orbit are rare and often needed, so they get a sample of their own.
    """
    total = len(shares_an_orbit)
    population = np.where(shares_an_orbit, np.count_nonzero(shares_an_orbit), total).astype(np.uint64)
    lots = random.random_raw(total) % population
    return lots < _MOST_CANDIDATES


def _last_point_makes_no_repeat(
    tables: IndexArray, pair_orbits: _PairOrbits, suborbits: _PairOrbits
) -> NDArray[np.bool_]:
    """For each table, whether it is still repeat-free after its last point was added.

    Two of its pairs may be in one orbit of the group only if they are also in one orbit of the subgroup.
    """
    size = tables.shape[1]
    seat_pairs = [(one, other) for other in range(size) for one in range(other)]
    orbit_of = [pair_orbits.labels[tables[:, one], tables[:, other]] for one, other in seat_pairs]
    suborbit_of = [suborbits.labels[tables[:, one], tables[:, other]] for one, other in seat_pairs]

    # The pairs that include the last seat come at the end of the list. The others were checked earlier.
    first_new_pair = comb(size - 1, 2)
    is_repeat_free = np.ones(len(tables), bool)
    for new in range(first_new_pair, len(seat_pairs)):
        for earlier in range(new):
            different_orbit = orbit_of[new] != orbit_of[earlier]
            same_suborbit = suborbit_of[new] == suborbit_of[earlier]
            is_repeat_free &= different_orbit | same_suborbit
    return is_repeat_free


def _images_fit_one_sitting(tables: IndexArray, subgroup: Permutations) -> NDArray[np.bool_]:
    """For each table, whether each of its images under the subgroup is the same table or shares no point with it."""
    # Each image is held as a word with one bit for each of its points.
    bit_of_point = np.uint64(1) << subgroup.astype(np.uint64)
    images = bit_of_point[:, tables].sum(axis=2)
    # The subgroup's first permutation is the identity.
    originals = images[0]
    is_same = images == originals
    is_disjoint = (images & originals) == 0
    fits: NDArray[np.bool_] = (is_same | is_disjoint).all(axis=0)
    return fits


def _distinct_rows_shuffled(matrix: NDArray[np.bool_], random: np.random.PCG64) -> IndexArray:
    """The index of one of each set of equal rows, in a random order. Sorting by a random hash does both."""
    packed_rows = np.packbits(matrix, axis=1)
    multipliers = random.random_raw(packed_rows.shape[1])
    hashes = (packed_rows * multipliers).sum(axis=1)
    _, first_indexes = np.unique(hashes, return_index=True)
    return first_indexes
