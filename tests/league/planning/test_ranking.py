from fractions import Fraction

from league.planning.ranking import Average, NightResult, Policy, rank


def night(score, *, games=1, wins=0, other=0, sit_outs=0):
    return NightResult(score, other, games, score, wins, other, sit_outs=sit_outs)


def ranked(results, tables=(), nights_left=(), provisional=None, **policy):
    def meetings(entries):
        return [{entry: place for entry, place in table.items() if entry in entries} for table in tables]

    by_night = {
        entry: {n: each for n, each in enumerate(nights) if each} for entry, nights in results.items()
    }
    return {row.entry: row for row in rank(by_night, Policy(**policy), meetings, nights_left, provisional)}


def test_only_the_best_nights_count():
    rows = ranked({"a": [night(10), night(30), night(20)], "b": [night(49)]}, best_nights=2)
    assert (rows["a"].score, sorted(rows["a"].counted), rows["b"].rank) == (50, [1, 2], 2)


def test_a_sit_out_costs_nothing_and_an_absence_does():
    two_games = night(61, games=2)
    rows = ranked({"sat out": [two_games, night(0, games=0, sit_outs=1)], "absent": [two_games, None]})
    assert (rows["sat out"].score, rows["absent"].score) == (Fraction(183, 2), 61)


def test_somebody_who_has_only_sat_out_gets_the_sittings_average_while_they_may_yet_play():
    results = {"c": [night(0, games=0, sit_outs=1)]}
    assert ranked(results, provisional={"c": {0: [Average(20)]}})["c"].score == 20
    assert ranked(results)["c"].score == 0


def test_a_sit_out_is_worth_an_average_game_in_the_tie_breaks_too():
    sat_out = [night(10, wins=1, other=120), night(0, games=0, sit_outs=1)]
    played = [night(10, wins=1, other=120), night(10, wins=1, other=120)]
    rows = ranked({"a": sat_out, "b": played}, tie_breaks=["wins", "other_points"])
    assert [row.rank for row in rows.values()] == [1, 1]


def test_head_to_head_is_skipped_unless_all_those_level_have_met():
    results = {"a": [night(10)], "b": [night(10)], "c": [night(10)]}
    rows = ranked(results, [{"a": 1, "b": 2}], tie_breaks=["head_to_head"])
    assert [(row.rank, row.separated_by) for row in rows.values()] == [(1, [])] * 3


def test_the_minimum_attendance_bites_once_it_is_out_of_reach():
    results = {"star": [night(99), None], "regular": [night(1), night(1)]}
    assert ranked(results, min_nights=2, nights_left=[2])["star"].rank == 1
    assert ranked(results, min_nights=2)["star"].rank == 2


def test_tie_breaks_apply_in_order_and_say_what_separated_the_rows():
    results = {
        "a": [night(10, wins=1)],
        "b": [night(10, other=5)],
        "c": [night(10)],
        "d": [night(10)],
        "e": [night(9)],
    }
    rows = ranked(results, tie_breaks=["wins", "other_points"])
    assert [(row.rank, row.separated_by) for row in rows.values()] == [
        (1, ["wins"]),
        (2, ["wins", "other_points"]),
        (3, []),
        (3, []),
        (5, []),
    ]
    assert ranked(results, tie_breaks=["other_points", "wins"])["b"].rank == 1


def test_head_to_head_counts_only_meetings_among_those_level():
    results = {"a": [night(10)], "b": [night(10)], "c": [night(5)], "d": [night(5)]}
    rows = ranked(
        results, [{"b": 1, "a": 2}, {"a": 1, "c": 2}, {"a": 1, "d": 2}], tie_breaks=["head_to_head"]
    )
    assert [(entry, row.rank) for entry, row in rows.items()] == [("b", 1), ("a", 2), ("c", 3), ("d", 3)]
