"""Measures of a plan, and simulated events, shared by the seating tests and the seating benchmark."""

from collections import Counter
from itertools import combinations
from random import Random

from league.planning.seating import Room, seat_by_standing, seat_next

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


def everyone(seating):
    """Those at the tables and those sitting out, sorted."""
    return sorted(player for table in [*seating.tables, seating.sitting_out] for player in table)


def meetings(plan):
    """How many times each pair meets. Pairs who never meet are left out."""
    return Counter(
        pair for seating in plan for table in seating.tables for pair in combinations(sorted(table), 2)
    )


def total_repeats(plan):
    counts = meetings(plan)
    return counts.total() - len(counts)


def spread(players, turns):
    """The gap between the most and the fewest times that any of the players appears in `turns`."""
    counts = Counter(turns)
    return max(counts[player] for player in players) - min(counts[player] for player in players)


def at_short_tables(plan):
    """Each player, once for every short table that they sit at."""
    players = []
    for seating in plan:
        full_size = max(map(len, seating.tables))
        for table in seating.tables:
            if len(table) < full_size:
                players.extend(table)
    return players


def season(players, room, sittings, plan=()):
    """Sittings for the same field, each seated from the history of those before it."""
    history = []
    for number in range(sittings):
        history.append(seat_next(range(players), room, history, f"seed {number}", plan))
    return history


def swiss(players, size, sittings, seed):
    """An event with places drawn by lot: its sittings, and how many tables each seat was from its rank's."""
    random = Random(seed)
    points = Counter()
    history = []
    moves = []
    for number in range(sittings):
        ranked = sorted(range(players), key=lambda player: -points[player])
        seating = seat_by_standing(ranked, Room(size), history, f"{seed} {number}")
        history.append(seating)
        for index, table in enumerate(seating.tables):
            for player in table:
                table_by_rank = ranked.index(player) // size
                moves.append(abs(table_by_rank - index))
            worst_first = random.sample(table, len(table))
            for points_won, player in enumerate(worst_first):
                points[player] += points_won
    return history, moves
