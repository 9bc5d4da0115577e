"""Seating's repeats, speed and memory. The Good-Enough Golfers figures are quoted, not measured here.

Run: python -m tests.benchmarks.seating
"""

import tracemalloc
from statistics import mean
from time import process_time

from league.planning.seating import (
    Room,
    opening_plan,
    plan_ahead,
    repeats,
    round_robin,
    seat_next,
)
from tests.support.seating import QUOTED, meetings, swiss, total_repeats

SEEDS = ["one", "two", "three"]


def timed(function, *arguments):
    start = process_time()
    result = function(*arguments)
    return result, process_time() - start


def planned():
    print(f"Planned ahead, the worst of {len(SEEDS)} seeds\n")
    print("Players/size/sittings  Good-Enough Golfers (quoted)  Repeats  Most meetings  CPU s")
    plan_ahead(range(4), Room(2), 1, "import NumPy first")
    for (players, size, sittings), quoted in QUOTED.items():
        runs = [timed(plan_ahead, range(players), Room(size), sittings, seed) for seed in SEEDS]
        worst = max(total_repeats(plan) for plan, _ in runs)
        most = max(max(meetings(plan).values()) for plan, _ in runs)
        seconds = max(seconds for _, seconds in runs)
        label = f"{players}/{size}/{sittings}"
        print(f"{label:21}  {quoted:28}  {worst:7}  {most:13}  {seconds:5.2f}")


def from_history():
    print("\nFrom history: eight sittings at tables of four\n")
    print("Players  Repeats  Slowest sitting, CPU s  Peak MB for a ninth")
    for players in (1_000, 10_000):
        history = []
        slowest = 0
        for number in range(8):
            seating, seconds = timed(seat_next, range(players), Room(4), history, str(number))
            history.append(seating)
            slowest = max(slowest, seconds)
        tracemalloc.start()
        seat_next(range(players), Room(4), history, "memory")
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(f"{players:7,}  {total_repeats(history):7}  {slowest:22.3f}  {peak / 1e6:19.1f}")


def by_standing():
    print(f"\nSwiss: 64 players over six sittings, the worst of {len(SEEDS)} seeds\n")
    print("Table size  Rematches  Mean tables from rank  In the sixth sitting  CPU s a sitting")
    for size in (2, 4):
        runs = [timed(swiss, 64, size, 6, seed) for seed in SEEDS]
        rematches = max(total_repeats(history) for (history, _), _ in runs)
        moved = max(mean(moves) for (_, moves), _ in runs)
        last = max(mean(moves[-64:]) for (_, moves), _ in runs)
        seconds = max(seconds for _, seconds in runs) / 6
        print(f"{size:10}  {rematches:9}  {moved:21.2f}  {last:20.2f}  {seconds:15.2f}")


def whole_seasons():
    print("\nRepeat-free opening plans, and round robins\n")
    print("Players/size  Opening sittings  CPU s  Round robin sittings  CPU s")
    for players, size in [(16, 4), (23, 4), (28, 4), (40, 4), (64, 4), (64, 6), (100, 3)]:
        opening, opening_seconds = timed(opening_plan, range(players), Room(size), "one")
        robin, robin_seconds = timed(round_robin, range(players), Room(size), "one")
        assert not any(repeats(seating, opening[:done]) for done, seating in enumerate(opening))
        label = f"{players}/{size}"
        print(f"{label:12}  {len(opening):16}  {opening_seconds:5.2f}  {len(robin):20}  {robin_seconds:5.2f}")


if __name__ == "__main__":
    planned()
    from_history()
    by_standing()
    whole_seasons()
