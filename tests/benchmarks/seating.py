"""Seating's repeats, speed and memory. The Good-Enough Golfers figures are quoted, not measured here.

Run: python -m tests.benchmarks.seating
"""

import tracemalloc
from collections import Counter
from itertools import combinations
from random import Random
from statistics import mean
from time import process_time

from league.planning.seating import (
    Room,
    opening_plan,
    plan_ahead,
    repeats,
    round_robin,
    seat_by_standing,
    seat_next,
)

# Players, table size and sittings, and the repeats that Good-Enough Golfers is quoted as leaving.
QUOTED = {
    (15, 3, 7): "7",
    (16, 4, 5): "8",
    (20, 4, 5): "3",
    (24, 4, 6): "5",
    (25, 5, 6): "24",
    (28, 4, 9): "32",
    (32, 4, 7): "2",
    (23, 4, 5): "0",
    (36, 6, 3): "0",
    (40, 4, 8): "0",
    (64, 4, 10): "0",
    (100, 4, 10): "0, in 12 s",
    (200, 4, 8): "no answer in 30 s",
    (12, 4, 3): "9",
    (32, 4, 10): "33",
}
SEEDS = ["one", "two", "three"]


def meetings(plan):
    return Counter(
        pair for seating in plan for table in seating.tables for pair in combinations(sorted(table), 2)
    )


def total_repeats(plan):
    return meetings(plan).total() - len(meetings(plan))


def timed(function, *arguments):
    start = process_time()
    return function(*arguments), process_time() - start


def swiss(players, size, sittings, seed):
    """An event with places drawn by lot: its sittings, and how many tables each seat was from its rank's."""
    random, points, history, moves = Random(seed), Counter(), [], []
    for number in range(sittings):
        ranked = sorted(range(players), key=lambda player: -points[player])
        history.append(seat_by_standing(ranked, Room(size), history, f"{seed} {number}"))
        for index, table in enumerate(history[-1].tables):
            moves += [abs(ranked.index(player) // size - index) for player in table]
            points.update({player: place for place, player in enumerate(random.sample(table, len(table)))})
    return history, moves


def planned():
    print(f"Planned ahead, the worst of {len(SEEDS)} seeds\n")
    print("Players/size/sittings  Good-Enough Golfers (quoted)  Repeats  Most meetings  CPU s")
    plan_ahead(range(4), Room(2), 1, "import NumPy first")
    for (players, size, sittings), quoted in QUOTED.items():
        runs = [timed(plan_ahead, range(players), Room(size), sittings, seed) for seed in SEEDS]
        worst = max(total_repeats(plan) for plan, _ in runs)
        most = max(max(meetings(plan).values()) for plan, _ in runs)
        seconds = max(seconds for _, seconds in runs)
        print(f"{f'{players}/{size}/{sittings}':21}  {quoted:28}  {worst:7}  {most:13}  {seconds:5.2f}")


def from_history():
    print("\nFrom history: eight sittings at tables of four\n")
    print("Players  Repeats  Slowest sitting, CPU s  Peak MB for a ninth")
    for players in (1_000, 10_000):
        history, slowest = [], 0
        for number in range(8):
            seating, seconds = timed(seat_next, range(players), Room(4), history, str(number))
            history, slowest = [*history, seating], max(slowest, seconds)
        tracemalloc.start()
        seat_next(range(players), Room(4), history, "memory")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"{players:7,}  {total_repeats(history):7}  {slowest:22.3f}  {peak / 1e6:19.1f}")


def by_standing():
    print(f"\nSwiss: 64 players over six sittings, the worst of {len(SEEDS)} seeds\n")
    print("Table size  Rematches  Mean tables from rank  In the sixth sitting  CPU s a sitting")
    for size in (2, 4):
        runs = [timed(swiss, 64, size, 6, seed) for seed in SEEDS]
        rematches = max(total_repeats(history) for (history, _), _ in runs)
        moved, last = (max(mean(moves[start:]) for (_, moves), _ in runs) for start in (0, -64))
        seconds = max(seconds for _, seconds in runs) / 6
        print(f"{size:10}  {rematches:9}  {moved:21.2f}  {last:20.2f}  {seconds:15.2f}")


def whole_seasons():
    print("\nRepeat-free opening plans, and round robins\n")
    print("Players/size  Opening sittings  CPU s  Round robin sittings  CPU s")
    for players, size in [(16, 4), (23, 4), (28, 4), (40, 4), (64, 4), (64, 6), (100, 3)]:
        opening, first = timed(opening_plan, range(players), Room(size), "one")
        robin, second = timed(round_robin, range(players), Room(size), "one")
        assert not any(repeats(seating, opening[:done]) for done, seating in enumerate(opening))
        print(f"{f'{players}/{size}':12}  {len(opening):16}  {first:5.2f}  {len(robin):20}  {second:5.2f}")


if __name__ == "__main__":
    planned()
    from_history()
    by_standing()
    whole_seasons()
