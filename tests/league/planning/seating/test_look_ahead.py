from collections import Counter
from functools import cache
from itertools import combinations, permutations
from random import Random

import pytest

from league.planning.seating import Room, Seating, Wish, look_ahead, seat_by_standing, unmet
from league.planning.seating.room import split_into_tables, table_sizes
from tests.support.seating import total_repeats


def play(players, room, sittings, seed, history=()):
    """Play the rest of an event, with the standings drawn by lot before each sitting."""
    random = Random(seed)
    history = list(history)
    while len(history) < sittings:
        ranked = random.sample(range(players), players)
        history.append(seat_by_standing(ranked, room, history, seed, sittings - len(history)))
    return history


def pairs_in(tables):
    return frozenset(frozenset(pair) for table in tables for pair in combinations(table, 2))


def any_sitting(order, room):
    sizes = table_sizes(len(order), room)
    return Seating(split_into_tables(order, sizes), order[sum(sizes) :])


@cache
def every_sitting(players, size, max_tables):
    room = Room(size, max_tables=max_tables)
    sittings = (any_sitting(order, room) for order in permutations(range(players)))
    return {(pairs_in(each.tables), frozenset(each.sitting_out)) for each in sittings}


def fewest_by_brute_force(players, room, sittings, history):
    """Try every sitting after every other, with sit-outs going to those who have had the fewest."""
    options = every_sitting(players, room.largest, room.max_tables)

    @cache
    def fewest(met, turns, left):
        if left == 0:
            return 0
        costs = []
        for pairs, out in options:
            if sorted(turns[player] for player in out) == sorted(turns)[: len(out)]:
                after = tuple(count + (player in out) for player, count in enumerate(turns))
                costs.append(len(pairs & met) + fewest(met | pairs, after, left - 1))
        return min(costs)

    met = pairs_in(table for sitting in history for table in sitting.tables)
    turns = Counter(player for sitting in history for player in sitting.sitting_out)
    later = fewest(met, tuple(turns[player] for player in range(players)), sittings - len(history))
    return total_repeats(history) + later


@pytest.mark.parametrize("seed", range(40))
def test_the_rest_of_an_event_has_as_few_rematches_as_brute_force_finds(seed):
    random = Random(seed)
    players = random.randint(4, 8)
    room = Room(random.choice([2, 2, 3, 4]), max_tables=random.choice([None, None, None, 2]))
    to_play = random.randint(2, 4) if players < 7 else 2
    history = [any_sitting(random.sample(range(players), players), room) for _ in range(random.randint(0, 3))]
    sittings = len(history) + to_play
    event = play(players, room, sittings, str(seed), history)
    assert total_repeats(event) == fewest_by_brute_force(players, room, sittings, history)
    for sitting in event:
        seated = [player for table in sitting.tables for player in table]
        assert sorted([*seated, *sitting.sitting_out]) == list(range(players))


@pytest.mark.parametrize(
    ("players", "size", "sittings"),
    [(6, 2, 4), (6, 2, 5), (5, 2, 5), (7, 2, 7), (8, 2, 7), (10, 2, 9), (9, 3, 4), (16, 4, 4)],
)
def test_a_field_that_can_avoid_every_rematch_does(players, size, sittings):
    for seed in "abcde":
        event = play(players, Room(size), sittings, seed)
        assert total_repeats(event) == 0
        sat_out = [player for sitting in event for player in sitting.sitting_out]
        assert len(sat_out) == len(set(sat_out))


# A third sitting of 1-4, 2-5 and 3-6 would leave only the triangles 1-3-5 and 2-4-6.
_TWO_SITTINGS = [Seating([[1, 2], [3, 4], [5, 6]]), Seating([[2, 3], [4, 5], [6, 1]])]
_RANKED = [1, 4, 2, 5, 3, 6]


def third_sitting(sittings_left, *wishes):
    seating = seat_by_standing(_RANKED, Room(2, wishes=wishes), _TWO_SITTINGS, "seed", sittings_left)
    return [sorted(table) for table in seating.tables]


def test_neighbours_are_parted_only_when_a_later_sitting_needs_it():
    assert third_sitting(1) == [[1, 4], [2, 5], [3, 6]]
    assert third_sitting(2) == [[1, 4], [2, 6], [3, 5]]


def test_a_fixed_table_is_kept_when_neighbours_are_parted():
    assert third_sitting(2, Wish("table", 6, 3), Wish("table", 1, 1)) == [[1, 4], [3, 5], [2, 6]]


@pytest.mark.parametrize("wish", [Wish("apart", 0, 1), Wish("together", 0, 1), Wish("table", 0, 3)])
def test_no_wish_is_broken_to_avoid_a_rematch(wish):
    room = Room(2, wishes=[wish])
    for seed in "abcde":
        assert not any(unmet(sitting, room) for sitting in play(6, room, 5, seed))


def test_the_drawn_sitting_stands_when_the_budget_runs_out(monkeypatch):
    monkeypatch.setattr(look_ahead, "_MOST_TABLES_TRIED", 3)
    assert third_sitting(2) == [[1, 4], [2, 5], [3, 6]]
