from dataclasses import replace

import pytest

from games import PRESETS, Rules, replay
from games.bots.base import Fault
from games.bots.faults import TEXT
from games.series.chunks import play_chunk, unpack
from games.series.plan import FAULT_LIMIT, Plan
from tests.support.series import COUNTER, GREEDY, RANDOM, Scripted, faulting


def test_rotations_of_a_deal_never_share_an_instance():
    bots = [Scripted() for _ in range(3)]
    play_chunk(Plan(Rules(), 3, "seed", cap=3), 0, bots)
    for bot in bots:
        assert sorted(tuple({view.seat for view in each.views}) for each in bot.instances) == [
            (0,),
            (1,),
            (2,),
        ]


def test_each_instance_has_a_seed_of_its_own():
    bots, plan = [Scripted(), Scripted()], Plan(PRESETS["trash"], 2, "seed")
    for number in range(2):
        play_chunk(plan, number, bots)
    assert len({each.seed for bot in bots for each in bot.instances} - {plan.seed, plan.game_seed(0)}) == 8


def test_a_bot_that_remembers_never_meets_a_deal_twice():
    bots, plan = [Scripted(remembers=True), GREEDY], Plan(Rules(), 2, "seed", cap=20)
    with pytest.raises(ValueError, match="fresh deals"):
        play_chunk(plan, 0, bots)
    chunk, _ = play_chunk(replace(plan, fresh_deals=True), 0, bots)
    assert len({game.choices for game in unpack(chunk.packed, 2)}) == 20


@pytest.mark.parametrize("preset", ["classic", "team", "speed"])
def test_every_stored_game_replays_to_its_places(preset):
    plan = Plan(PRESETS[preset], 3, "seed", cap=12)
    chunk, _ = play_chunk(plan, 0, [COUNTER, RANDOM, faulting(3)])
    for number, game in zip(range(12), unpack(chunk.packed, 3), strict=True):
        places = replay(plan.rules, plan.players, plan.game_seed(number), game.choices).sheet.places()
        assert places == [game.places[bot] for bot in plan.seating(number)]


def test_with_teams_a_bot_fills_both_seats_of_a_pair():
    bots = [Scripted(), Scripted()]
    play_chunk(Plan(PRESETS["team"], 2, "seed", cap=2), 0, bots)
    for bot in bots:
        assert sorted(sorted({view.seat for view in each.views}) for each in bot.instances) == [
            [0, 2],
            [1, 3],
        ]


def test_a_chunk_is_the_same_whenever_it_is_played_and_is_small():
    plan = Plan(Rules(), 2, "seed")
    first, other, again = (play_chunk(plan, number, [RANDOM, COUNTER])[0] for number in (1, 0, 1))
    assert first == again != other
    assert len(first.packed) / plan.chunk_size < 200


def test_one_bots_faults_cost_the_others_nothing():
    plan = Plan(Rules(), 3, "seed", cap=12)
    broken, plain = Scripted(lambda view: Fault(TEXT(text="Oops."))), Scripted(lambda view: view.moves[0])
    with_faults, without = (play_chunk(plan, 0, [bot, COUNTER, GREEDY])[0] for bot in (broken, plain))
    assert (with_faults.packed, with_faults.moves[1:]) == (without.packed, without.moves[1:])
    assert with_faults.faults == [FAULT_LIMIT, 0, 0]


def test_one_fault_for_a_whole_batch_counts_once():
    fault = Fault(TEXT(text="A trap."))
    assert play_chunk(Plan(Rules(), 2, "seed", cap=10), 0, [Scripted(lambda view: fault), GREEDY])[
        0
    ].faults == [1, 0]


def test_a_failure_of_ours_is_raised_and_every_instance_is_closed():
    bots = [Scripted(), Scripted(lambda view: 1 / 0)]
    with pytest.raises(ZeroDivisionError):
        play_chunk(Plan(Rules(), 2, "seed"), 0, bots)
    assert [each.closed for bot in bots for each in bot.instances] == [True, True]
