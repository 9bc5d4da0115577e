"""The longest repeat-free run that algebra or symmetry gives, fitted to a real field and its wishes."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from league.planning.seating.designs.constructions import Run, circle, transversal
from league.planning.seating.designs.symmetry import MOST_POINTS, symmetric_run
from league.planning.seating.room import Room, Seating, table_sizes
from league.planning.seating.wishes import Ties


def longest_possible(count: int, room: Room) -> int:
    """A bound on the length of a repeat-free run."""
    sizes = table_sizes(count, room)
    if sum(sizes) == count and sizes[0] > len(sizes):
        return 1
    return count * (count - 1) // sum(size * (size - 1) for size in sizes)


def designed(count: int, room: Room, wanted: int, work: int = 0) -> list[Seating]:
    """Up to `wanted` sittings, for players numbered from 0. Symmetry is searched only if given `work`."""
    sizes = table_sizes(count, room)
    tables, size = len(sizes), sizes[0]
    if size == 2 and tables == count // 2:
        run = circle(count, wanted)
    elif sum(sizes) < count or tables < size:
        return []
    else:
        run = transversal(tables, size, wanted)
        if work and tables * size <= MOST_POINTS:
            run = _lengthen(run, min(wanted, (tables * size - 1) // (size - 1)), work)
        run = _without_spare_points(run, count)
    run = _with_wishes(run[:wanted], count, Ties(room))
    return [Seating(sitting, sorted(set(range(count)).difference(*sitting))) for sitting in run]


def _lengthen(run: Run, wanted: int, work: int) -> Run:
    """Aim for the whole length with most of the work, and then bisect."""
    tables, size, aim = len(run[0]), len(run[0][0]), wanted
    for share in (work * 7 // 10, work // 10, work // 10, work // 10):
        if len(run) >= wanted:
            break
        if found := symmetric_run(tables, size, aim, share):
            run = found
        else:
            wanted = aim - 1
        aim = (len(run) + wanted + 1) // 2
    return run


def _without_spare_points(run: Run, count: int) -> Run:
    """Drop points that seldom meet. A sitting where two did meet has a table too short, so it goes last."""
    points = sum(map(len, run[0]))
    spare: set[int] = set()
    for _ in range(points - count):
        met = Counter(
            point for sitting in run for table in sitting if spare.intersection(table) for point in table
        )
        spare.add(min((point for point in range(points) if point not in spare), key=met.__getitem__))
    number = {point: index for index, point in enumerate(sorted(set(range(points)) - spare))}
    run = [
        sorted(
            ([number[point] for point in table if point in number] for table in sitting),
            key=len,
            reverse=True,
        )
        for sitting in run
    ]
    return sorted(run, key=lambda sitting: len(sitting[0]) - len(sitting[-1]) > 1)


def _with_wishes(run: Run, count: int, ties: Ties) -> Run:
    """Meet the wishes that cost nothing: those kept apart take points that never meet, and tables are renumbered."""
    if ties.apart:
        met = {pair for sitting in run for table in sitting for pair in combinations(sorted(table), 2)}
        free, point_of = list(range(count)), dict[int, int]()
        for player in dict.fromkeys([*ties.apart, *range(count)]):
            avoided = [point_of[other] for other in ties.apart.get(player, ()) if other in point_of]
            point_of[player] = min(
                free, key=lambda at: sum((min(at, to), max(at, to)) in met for to in avoided)
            )
            free.remove(point_of[player])
        player_at = {point: player for player, point in point_of.items()}
        run = [[[player_at[point] for point in table] for table in sitting] for sitting in run]
    return [renumbered(sitting, ties) for sitting in run]


def renumbered(tables: Sequence[list[int]], ties: Ties) -> list[list[int]]:
    """The same tables, in an order that gives people their fixed tables where it can."""
    wished: dict[int, list[int]] = {}
    others = []
    for table in tables:
        indexes = [ties.table[player] for player in table if player in ties.table]
        if free := [index for index in indexes if index < len(tables) and index not in wished]:
            wished[free[0]] = table
        else:
            others.append(table)
    rest = iter(others)
    return [wished[index] if index in wished else next(rest) for index in range(len(tables))]
