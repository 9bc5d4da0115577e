from collections import Counter

import pytest

from games.bots.house import HouseBot, house_bot
from games.errors import GarbageError
from tests.support.stacked import Deal, stacked


def pile_view():
    return stacked(Deal(["Q Q Q", "Q Q Q"], "2 K"), starter_discard=True).view


def wild_view():
    """Seat 1 holds a wild, with positions 1, 2 and 3 open and no ace, two or three in sight."""
    return stacked(Deal(["Q Q Q J", "Q Q Q Q"], "4")).view


@pytest.mark.parametrize("name", ["greedy", "counter"])
def test_greedy_and_counter_take_a_discard_that_fits(name):
    assert house_bot(name)(pile_view()) == "discard"


@pytest.mark.parametrize("name", ["greedy", "counter"])
def test_among_equals_a_wild_goes_in_the_highest_open_position(name):
    assert house_bot(name)(wild_view()) == 3


def test_counter_covers_the_rank_with_the_fewest_unseen_copies():
    # One ace is in seat 2's layout, and a second lies on the discard pile. One two is showing.
    view = stacked(Deal(["Q Q Q Q", "2 A Q Q"], "K A J"), moves=["stock"]).view
    assert view.unseen()[1:5] == [2, 3, 4, 4]
    assert house_bot("counter")(view) == 1
    assert house_bot("greedy")(view) == 4


@pytest.mark.parametrize("make_view", [pile_view, wild_view])
def test_random_picks_every_move_about_equally_often(make_view):
    view, bot = make_view(), house_bot("random", "seed")
    picks = Counter(bot(view) for _ in range(3000))
    assert picks == pytest.approx(dict.fromkeys(view.moves, 3000 / len(view.moves)), abs=120)


def test_random_follows_its_seed():
    views = [wild_view()] * 30
    first, again, other = (list(map(house_bot("random", seed), views)) for seed in "aab")
    assert first == again != other


def test_an_unknown_house_bot_is_refused_with_the_known_ones():
    for make in house_bot, HouseBot:
        with pytest.raises(GarbageError, match=r"no house bot called 'shark'.*random, greedy, counter"):
            make("shark")
