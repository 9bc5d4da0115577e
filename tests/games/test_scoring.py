"""The score sheet, as a person fills it in. Seats are indexes from 0."""

from fractions import Fraction

import pytest

from games.errors import ImpossibleRoundError
from games.rules import PRESETS, Rules
from games.scoring import Row, Sheet, half_wins, shared_places

TOURNAMENT = PRESETS["tournament"]


def scored(rules, players, *rounds, **arguments):
    sheet = Sheet(rules, players, **arguments)
    for cleared in rounds:
        sheet.add_round(cleared)
    return sheet


def test_rows_hold_each_deal_as_it_was_played():
    sheet = scored(TOURNAMENT, 3, [2, 0])
    sheet.add_blocked()
    sheet.add_round([0, 1])
    assert sheet.rows == [
        Row(round=1, starter=0, layouts=(10, 10, 10), cleared=(2, 0), points=(10, 0, 10)),
        Row(round=2, starter=1, layouts=(9, 10, 9), cleared=(), points=(10, 0, 10)),
        Row(round=2, starter=1, layouts=(9, 10, 9), cleared=(0, 1), points=(19, 10, 10)),
    ]
    assert (sheet.rounds, sheet.starter, sheet.layouts) == (2, 2, [8, 9, 9])
    assert (sheet.layouts_cleared, sheet.firsts) == ([2, 1, 1], [1, 0, 1])


@pytest.mark.parametrize("preset", ["classic", "tournament", "reverse"])
def test_clearing_all_ten_layouts_scores_55_and_ends_the_game(preset):
    sheet = scored(PRESETS[preset], 2, *[[1]] * 9)
    assert not sheet.over
    sheet.add_round([1])
    assert (sheet.over, sheet.points, sheet.places()) == (True, [0, 55], [2, 1])


def test_places_are_shared():
    assert shared_places([5, 9, 5, 1]) == [2, 1, 2, 4]


def test_a_share_counts_opponents_beaten_and_half_of_those_tied():
    assert half_wins([1, 2, 2, 4]) == [6, 3, 3, 0]
    assert scored(TOURNAMENT, 4, [0, 1, 2], [0]).shares() == [1, Fraction(1, 2), Fraction(1, 2), 0]


def test_a_pairs_share_counts_pairs_and_not_seats():
    assert scored(PRESETS["team"], 6, [4]).shares() == [Fraction(1, 4), 1, Fraction(1, 4)] * 2


@pytest.mark.parametrize(
    ("preset", "cleared", "reason"),
    [
        ("classic", [], "only when somebody clears"),
        ("classic", [4], "no seat 5 at a table of 4"),
        ("classic", [0, -1], "no seat 0 at a table of 4"),
        ("classic", [1, 2, 1], "Bo's is listed twice"),
        ("classic", [2, 1, 3], "clockwise from Cy, so the order can only be Cy, Di, Bo"),
        ("trash", [0, 1], "no final turns"),
        ("team", [0, 2], "Al's is listed twice"),
        ("speed", [3, 3], "Di's is listed twice"),
    ],
)
def test_an_impossible_round_is_refused_and_changes_nothing(preset, cleared, reason):
    sheet = Sheet(PRESETS[preset], 4, names=["Al", "Bo", "Cy", "Di"])
    with pytest.raises(ImpossibleRoundError, match=reason):
        sheet.add_round(cleared)
    assert (sheet.rows, sheet.points, sheet.layouts) == ([], [0] * 4, [10] * 4)


@pytest.mark.parametrize(
    "rules", [Rules(speed=True, final_turn=False), Rules(speed=True, teams=True), Rules(teams=True)]
)
def test_speed_and_pairs_can_clear_in_any_order(rules):
    assert scored(rules, 6, [0, 2, 1]).points[:3] == [10, 10, 10]


@pytest.mark.parametrize(
    ("action", "arguments"), [("add_round", [[0]]), ("add_blocked", []), ("join", [2]), ("leave", [0])]
)
def test_nothing_can_be_added_to_a_finished_game(action, arguments):
    sheet = scored(PRESETS["trash"], 3, [0], late=[2])
    with pytest.raises(ImpossibleRoundError, match="over: it ended after round 1"):
        getattr(sheet, action)(*arguments)


