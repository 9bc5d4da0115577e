"""Plans made ahead, round robins, and the command that prints a plan."""

import json
import os
import subprocess
import sys
from math import comb

import pytest

from games.errors import GarbageError
from league.planning.seating import Room, Seating, opening_plan, plan_ahead, round_robin
from tests.support.seating import (
    QUOTED,
    at_short_tables,
    everyone,
    meetings,
    spread,
    total_repeats,
)
from tests.support.servers import ROOT

OTHERS = [(9, 3, 4), (12, 3, 4), (18, 3, 8), (21, 3, 10), (27, 3, 13), (36, 4, 8), (30, 5, 5), (49, 6, 4)]
UNEVEN_OR_LARGE = [(14, 3, 7), (27, 4, 9), (30, 2, 29), (31, 2, 31), (81, 3, 40), (324, 4, 60), (1001, 5, 6)]


def check(plan, players):
    assert all(everyone(seating) == list(range(players)) for seating in plan)
    assert all(max(map(len, seating.tables)) - min(map(len, seating.tables)) <= 1 for seating in plan)
    assert spread(range(players), [table[0] for seating in plan for table in seating.tables]) <= 1


@pytest.mark.parametrize(("players", "size", "sittings"), [*QUOTED, *OTHERS, *UNEVEN_OR_LARGE])
def test_plans_reach_the_fewest_repeats_possible(players, size, sittings):
    plan = plan_ahead(range(players), Room(size), sittings, "seed")
    check(plan, players)
    assert len(plan) == sittings
    assert total_repeats(plan) == (9 if (players, size) == (12, 4) else 0)
    assert max(meetings(plan).values()) <= 2


@pytest.mark.parametrize(("players", "size", "sittings"), [(16, 4, 8), (16, 4, 10), (6, 2, 12), (5, 6, 3)])
def test_repeats_that_cannot_be_avoided_are_spread_evenly(players, size, sittings):
    plan = plan_ahead(range(players), Room(size), sittings, "seed")
    check(plan, players)
    assert len(meetings(plan)) == comb(players, 2)
    assert spread(meetings(plan), meetings(plan).elements()) <= 1


@pytest.mark.parametrize(("players", "size", "sittings"), [(23, 4, 5), (49, 6, 4), (70, 4, 9)])
def test_a_plan_shares_short_tables_round(players, size, sittings):
    assert (
        spread(range(players), at_short_tables(plan_ahead(range(players), Room(size), sittings, "seed"))) <= 1
    )


def test_a_plan_for_a_small_room_shares_sit_outs_round():
    plan = plan_ahead(range(22), Room(4, max_tables=4), 6, "seed")
    check(plan, 22)
    assert ({len(seating.tables) for seating in plan}, total_repeats(plan)) == ({4}, 0)
    assert spread(range(22), [player for seating in plan for player in seating.sitting_out]) <= 1


def test_a_seed_always_gives_the_same_plan():
    plans = [plan_ahead(range(23), Room(4), 5, seed) for seed in ("one", "one", "two")]
    assert plans[0] == plans[1] != plans[2]


@pytest.mark.parametrize(("players", "sittings"), [(8, 0), (8, 10**9), (10_000, 11)])
def test_absurd_plans_are_refused(players, sittings):
    with pytest.raises(GarbageError, match=r"has 1 to \d+ sittings"):
        plan_ahead(range(players), Room(4), sittings, "seed")


@pytest.mark.parametrize(
    ("players", "size", "least"), [(2, 4, 1), (12, 4, 1), (15, 3, 7), (23, 4, 7), (9, 2, 9), (72, 4, 15)]
)
def test_an_opening_plan_is_long_and_repeat_free(players, size, least):
    plan = opening_plan(range(players), Room(size), "seed")
    check(plan, players)
    assert (len(plan) >= least, total_repeats(plan)) == (True, 0)


def test_a_large_field_needs_no_opening_plan():
    assert opening_plan(range(500), Room(4), "seed") == []


@pytest.mark.parametrize("players", [*range(2, 20), 63, 256])
def test_a_round_robin_at_tables_of_two_has_each_pair_once(players):
    plan = round_robin(range(players), Room(2), "seed")
    check(plan, players)
    assert len(plan) == players - 1 + players % 2
    assert meetings(plan).total() == len(meetings(plan)) == comb(players, 2)


@pytest.mark.parametrize(("players", "tables"), [(10, 4), (11, 4), (9, 2), (6, 1)])
def test_a_small_room_takes_the_same_games_a_few_at_a_time(players, tables):
    plan = round_robin(range(players), Room(2, max_tables=tables), "seed")
    check(plan, players)
    assert len(plan) == -(-comb(players, 2) // tables)
    assert meetings(plan).total() == len(meetings(plan)) == comb(players, 2)


@pytest.mark.parametrize(
    ("players", "room", "most"),
    [
        (5, Room(6), 1),
        (10, Room(4), 4),
        (15, Room(3), 7),
        (62, Room(4), 22),
        (64, Room(4), 21),
        (7, Room(3, max_tables=1), 10),
    ],
)
def test_everyone_meets_in_a_round_robin_at_larger_tables(players, room, most):
    plan = round_robin(range(players), room, "seed")
    check(plan, players)
    assert (len(meetings(plan)), len(plan) <= most) == (comb(players, 2), True)


@pytest.mark.parametrize(
    ("players", "room", "message"),
    [
        (257, Room(2), "at most 256"),
        (101, Room(4), "at most 100"),
        (40, Room(2, max_tables=1), "780 sittings"),
    ],
)
def test_a_round_robin_that_is_too_long_is_refused(players, room, message):
    with pytest.raises(GarbageError, match=message):
        round_robin(range(players), room, "seed")


def seat(line):
    command = [sys.executable, ROOT / "manage.py", "seat", *line.split()]
    return subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"DATABASE_URL": "nonsense"}
    )


def test_the_command_prints_a_plan_as_json():
    sittings = json.loads(seat("--players 16 --table-size 4 --sittings 5 --seed 1 --json").stdout)["sittings"]
    plan = [Seating(tables) for tables in sittings]
    assert (len(plan), everyone(plan[0]), total_repeats(plan)) == (5, list(range(1, 17)), 0)


def test_the_command_prints_a_plan_to_read():
    text = seat("--players 3 --table-size 2 --sittings 4 --seed 1").stdout
    assert "Sitting 4\n  Table 1:" in text
    assert "Sitting out: " in text
    assert text.endswith("Repeats: 1. No pair meets more than 2 times.\n")


@pytest.mark.parametrize("players", [1, -3, 10**30])
def test_the_command_refuses_in_one_line(players):
    result = seat(f"--players {players}")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
