"""Choosing a design, and fitting it to a real field and its wishes.

A design needs equal tables, so an uneven field takes the next design up, with the spare points removed.
Players are then given points so as to meet the wishes that cost nothing. Every plan starts from here.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from math import ceil, comb

from league.planning.seating.designs.constructions import Design, circle_design, transversal_design
from league.planning.seating.designs.symmetry import MOST_POINTS, find_symmetric_design
from league.planning.seating.room import Room, Seating, table_sizes
from league.planning.seating.wishes import AcceptedWishes

# How the budget of the symmetry search is shared between its successive targets.
_TENTHS_OF_WORK = (7, 1, 1, 1)


def most_repeat_free_sittings(count: int, room: Room) -> int:
    """An upper bound on the number of sittings that can be played without a repeat."""
    sizes = table_sizes(count, room)
    everyone_plays = sum(sizes) == count
    if everyone_plays and max(sizes) > len(sizes):
        # There are too few tables to part all the players of the largest one in a second sitting.
        return 1
    meetings_per_sitting = sum(comb(size, 2) for size in sizes)
    return comb(count, 2) // meetings_per_sitting


def designed_sittings(count: int, room: Room, wanted: int, symmetry_work: int = 0) -> list[Seating]:
    """Up to `wanted` repeat-free sittings, for players numbered from 0.

    The slow search for a symmetric design runs only if it is given a budget in `symmetry_work`.
    """
    sizes = table_sizes(count, room)
    table_count = len(sizes)
    size = max(sizes)
    if size == 2 and table_count == count // 2:
        design = circle_design(count, wanted)
    elif sum(sizes) < count or table_count < size:
        return []
    else:
        design = transversal_design(table_count, size, wanted)
        point_count = table_count * size
        if symmetry_work and point_count <= MOST_POINTS:
            most_possible = (point_count - 1) // (size - 1)
            design = _longer_by_symmetry(design, table_count, size, min(wanted, most_possible), symmetry_work)
        design = _without_spare_points(design, point_count, count)

    design = design[:wanted]
    accepted = AcceptedWishes(room)
    if accepted.kept_apart:
        design = _with_players_kept_apart(design, count, accepted)
    return [seating_of(in_wished_table_order(sitting, accepted), count) for sitting in design]


def seating_of(tables: list[list[int]], count: int) -> Seating:
    """A seating with these tables, in which the rest of the players numbered from 0 sit out."""
    seated = {player for table in tables for player in table}
    return Seating(tables, [player for player in range(count) if player not in seated])


def in_wished_table_order(tables: Sequence[list[int]], accepted: AcceptedWishes) -> list[list[int]]:
    """The same tables, in an order that gives people their fixed tables where it can."""
    claimed: dict[int, list[int]] = {}
    others = []
    for table in tables:
        wished_for = [accepted.fixed_tables[player] for player in table if player in accepted.fixed_tables]
        available = [index for index in wished_for if index < len(tables) and index not in claimed]
        if available:
            claimed[available[0]] = table
        else:
            others.append(table)
    queue = iter(others)
    return [claimed[index] if index in claimed else next(queue) for index in range(len(tables))]


def _longer_by_symmetry(design: Design, table_count: int, size: int, wanted: int, work: int) -> Design:
    """Aim for the `wanted` length with most of the work, and then bisect between that and the best so far."""
    upper_limit = wanted
    target = wanted
    for tenths in _TENTHS_OF_WORK:
        if len(design) >= upper_limit:
            break
        found = find_symmetric_design(table_count, size, target, work * tenths // 10)
        if found:
            design = found
        else:
            upper_limit = target - 1
        target = ceil((len(design) + upper_limit) / 2)
    return design


def _without_spare_points(design: Design, point_count: int, count: int) -> Design:
    """Remove points until `count` are left, and number those from 0 again."""
    spare = _points_that_seldom_meet(design, point_count, wanted=point_count - count)
    kept = [point for point in range(point_count) if point not in spare]
    new_number = {point: number for number, point in enumerate(kept)}

    even_sittings = []
    uneven_sittings = []
    for sitting in design:
        tables = [[new_number[point] for point in table if point not in spare] for table in sitting]
        tables.sort(key=len, reverse=True)
        # Where two spare points met, a table is too short. Such sittings go last, so they are used least.
        if len(tables[0]) - len(tables[-1]) > 1:
            uneven_sittings.append(tables)
        else:
            even_sittings.append(tables)
    return even_sittings + uneven_sittings


def _points_that_seldom_meet(design: Design, point_count: int, wanted: int) -> set[int]:
    """Choose greedily: each point is the one that has the fewest tables with those already chosen."""
    chosen: set[int] = set()
    for _ in range(wanted):
        tables_with_chosen = [table for sitting in design for table in sitting if chosen.intersection(table)]
        meetings = Counter(point for table in tables_with_chosen for point in table)
        others = [point for point in range(point_count) if point not in chosen]
        chosen.add(min(others, key=lambda point: meetings[point]))
    return chosen


def _with_players_kept_apart(design: Design, count: int, accepted: AcceptedWishes) -> Design:
    """Give each player a point. Those who are kept apart choose first, and take points that never meet."""
    tables = [table for sitting in design for table in sitting]
    pairs_that_meet = {pair for table in tables for pair in combinations(sorted(table), 2)}

    def meetings_with(point: int, others: list[int]) -> int:
        pairs = [(min(point, other), max(point, other)) for other in others]
        return len(pairs_that_meet.intersection(pairs))

    free_points = list(range(count))
    point_of: dict[int, int] = {}
    other_players = [player for player in range(count) if player not in accepted.kept_apart]
    for player in [*accepted.kept_apart, *other_players]:
        avoided = [point_of[other] for other in accepted.kept_apart.get(player, ()) if other in point_of]
        point = min(free_points, key=partial(meetings_with, others=avoided)) if avoided else free_points[0]
        point_of[player] = point
        free_points.remove(point)

    player_at = {point: player for player, point in point_of.items()}
    return [[[player_at[point] for point in table] for table in sitting] for sitting in design]
