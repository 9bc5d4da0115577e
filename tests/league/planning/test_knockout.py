import pytest

from games.errors import GarbageError
from league.planning.knockout import Knockout, Slot


def test_the_top_seeds_meet_last():
    assert Knockout(8, 2).first_tables() == [[1, 8], [4, 5], [2, 7], [3, 6]]


def test_byes_go_to_the_top_seeds():
    assert Knockout(5, 2).first_tables() == [[1], [4, 5], [2], [3]]


@pytest.mark.parametrize("size", range(2, 7))
def test_every_seed_has_one_seat(size):
    for entries in range(2, 70):
        tables = Knockout(entries, size).first_tables()
        assert sorted(seed for table in tables for seed in table) == list(range(1, entries + 1))
        assert max(map(len, tables)) - min(map(len, tables)) <= 1


def test_winners_feed_the_next_sitting_until_the_final():
    shape = Knockout(8, 2)
    assert shape.next_slot(1, 4) == Slot(2, 2, 2)
    assert shape.next_slot(3, 1) is None
    assert [shape.sitting_name(n) for n in (1, 2, 3)] == ["Quarter-finals", "Semi-finals", "Final"]


def test_one_entry_is_no_knockout():
    with pytest.raises(GarbageError, match="at least two entries"):
        Knockout(1, 2)
