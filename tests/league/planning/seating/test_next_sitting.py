"""Seating one sitting at a time: from history, along a plan, and by standing."""

import subprocess
import sys
from random import Random
from statistics import mean

import pytest

from league.planning.seating import (
    Room,
    Seating,
    opening_plan,
    repeats,
    seat_by_standing,
    seat_next,
)
from tests.support.seating import (
    at_short_tables,
    everyone,
    season,
    spread,
    swiss,
    total_repeats,
)
from tests.support.servers import ROOT


@pytest.mark.parametrize(("players", "sittings"), [(24, 4), (40, 6), (1000, 8)])
def test_opponents_are_new_while_they_can_be(players, sittings):
    assert total_repeats(season(players, Room(4), sittings)) == 0


def test_a_third_meeting_costs_more_than_two_second_ones():
    history = [Seating([table]) for table in ([1, 2], [1, 2], [1, 3], [2, 4], [1, 4], [1, 4])]
    assert sorted(map(sorted, seat_next([1, 2, 3, 4], Room(2), history, "seed").tables)) == [[1, 3], [2, 4]]


def test_history_may_hold_any_tables_and_people_who_are_not_here():
    history = [Seating([[1, 2, 90, 91, 92, 93], [3, 4]], [94]), Seating([[1, 3, 95], [2, 4, 96, 97, 98]])]
    assert sorted(map(sorted, seat_next([1, 2, 3, 4], Room(2), history, "seed").tables)) == [[1, 4], [2, 3]]


def test_repeats_counts_each_pair_who_have_met_once():
    history = [Seating([[1, 2, 3], [4, 5]]), Seating([[2, 1], [7, 8]])]
    assert repeats(Seating([[1, 2, 4], [3, 5]], [7, 8]), history) == 1


@pytest.mark.parametrize(
    ("players", "room"), [(5, Room(2)), (14, Room(4, max_tables=2)), (11, Room(4, True))]
)
def test_sit_outs_are_shared_round(players, room):
    history = season(players, room, 5)
    for done in range(1, 6):
        assert spread(range(players), [one for at in history[:done] for one in at.sitting_out]) <= 1


def test_short_tables_and_first_seats_are_shared_round():
    history = season(45, Room(4), 6)
    assert spread(range(45), at_short_tables(history)) <= 1
    assert spread(range(45), [table[0] for seating in history for table in seating.tables]) <= 2


def test_a_seed_always_gives_the_same_seating_whatever_the_order_of_the_field():
    history = season(17, Room(4), 3)
    seating = seat_next(range(17), Room(4), history, "seed")
    assert seating == seat_next(range(16, -1, -1), Room(4), history, "seed")
    assert seating != seat_next(range(17), Room(4), history, "another")


def test_a_plan_is_kept_while_the_field_is_the_same_and_then_history_takes_over():
    plan = opening_plan(range(28), Room(4), "seed")
    history = season(28, Room(4), 10, plan)
    assert (history[:9], everyone(history[9])) == (plan, list(range(28)))


def test_a_plan_is_not_kept_for_a_room_that_has_changed():
    plan = opening_plan(range(16), Room(4), "seed")
    assert list(map(len, seat_next(range(16), Room(2), plan[:1], "seed", plan).tables)) == [2] * 8


def test_a_newcomer_takes_the_seat_of_someone_absent():
    plan, history = opening_plan(range(28), Room(4), "seed"), []
    for number in range(9):
        history.append(seat_next(range(1, 29), Room(4), history, str(number), plan))
    assert total_repeats(history) == 0


def test_with_absences_a_plan_is_never_worse_than_history_alone():
    random, plan, history = Random(1), opening_plan(range(28), Room(4), "seed"), []
    for number in range(8):
        here = random.sample(range(29), random.randint(24, 29))
        seating = seat_next(here, Room(4), history, str(number), plan)
        assert everyone(seating) == sorted(here)
        assert repeats(seating, history) <= repeats(seat_next(here, Room(4), history, str(number)), history)
        history.append(seating)


def test_swiss_opens_in_rank_order():
    seating = seat_by_standing([9, 8, 7, 6, 5, 4, 3], Room(4), [], "seed")
    assert list(map(sorted, seating.tables)) == [[6, 7, 8, 9], [3, 4, 5]]


@pytest.mark.parametrize("size", [2, 4])
def test_swiss_has_no_rematch_and_keeps_players_near_their_rank(size):
    history, moves = swiss(64, size, 6, "seed")
    assert total_repeats(history) == 0
    assert mean(moves) < 0.5


def test_a_swiss_sit_out_goes_to_the_lowest_who_has_had_the_fewest():
    history = []
    for _ in range(6):
        history.append(seat_by_standing(range(5), Room(2), history, "seed"))
    assert [seating.sitting_out for seating in history] == [[4], [3], [2], [1], [0], [4]]


def test_seating_from_history_does_not_import_numpy():
    code = (
        "import sys; from league.planning.seating import *; seat_next(range(9), Room(4), [], '');"
        "sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
