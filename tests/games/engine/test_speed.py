"""Rules 22 and 23: Speed. Each line of a story is one beat."""

from games.events import Beat
from games.rules import Rules
from tests.support.stacked import Deal, ranks, stacked, story
from tests.support.strategies import random_game


def test_rule_22_each_player_takes_one_step_a_beat_so_a_chain_costs_time():
    game = stacked(Deal(["2 K Q", "Q Q Q"], "A 9 8 J J"), speed=True)
    assert story(game)[:4] == [
        "1 draws A, 2 draws 9",
        "1 places A, 2 discards 9",
        "1 places 2, 2 draws 8",
        "1 discards K, 2 discards 8",
    ]


def test_rule_22_the_order_is_shuffled_anew_for_each_beat():
    game = random_game(Rules(speed=True, rounds=3), 3, "seed")
    orders = {tuple(event.order) for event in game.events if isinstance(event, Beat)}
    assert orders == {(0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)}


def test_rule_22_a_discard_goes_to_whoever_reaches_it_first():
    deal = Deal(["Q Q", "Q Q"], "A J", beats=("2 1",))
    game = stacked(deal, speed=True, starter_discard=True, moves=["discard"])
    assert story(game)[0] == "2 takes A, 1 draws J"


def test_rule_22_whether_a_card_fits_is_judged_at_each_step():
    # Seat 3's ace fitted when it was drawn, but its partner then fills the last copy.
    deal = Deal(["A Q Q Q", "Q Q Q Q"], "A K Q K A J J", beats=("1 2 3 4", "1 2 3 4", "3 1 2 4"))
    game = stacked(deal, speed=True, teams=True)
    assert story(game)[2] == "3 draws A, 1 places A on second 1, 2 draws J, 4 draws J"
    game.move(1)
    assert story(game)[3] == "1 discards Q, 2 places J on 1, 3 discards A"


def test_rule_22_a_card_in_hand_is_in_view():
    game = stacked(Deal(["Q Q", "Q Q"], "J 9"), speed=True)
    assert (game.view.seat, ranks(game.view.hands)) == (0, "J 9")


def test_rule_22_a_card_in_hand_is_outside_the_layouts_and_prevents_a_block():
    game = stacked(Deal(["Q", "Q"], "K A"), speed=True, starter_discard=True)
    assert story(game) == ["1 draws A, reshuffle, 2 draws K", "1 places A, discards Q, 2 discards K"]


def test_rule_22_a_deal_blocks_if_the_cards_in_hand_do_not_fit_either():
    game = stacked(Deal(["A", "A"], "K Q"), speed=True, starter_discard=True)
    assert (story(game), game.sheet.rows[0].cleared) == (["1 draws Q"], ())


def test_rule_23_the_last_position_clears_and_discards_in_one_step_with_no_final_turns():
    game = stacked(Deal(["2 J", "Q Q"], "A K 2"), speed=True, final_turn=True, moves=["stock"], rounds=1)
    assert story(game) == [
        "1 draws A, 2 draws K",
        "1 places A, 2 discards K",
        "1 places 2, discards J, 2 draws 2",
    ]
    assert (game.view, game.sheet.rows[0].cleared) == (None, (0,))


def test_rule_23_the_beat_is_played_out_and_its_order_ranks_those_who_cleared():
    deal = Deal(["Q", "Q", "Q", "Q"], "A A A K", beats=("1 2 3 4", "3 2 4 1"))
    game = stacked(deal, speed=True, final_turn=False)
    assert game.sheet.rows[0].cleared == (2, 1, 0)
    assert game.sheet.places() == [2, 2, 1, 4]
