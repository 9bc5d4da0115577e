from collections import Counter
from itertools import combinations

import pytest

from games.errors import GarbageError
from league.planning.seating.sitting import seat_next, table_sizes


def season(players, size, sittings, **options):
    history = []
    for number in range(sittings):
        history.append(seat_next(range(players), size, history, f"seed {number}", **options))
    return history


@pytest.mark.parametrize(
    ("players", "largest", "sizes"),
    [(23, 4, [4, 4, 4, 4, 4, 3]), (5, 4, [3, 2]), (13, 6, [5, 4, 4]), (2, 6, [2]), (5, 2, [2, 2])],
)
def test_the_fewest_tables_are_used_as_evenly_as_can_be(players, largest, sizes):
    assert table_sizes(players, largest) == sizes


def test_nobody_plays_alone():
    with pytest.raises(GarbageError, match="at least two players, and 1 is here"):
        table_sizes(1, 4)


def test_pairs_sit_at_tables_of_four_or_six():
    assert table_sizes(11, 6, pairs=True) == [6, 4]


@pytest.mark.parametrize("size", range(2, 7))
def test_everyone_is_seated_or_sits_out_once(size):
    for players in range(2, 30):
        [seating] = season(players, size, 1)
        seated = [player for table in seating.tables for player in table]
        assert sorted([*seated, *seating.sitting_out]) == list(range(players))
        assert len(seating.sitting_out) == (size == 2 and players % 2)


def test_opponents_are_new_while_they_can_be():
    tables = [table for seating in season(24, 4, 4) for table in seating.tables]
    meetings = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    assert set(meetings.values()) == {1}


def test_sit_outs_are_shared_round():
    assert sorted(seating.sitting_out[0] for seating in season(5, 2, 5)) == [0, 1, 2, 3, 4]


def test_a_seed_always_gives_the_same_seating():
    assert season(17, 4, 5) == season(17, 4, 5)
