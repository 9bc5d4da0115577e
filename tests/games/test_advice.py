import pytest

from games import PRESETS, Rules, house_bot, simulate
from games.advice import estimate, why_no_skill


def test_four_players_without_jacks_need_a_second_deck():
    one_deck, two_decks = (estimate(Rules(removed="J", rounds=1, two_decks_from=n), 4) for n in (5, 4))
    assert one_deck.blocked == pytest.approx(0.25, abs=0.04)
    assert (one_deck.needs_another_deck, two_decks.needs_another_deck) == (True, False)


def test_a_tournament_takes_its_280_turns_and_ten_deals():
    assert estimate(PRESETS["tournament"], 4).minutes == pytest.approx((280 * 8 + 10 * 60) / 60, abs=2)


def test_the_presets_that_leave_no_room_for_skill():
    assert {name for name, rules in PRESETS.items() if why_no_skill(rules)} == {
        "trash",
        "jokers",
        "easy",
        "kids",
    }


def test_a_shared_win_is_split_and_partners_report_the_same_result():
    bots = [house_bot("greedy")] * 4
    assert sum(simulate(PRESETS["tournament"], bots, 30, "s").win_share) == pytest.approx(1)
    one, two, three, four = simulate(PRESETS["team"], bots, 10, "s").win_share
    assert (one, two, one + two) == (three, four, pytest.approx(1))
