"""Wishes and team games, in every way of seating."""

from collections import Counter
from math import comb
from random import Random

import pytest

from games.errors import GarbageError
from league.planning.seating import (
    Room,
    Seating,
    Wish,
    check_wishes,
    opening_plan,
    plan_ahead,
    repeats,
    round_robin,
    seat_by_standing,
    seat_next,
    unmet,
)
from tests.support.seating import everyone, meetings, season, total_repeats

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


def wishes(text):
    return [Wish(kind, int(one), int(other)) for kind, one, other in map(str.split, text.split(","))]


def partnerships(plan):
    tables = [table for seating in plan for table in seating.tables]
    return Counter(
        frozenset(table[seat :: len(table) // 2]) for table in tables for seat in range(len(table) // 2)
    )


def new_repeats(plan, room):
    return sum(repeats(seating, plan[:done], room) for done, seating in enumerate(plan))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("apart 0 1, together 1 0", "Bo and Ann cannot be kept apart, and also sit together."),
        ("apart 0 2, together 0 1, partners 1 2", "Ann and Cy cannot be kept apart"),
        (
            "together 0 1, together 1 2, together 2 3, together 3 4",
            "Di and Ed cannot all sit together: a table seats 4.",
        ),
        ("table 0 1, table 0 2", "Ann cannot sit at both table 1 and table 2."),
        ("table 0 1, table 1 2, together 0 1", "Ann and Bo cannot sit together, and also at tables 1 and 2."),
        ("table 0 4", "Ann cannot sit at table 4: the room's last table is table 3."),
        ("table 0 0", "numbered from 1"),
        ("table 0 1, table 1 1, apart 0 1", "Ann and Bo cannot be kept apart, and also sit at table 1."),
        ("table 0 1, table 1 1, table 2 1, table 3 1, together 3 4", "cannot all sit at table 1"),
        ("partners 0 1, partners 2 0", "Ann cannot partner both Bo and Cy."),
        ("apart 0 0", "names Ann twice"),
    ],
)
def test_impossible_wishes_are_named_but_never_stop_a_seating(text, message):
    room = Room(4, pairs=True, max_tables=3, wishes=wishes(text))
    with pytest.raises(GarbageError, match=message):
        check_wishes(room, NAMES.__getitem__)
    seating = seat_next(range(12), room, [], "seed")
    assert (everyone(seating), len(unmet(seating, room))) == (list(range(12)), 1)


def test_unmet_names_what_is_broken_and_ignores_the_absent():
    broken = wishes("apart 1 2, together 1 5, together 1 9, partners 1 2, table 5 1")
    kept = wishes("apart 1 5, apart 9 10, together 1 2, partners 1 3, table 5 2, table 9 1, together 1 99")
    seating = Seating([[1, 2, 3, 4], [5, 6, 7, 8]], [9, 10])
    assert unmet(seating, Room(4, pairs=True, wishes=kept + broken)) == broken
    assert unmet(seating, Room(4, wishes=wishes("partners 1 2"))) == []


@pytest.mark.parametrize(
    ("players", "text", "sizes"),
    [
        (6, "together 0 1, together 1 2, together 2 3", [2, 4]),
        (4, "apart 0 1", [2, 2]),
        (12, ",".join(f"together {one} {one + 1}" for one in range(11) if one % 3 < 2), [3, 3, 3, 3]),
        (7, "together 0 1, together 1 2, together 2 3, table 0 2", [3, 4]),
    ],
)
def test_wishes_come_before_table_sizes(players, text, sizes):
    room = Room(4, wishes=wishes(text))
    seating = seat_next(range(players), room, [], "seed")
    assert (unmet(seating, room), sorted(map(len, seating.tables))) == ([], sizes)


def test_every_way_of_seating_meets_wishes_and_still_avoids_repeats():
    room = Room(4, wishes=wishes("apart 0 1, apart 1 2, together 3 4, together 5 6, table 7 2, table 3 1"))
    check_wishes(room)
    by_standing = []
    for _ in range(3):
        by_standing.append(seat_by_standing(range(30), room, by_standing, "seed"))
    plans = [season(30, room, 4), by_standing, plan_ahead(range(30), room, 4, "seed")]
    for plan in [*plans, opening_plan(range(30), room, "seed")]:
        assert len(plan) >= 3
        assert not any(unmet(seating, room) for seating in plan)
        assert new_repeats(plan, room) == 0


