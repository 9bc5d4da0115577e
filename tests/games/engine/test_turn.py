"""Rules 5 to 10: a turn. A wild at the end of a stock makes the engine stop there and ask."""

import pytest

from games.errors import IllegalMoveError
from tests.support.stacked import Deal, ranks, stacked, story

PILES = ("stock", "discard")


def test_rule_05_a_card_fits_only_while_its_position_is_open():
    game = stacked(Deal(["Q Q Q", "Q Q Q"], "2 K 2 J"), moves=["stock"])
    assert story(game)[:3] == [
        "1 draws 2, places 2, discards Q",
        "2 draws K, discards K",
        "1 draws 2, discards 2",
    ]


@pytest.mark.parametrize(
    ("options", "wild"),
    [({}, "J"), ({"wild": "K"}, "K"), ({"jokers": True}, "Joker"), ({"jokers": True}, "J")],
)
def test_rule_05_a_wild_fits(options, wild):
    game = stacked(Deal(["Q Q Q", "Q Q Q"], f"{wild} {wild}"), moves=[2], **options)
    assert story(game)[0] == f"1 draws {wild}, places {wild} on 2, discards Q"


def test_rule_05_a_fixed_wild_keeps_its_position():
    game = stacked(Deal(["Q Q Q", "Q Q Q"], "J K 2"), moves=[2])
    assert story(game)[2] == "1 draws 2, discards 2"


def test_rule_05_a_movable_wild_gives_way_to_the_card_that_belongs_there():
    game = stacked(Deal(["Q Q 2", "Q Q Q"], "J K 2"), moves=[2, 3], movable_wilds=True)
    assert story(game)[2] == "1 draws 2, places 2, places J on 3, discards 2"
    assert ranks(game.view.layout(0)) == "_ 2 J"


def test_rule_05_a_discard_fits_where_a_movable_wild_lies():
    deal = Deal(["Q Q Q", "Q 2 Q"], "J 2 J")
    assert stacked(deal, moves=[2], movable_wilds=True).view.moves == PILES
    assert story(stacked(deal, moves=[2]))[2] == "1 draws J"


def test_rule_06_a_discard_that_fits_may_be_taken_or_left():
    deal = Deal(["Q Q Q", "Q Q Q"], "2 K J")
    assert stacked(deal, starter_discard=True).view.moves == PILES
    taken = stacked(deal, starter_discard=True, moves=["discard"])
    assert story(taken)[0] == "1 takes 2, places 2, discards Q"
    left = stacked(deal, starter_discard=True, moves=["stock"])
    assert story(left)[0] == "1 draws K, discards K"


def test_rule_06_a_discard_that_does_not_fit_cannot_be_taken():
    game = stacked(Deal(["Q Q Q", "Q Q Q"], "9 J"), starter_discard=True)
    assert story(game) == ["1 draws J"]


def test_rule_06_a_covered_discard_is_out_of_reach():
    game = stacked(Deal(["Q Q Q", "Q Q Q"], "2 K J"), starter_discard=True, moves=["stock"])
    assert story(game)[1] == "2 draws J"
    assert ranks(game.view.discards) == "2 K"


def test_rule_06_a_wild_on_the_discard_pile_may_be_taken():
    game = stacked(Deal(["Q Q Q", "Q Q Q"], "J J"), starter_discard=True, moves=["discard", 1])
    assert story(game)[0] == "1 takes J, places J on 1, discards Q"


def test_rule_07_a_card_that_fits_must_be_placed():
    game = stacked(Deal(["3 Q 4 K Q", "Q Q Q Q Q"], "A J"))
    assert story(game)[0] == "1 draws A, places A, places 3, places 4, discards K"
    assert ranks(game.view.layout(0)) == "A _ 3 4 _"
    assert not game.choices


