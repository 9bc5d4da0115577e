from collections import Counter
from dataclasses import replace
from hashlib import sha256

import pytest

from games import PRESETS, GarbageError, Rules, replay
from games.bots.base import Fault
from games.series.chunks import play_chunk, unpack
from games.series.plan import FAULT_LIMIT, MAX_GAMES, Plan
from tests.games.series.helpers import COUNTER, GREEDY, RANDOM, Scripted, faulting


@pytest.mark.parametrize("bots", range(2, 7))
def test_each_deal_is_played_once_from_every_rotation_of_one_order(bots):
    plan = Plan(Rules(), bots, "seed", cap=500)
    games = [game for chunk in range(plan.chunks) for game in plan.games_in(chunk)]
    assert games == list(range(500 - 500 % bots))
    assert all(len(plan.games_in(chunk)) % bots == 0 for chunk in range(plan.chunks))
    assert len(set(map(plan.game_seed, games))) == len(games) // bots
    for first in games[::bots]:
        deal, order = range(first, first + bots), plan.seating(first)
        assert sorted(order) == list(range(bots))
        assert list(map(plan.seating, deal)) == [order[turn:] + order[:turn] for turn in range(bots)]
        assert len(set(map(plan.game_seed, deal))) == 1


def test_neighbours_are_drawn_afresh_for_each_deal():
    seatings = map(Plan(Rules(), 4, "seed").seating, range(0, 3600, 4))
    after_first = Counter(seats[(seats.index(0) + 1) % 4] for seats in seatings)
    assert all(250 < after_first[bot] < 350 for bot in (1, 2, 3))


def test_seeds_are_derived_as_the_docs_say():
    plan = Plan(Rules(), 3, "abc")
    assert plan.game_seed(7) == sha256(b"abc/cards/2").hexdigest()
    assert replace(plan, fresh_deals=True).game_seed(7) == sha256(b"abc/game/7").hexdigest()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bots": 1}, "2 to 6"),
        ({"bots": 7}, "2 to 6"),
        ({"rules": PRESETS["team"], "bots": 4}, "2 or 3"),
        ({"cap": 0}, "from 1 to"),
        ({"cap": MAX_GAMES + 1}, "from 1 to"),
        ({"advancing": 2}, "can advance"),
    ],
)
def test_an_impossible_plan_is_refused(options, cause):
    with pytest.raises(GarbageError, match=cause):
        replace(Plan(Rules(), 2, "seed"), **options)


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
    broken, plain = Scripted(lambda view: Fault("Oops.")), Scripted(lambda view: view.moves[0])
    with_faults, without = (play_chunk(plan, 0, [bot, COUNTER, GREEDY])[0] for bot in (broken, plain))
    assert (with_faults.packed, with_faults.moves[1:]) == (without.packed, without.moves[1:])
    assert with_faults.faults == [FAULT_LIMIT, 0, 0]


def test_one_fault_for_a_whole_batch_counts_once():
    fault = Fault("A trap.")
    assert play_chunk(Plan(Rules(), 2, "seed", cap=10), 0, [Scripted(lambda view: fault), GREEDY])[
        0
    ].faults == [1, 0]


def test_a_failure_of_ours_is_raised_and_every_instance_is_closed():
    bots = [Scripted(), Scripted(lambda view: 1 / 0)]
    with pytest.raises(ZeroDivisionError):
        play_chunk(Plan(Rules(), 2, "seed"), 0, bots)
    assert [each.closed for bot in bots for each in bot.instances] == [True, True]
