import pytest

from games.errors import GarbageError
from games.rules import PRESETS
from games.series.judging import play_series
from games.series.plan import Plan
from tests.support.series import COUNTER, GREEDY, RANDOM


def test_fillers_stay_put_while_each_contender_plays_the_deal_from_each_other_seat():
    plan = Plan(PRESETS["trash"], 5, "seed", fillers=2)
    for deal in range(10):
        games = range(3 * deal, 3 * deal + 3)
        assert len({plan.game_seed(game) for game in games}) == 1
        by_seat = sorted(sorted(seat) for seat in zip(*map(plan.seating, games), strict=True))
        assert by_seat == [[0, 1, 2]] * 3 + [[3, 3, 3], [4, 4, 4]]
    assert plan.game_seed(2) != plan.game_seed(3)


def test_the_verdict_is_between_the_contenders_alone():
    plan = Plan(PRESETS["trash"], 4, "seed", fillers=2)
    *_, (tally, _) = play_series(plan, [RANDOM, GREEDY, COUNTER, COUNTER])
    assert (tally.order, tally.verdict) == ([1, 0], "clear")
    assert sum(tally.shares) == pytest.approx(2)


def test_a_table_needs_two_contenders():
    with pytest.raises(GarbageError, match="At most 2 of 4 bots can be fillers, not 3"):
        Plan(PRESETS["trash"], 4, "seed", fillers=3)