def test_a_seat_that_is_not_playing_can_neither_clear_nor_leave():
    sheet = Sheet(TOURNAMENT, 4, late=[3])
    sheet.leave(1)
    for seat in 1, 3:
        with pytest.raises(ImpossibleRoundError, match=f"without seat {seat + 1}"):
            sheet.add_round([seat])
        with pytest.raises(ImpossibleRoundError, match=f"without seat {seat + 1}"):
            sheet.leave(seat)


def test_only_a_late_seat_can_join_and_only_once():
    sheet = Sheet(TOURNAMENT, 4, late=[3])
    sheet.join(3)
    sheet.leave(3)
    for seat in 0, 3:
        with pytest.raises(ImpossibleRoundError, match=f"Seat {seat + 1} is not waiting"):
            sheet.join(seat)


@pytest.mark.parametrize("seat", [3, -1])
def test_a_late_seat_must_be_at_the_table(seat):
    with pytest.raises(ImpossibleRoundError, match=f"no seat {seat + 1} at a table of 3"):
        Sheet(TOURNAMENT, 3, late=[seat])


@pytest.mark.parametrize(("preset", "players"), [("classic", 2), ("team", 4)])
def test_a_game_needs_two_sides_from_the_start(preset, players):
    with pytest.raises(ImpossibleRoundError, match="needs two sides"):
        Sheet(PRESETS[preset], players, late=[1])


def test_a_pair_joins_as_one():
    sheet = scored(PRESETS["team"], 6, [0], late=[5])
    assert sheet.layouts == [9, 10, 0] * 2
    sheet.join(2)
    assert sheet.layouts == [9, 10, 10] * 2


def test_the_start_skips_seats_that_are_not_playing():
    sheet = scored(TOURNAMENT, 4, [1], late=[0])
    sheet.leave(2)
    sheet.add_round([1])
    sheet.add_round([1])
    assert [row.starter for row in sheet.rows] == [1, 3, 1]


def test_the_start_passes_clockwise_when_the_winner_leaves():
    sheet = scored(Rules(next_starter="winner"), 3, [2])
    sheet.leave(2)
    assert sheet.starter == 0


def test_a_latecomer_who_is_next_clockwise_opens_the_round():
    sheet = scored(TOURNAMENT, 3, [0], [0], late=[2])
    sheet.join(2)
    assert sheet.starter == 2


def test_seat_1_opens_if_it_arrives_before_the_first_round():
    sheet = Sheet(TOURNAMENT, 3, late=[0])
    sheet.join(0)
    assert sheet.starter == 0


def test_a_latecomer_does_not_take_over_a_blocked_deal():
    sheet = scored(TOURNAMENT, 3, [0], [0], late=[2])
    sheet.add_blocked()
    sheet.join(2)
    assert sheet.starter == 0


def test_a_race_that_all_but_one_leave_is_placed_as_it_stands():
    sheet = scored(Rules(), 2, [0])
    sheet.leave(0)
    assert (sheet.over, sheet.places()) == (True, [1, 2])


@pytest.mark.parametrize(
    ("count", "through", "level"),
    [
        (0, [], []),
        (1, [3], []),
        (2, [3], [0, 1]),
        (3, [3, 0, 1], []),
        (4, [3, 0, 1, 2], []),
        (5, [3, 0, 1, 2], []),
    ],
)
def test_a_cut_takes_the_top_places_and_names_those_level_at_its_edge(count, through, level):
    assert scored(TOURNAMENT, 4, [3, 0, 1]).cut(count) == (through, level)


def test_nobody_plays_off_for_no_places():
    assert scored(TOURNAMENT, 2, [0], [1]).cut(0) == ([], [])


def test_a_cut_goes_by_place_before_rounds_cleared_first():
    sheet = scored(TOURNAMENT, 3, [0, 1], [0, 1], [2, 1])
    assert sheet.cut(1) == ([1], [])


def test_a_cut_counts_pairs():
    assert scored(PRESETS["team"], 6, [4]).cut(2) == ([1], [0, 2])
