from collections import Counter
from dataclasses import replace
from hashlib import sha256

import pytest

from games import PRESETS, GarbageError, Rules
from games.series.plan import MAX_GAMES, Plan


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
