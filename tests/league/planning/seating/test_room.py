"""Table sizes, and the fields and rooms that are refused, in every way of seating."""

import pytest

from games.errors import GarbageError
from league.planning.seating import (
    Room,
    opening_plan,
    plan_ahead,
    round_robin,
    seat_by_standing,
    seat_next,
)
from tests.support.seating import everyone

EVERY_WAY = [
    lambda players, room: [seat_next(players, room, [], "seed")],
    lambda players, room: [seat_by_standing(players, room, [], "seed")],
    lambda players, room: plan_ahead(players, room, 1, "seed"),
    lambda players, room: opening_plan(players, room, "seed"),
    lambda players, room: round_robin(players, room, "seed"),
]


@pytest.mark.parametrize("size", range(2, 7))
@pytest.mark.slow
def test_every_field_seats_each_person_once_at_the_fewest_and_evenest_tables(size):
    for count in range(2, 201):
        players = [7 * number - 20 for number in range(count)]
        for way in EVERY_WAY[:3]:
            [seating] = way(players, Room(size))
            sizes = list(map(len, seating.tables))
            assert everyone(seating) == players
            assert len(seating.sitting_out) == (size == 2 and count % 2)
            assert len(sizes) == min(-(-count // size), count // 2)
            assert max(2, max(sizes) - 1) <= min(sizes) <= max(sizes) <= size


@pytest.mark.parametrize("way", EVERY_WAY)
@pytest.mark.parametrize(
    ("players", "room", "message"),
    [
        ([], Room(4), "A table needs at least two players, and 0 are here."),
        ([5], Room(4), "A table needs at least two players, and 1 is here."),
        ([1, 2, 3], Room(4, pairs=True), "at least four players, to make two pairs"),
        ([1, 2, 2], Room(4), "listed twice"),
        (range(8), Room(7), "2 to 6 players, not 7"),
        (range(8), Room(3, pairs=True), "four or six players, not 3"),
        (range(8), Room(4, max_tables=0), "at least one table"),
        (range(10**12), Room(4), "at most 10,000 players"),
    ],
)
def test_what_cannot_be_seated_is_refused(way, players, room, message):
    with pytest.raises(GarbageError, match=message):
        way(players, room)