def test_wishes_that_cost_nothing_keep_a_perfect_design():
    room = Room(4, wishes=wishes("apart 0 1, table 2 3"))
    plan = plan_ahead(range(24), room, 7, "seed")
    assert (total_repeats(plan), any(unmet(seating, room) for seating in plan)) == (0, False)


@pytest.mark.parametrize("size", [2, 4])
def test_in_a_round_robin_all_meet_but_those_kept_apart(size):
    room = Room(size, wishes=wishes("apart 0 1, table 2 2"))
    plan = round_robin(range(10), room, "seed")
    assert len(meetings(plan)) == comb(10, 2) - 1
    assert not any(unmet(seating, room) for seating in plan)


def test_wishes_read_off_a_real_seating_are_all_met():
    random = Random(1)
    for trial in range(150):
        players, bare = range(random.randint(4, 30)), Room(random.randint(4, 6), pairs=trial % 3 == 0)
        real = seat_next(players, bare, [], str(trial))
        seated = [player for table in real.tables for player in table]
        asked = [
            Wish(random.choice(["apart", "together", "partners"]), *random.sample(seated, 2))
            for _ in range(20)
        ]
        asked += [Wish("table", table[0], number) for number, table in enumerate(real.tables[:2], 1)]
        broken = unmet(real, Room(bare.largest, bare.pairs, wishes=asked))
        room = Room(bare.largest, bare.pairs, wishes=[wish for wish in asked if wish not in broken])
        check_wishes(room)
        assert unmet(seat_next(players, room, [], "seed"), room) == []


def test_any_wishes_at_all_leave_a_sound_seating(monkeypatch):
    monkeypatch.setattr("league.planning.seating.next_sitting._TRIES", 200)
    random = Random(2)
    for trial in range(300):
        players, pairs = range(random.randint(4, 20)), trial % 3 == 0
        kinds = random.choices(["apart", "together", "partners", "table"], k=random.randint(1, 20))
        asked = [
            Wish(kind, random.randrange(20), random.randrange(5 if kind == "table" else 20)) for kind in kinds
        ]
        room = Room(random.randint(4 if pairs else 2, 6), pairs, random.choice([None, 1, 2, 3]), asked)
        first = seat_next(players, room, [], "seed")
        seating = seat_next(players, room, [first], "seed", [first, first])
        assert everyone(first) == everyone(seating) == list(players)
        assert len(seating.tables) <= (room.max_tables or 10)
        assert {*map(len, seating.tables)} <= {*range(2 + 2 * pairs, room.largest + 1, 1 + pairs)}


@pytest.mark.parametrize(
    ("players", "largest", "sizes"), [(11, 6, [6, 4]), (7, 4, [4]), (10, 5, [4, 4]), (14, 6, [6, 4, 4])]
)
def test_pairs_sit_at_tables_of_four_or_six_and_the_rest_sit_out(players, largest, sizes):
    seating = seat_next(range(players), Room(largest, pairs=True), [], "seed")
    assert (list(map(len, seating.tables)), everyone(seating)) == (sizes, list(range(players)))


@pytest.mark.parametrize(("players", "largest", "sittings"), [(4, 4, 3), (8, 4, 4), (11, 6, 4)])
def test_drawn_pairs_have_a_new_partner_each_time(players, largest, sittings):
    room = Room(largest, pairs=True)
    for plan in season(players, room, sittings), plan_ahead(range(players), room, sittings, "seed"):
        assert set(partnerships(plan).values()) == {1}


def test_fixed_pairs_sit_opposite_or_sit_out_together():
    room = Room(4, pairs=True, wishes=[Wish("partners", one, one + 1) for one in range(0, 10, 2)])
    for plan in (
        season(10, room, 5),
        plan_ahead(range(10), room, 5, "seed"),
        round_robin(range(10), room, "seed"),
    ):
        assert partnerships(plan) == {frozenset((one, one + 1)): 4 for one in range(0, 10, 2)}
        assert new_repeats(plan, room) == 0
