"""Seating the next sitting from the history of earlier ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice, permutations
from random import Random

from games.errors import GarbageError
from games.seeds import derive, shuffled
from league.planning.seating.room import Seating

# The search is budgeted in swaps tried, not in seconds, so that a seed always gives the same seating.
_TRIES = 30_000
_SIDEWAYS = 0.002  # the chance of taking a slightly worse swap, to get out of a dead end


def table_sizes(players: int, largest: int, *, pairs: bool = False) -> list[int]:
    """The fewest tables, as even as can be. They may seat fewer than `players`, since nobody plays alone."""
    per_side = 2 if pairs else 1
    sides, most = players // per_side, largest // per_side
    if sides < 2:
        needed = "four players, to make two pairs" if pairs else "two players"
        raise GarbageError(
            f"A table needs at least {needed}, and {players} {'is' if players == 1 else 'are'} here."
        )
    tables = min(-(-sides // most), sides // 2)
    size, larger = divmod(min(sides, tables * most), tables)
    return [(size + (table < larger)) * per_side for table in range(tables)]


def seat_next(
    players: Sequence[int], largest: int, history: Iterable[Seating], seed: str, *, pairs: bool = False
) -> Seating:
    """Seat the players with as few repeat meetings as the search finds, sharing out sit-outs and first seats."""
    met: dict[int, Counter[int]] = defaultdict(Counter)
    first_seats: Counter[int] = Counter()
    sit_outs: Counter[int] = Counter()
    for sitting in history:
        sit_outs.update(sitting.sitting_out)
        for table in sitting.tables:
            first_seats[table[0]] += 1
            for one, other in permutations(table, 2):
                met[one][other] += 1

    sizes = table_sizes(len(players), largest, pairs=pairs)
    queue = iter(sorted(shuffled(players, derive(seed, "order")), key=lambda player: -sit_outs[player]))
    tables = [list(islice(queue, size)) for size in sizes]
    tables = _avoid_repeats(tables, met, Random(derive(seed, "search")))
    for seats in tables:
        first = seats.index(min(seats, key=lambda player: first_seats[player]))
        seats[:] = seats[first:] + seats[:first]
    return Seating(tables, list(queue))


def _avoid_repeats(tables: list[list[int]], met: dict[int, Counter[int]], random: Random) -> list[list[int]]:
    """Swap players who have met someone at their table, and keep the best seating seen."""

    def cost(player: int, table: list[int], without: int) -> int:
        # Squared, so that a pair's third meeting costs more than two other pairs' second.
        return sum(met[player][other] ** 2 for other in table if other != without)

    total = sum(cost(player, table, player) for table in tables for player in table) // 2
    seats = [(table, index) for table in tables for index in range(len(table))]
    best, best_tables = total, None
    for attempt in range(_TRIES + 10 * len(seats)):
        if not total:
            break
        here, mine = seats[attempt % len(seats)]
        there, theirs = seats[int(random.random() * len(seats))]
        one, other = here[mine], there[theirs]
        if here is there or not (before := cost(one, here, one)):
            continue
        change = cost(one, there, other) + cost(other, here, one) - before - cost(other, there, other)
        if change > 0:
            if random.random() > _SIDEWAYS**change:
                continue
            if total < best or best_tables is None:
                best, best_tables = total, [table[:] for table in tables]
        here[mine], there[theirs] = other, one
        total += change
    return best_tables if best_tables and best < total else tables