def test_rule_07_a_five_uncovers_a_three_which_uncovers_a_king():
    game = stacked(Deal(["2 4 K 6 3 8 Q 10 Q Q", "Q Q Q Q Q Q 7 Q Q Q"], "A 7 5 J"))
    assert (game.view.seat, ranks(game.view.layout(0))) == (0, "A 2 _ 4 _ 6 _ 8 _ 10")
    game.move("stock")
    assert story(game)[2] == "1 draws 5, places 5, places 3, discards K"
    assert ranks(game.view.layout(0)) == "A 2 3 4 5 6 _ 8 _ 10"
    assert (game.view.seat, ranks(game.view.discards)) == (1, "Q 7 K")


@pytest.mark.parametrize(("position", "uncovered"), [(1, "8"), (3, "9"), (4, "10")])
def test_rule_07_the_player_picks_any_open_position_for_a_wild(position, uncovered):
    game = stacked(Deal(["8 J 9 10", "Q Q Q Q"], "2 J"))
    assert game.view.moves == (1, 3, 4)
    game.move(position)
    assert story(game)[0] == f"1 draws 2, places 2, places J on {position}, discards {uncovered}"


def test_rule_07_a_displaced_wild_is_played_next_and_can_be_displaced_again():
    game = stacked(Deal(["A 2 K Q", "Q Q Q Q"], "J J"), moves=[1, 2, 3], movable_wilds=True)
    assert story(game)[0] == (
        "1 draws J, places J on 1, places A, places J on 2, places 2, places J on 3, discards K"
    )


def test_rule_08_the_first_card_that_does_not_fit_is_discarded_and_ends_the_turn():
    game = stacked(Deal(["2 A 3", "Q Q Q"], "A J"))
    assert story(game) == ["1 draws A, places A, places 2, discards A"]
    assert (game.view.seat, ranks(game.view.discards)) == (1, "A")


@pytest.mark.parametrize("last", ["K", "J"])
def test_rule_09_the_last_card_uncovered_is_discarded_even_a_wild(last):
    game = stacked(Deal([f"2 {last}", "Q Q"], "A K"), final_turn=False)
    assert story(game) == [f"1 draws A, places A, places 2, discards {last}"]
    assert game.sheet.rows[0].cleared == (0,)


def test_rule_09_a_layout_with_movable_wilds_in_it_is_cleared():
    game = stacked(Deal(["J A", "Q Q"], "J K"), moves=[1], movable_wilds=True, final_turn=False)
    assert story(game) == ["1 draws J, places J on 1, places J on 2, discards A"]
    assert game.sheet.rows[0].cleared == (0,)


def test_rule_10_a_wild_with_one_open_position_is_no_choice():
    game = stacked(Deal(["J K", "Q Q"], "A K"), rounds=1)
    assert story(game)[0] == "1 draws A, places A, places J on 2, discards K"
    assert (game.view, game.choices) == (None, b"")


def test_rule_10_the_two_choices_are_the_pile_and_a_wilds_position():
    game = stacked(Deal(["Q Q Q", "Q Q Q"], "J K"), starter_discard=True)
    assert (game.view.moves, ranks(game.view.hands)) == (PILES, "_ _")
    game.move("discard")
    assert (game.view.moves, ranks(game.view.hands)) == ((1, 2, 3), "J _")


@pytest.mark.parametrize("move", [2, 0, 4, "stock", "1", None])
def test_rule_10_a_move_that_is_not_on_offer_is_refused_and_changes_nothing(move):
    game = stacked(Deal(["Q J Q", "Q Q Q"], "2 J"))
    with pytest.raises(IllegalMoveError, match=r"not one of the moves \[1, 3\]"):
        game.move(move)
    game.move(3)
    assert story(game)[0] == "1 draws 2, places 2, places J on 3, discards Q"
    assert list(game.choices) == [1]


def test_rule_10_a_finished_game_takes_no_move():
    game = stacked(Deal(["Q", "Q"], "A K"))
    with pytest.raises(IllegalMoveError, match="game is over"):
        game.move("stock")
