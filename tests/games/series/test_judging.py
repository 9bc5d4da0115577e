from collections import Counter
from random import Random

import pytest

from games import PRESETS, Rules
from games.bots.base import Fault
from games.bots.faults import TEXT
from games.series.chunks import Chunk, PackedGame, pack
from games.series.judging import Verdict, is_clear, judge, play_series
from games.series.plan import FAULT_LIMIT, Plan
from tests.support.series import COUNTER, GREEDY, RANDOM, Scripted, faulting


def result(bots, rules=None, **options):
    *_, (tally, _) = play_series(Plan(rules or Rules(), len(bots), "seed", **options), bots)
    return tally


def chunk(places, faults=None):
    """A chunk of games with these places, each with choices of its own."""
    bots = len(places[0])
    games = [PackedGame(bytes(each), bytes([number])) for number, each in enumerate(places)]
    return Chunk(pack(games), [1] * bots, faults or [0] * bots)


def test_a_rout_stops_early_unless_told_not_to():
    early, full = (result([RANDOM, GREEDY], cap=400, early_stop=stop) for stop in (True, False))
    assert (early.games, early.verdict, early.order) == (200, Verdict.CLEAR, [1, 0])
    assert (full.games, full.verdict) == (400, Verdict.CLEAR)
    assert full.intervals[1][0] < 0.78 < full.intervals[1][1]


@pytest.mark.parametrize(("preset", "bots"), [("classic", 2), ("tournament", 4), ("team", 3), ("speed", 2)])
def test_identical_bots_tie_exactly_and_the_higher_seed_advances(preset, bots):
    tally = result([COUNTER] * bots, PRESETS[preset], cap=12)
    assert (tally.shares, tally.order) == ([0.5] * bots, list(range(bots)))
    assert (tally.verdict, tally.decided) == (Verdict.IDENTICAL, False)


def test_bots_that_split_every_deal_with_different_moves_are_only_tied():
    tally = judge(Plan(Rules(), 2, "seed", cap=4), [chunk([(2, 1), (1, 2)] * 2)])
    assert (tally.verdict, tally.order) == (Verdict.TIED, [0, 1])


def test_at_the_cap_whoever_is_ahead_advances():
    chunks = [chunk([(2, 1)] * 102 + [(1, 2)] * 98)] * 2
    plan = Plan(Rules(), 2, "seed", cap=400)
    assert judge(plan, chunks[:1]).verdict is None
    tally = judge(plan, chunks)
    assert (tally.verdict, tally.order, tally.shares) == (Verdict.TOO_CLOSE, [1, 0], [0.49, 0.51])


def test_a_share_counts_opponents_beaten_and_a_tie_as_half():
    assert judge(Plan(Rules(), 3, "seed"), [chunk([(1, 2, 2)] * 3)]).shares == [1, 0.25, 0.25]


def test_only_the_last_advancing_place_has_to_be_clear():
    games = [chunk([(1, 1, 3)] * 198)]
    assert judge(Plan(Rules(), 3, "seed", advancing=2), games).verdict == Verdict.CLEAR
    assert judge(Plan(Rules(), 3, "seed", advancing=1), games).verdict is None


@pytest.mark.parametrize(("times", "forfeited"), [(FAULT_LIMIT - 1, []), (FAULT_LIMIT, [0])])
def test_a_bot_forfeits_at_the_fault_limit(times, forfeited):
    tally = result([faulting(times), GREEDY], cap=20)
    assert (tally.faults, tally.forfeited) == ([times, 0], forfeited)


def test_faults_add_up_over_chunks_and_a_forfeit_undoes_every_win():
    winning = chunk([(1, 2)] * 200, faults=[FAULT_LIMIT // 2, 0])
    tally = judge(Plan(Rules(), 2, "seed", early_stop=False), [winning] * 2)
    assert (tally.verdict, tally.order, tally.shares) == (Verdict.FORFEIT, [1, 0], [0, 1])


def test_a_bot_that_always_faults_forfeits_however_short_the_series():
    tally = result(
        [Scripted(lambda view: Fault(TEXT(text="Oops."))), GREEDY], Rules(first_layout=3, rounds=1), cap=1
    )
    assert 0 < tally.faults[0] < FAULT_LIMIT
    assert (tally.verdict, tally.shares) == (Verdict.FORFEIT, [0, 1])


def test_the_others_play_on_after_a_forfeit_and_the_bot_is_asked_no_more():
    broken = faulting(FAULT_LIMIT)
    tally = result([broken, GREEDY, GREEDY], PRESETS["trash"], cap=594, early_stop=False)
    assert (tally.games, tally.order[-1], tally.shares[0], len(broken.instances)) == (594, 0, 0, 3)
    assert sum(tally.shares) == pytest.approx(1.5)


def test_when_all_forfeit_the_higher_seed_advances():
    tally = result([faulting(FAULT_LIMIT), faulting(FAULT_LIMIT)], cap=2)
    assert (tally.verdict, tally.order, tally.shares) == (Verdict.FORFEIT, [0, 1], [0, 0])


def test_looking_after_every_chunk_seldom_parts_equal_bots():
    random, fooled = Random(1), 0
    for _ in range(400):
        deals = Counter()
        looks = (
            deals.update(random.choices([(4, 0), (0, 4)], k=100)) or is_clear(deals, 1) for _ in range(20)
        )
        fooled += any(looks)
    assert 0 < fooled <= 20
