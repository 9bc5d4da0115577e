"""Rules 20 and 21: teams. A pair's layout is written first copies first: "A 2 A 2"."""

from games.rules import Rules
from games.scoring import Sheet
from tests.support.stacked import Deal, ranks, stacked, story

IDLE = "Q Q Q Q"


def test_rule_20_partners_sit_opposite_and_share_a_layout_with_every_position_twice():
    game = stacked(Deal([IDLE] * 2, "A K A K A"), teams=True)
    assert story(game)[::2] == [
        "1 draws A, places A, discards Q",
        "3 draws A, places A on second 1, discards Q",
        "1 draws A, discards A",
    ]
    assert [ranks(game.view.layout(seat)) for seat in range(4)] == ["A _ A _", "_ _ _ _"] * 2


def test_rule_20_six_players_form_three_pairs():
    game = stacked(Deal([IDLE] * 3, "K 2 K K 2 J"), teams=True)
    assert story(game)[4] == "5 draws 2, places 2 on second 2, discards Q"
    assert [ranks(game.view.layout(seat)) for seat in range(6)] == ["_ _ _ _", "_ 2 _ 2", "_ _ _ _"] * 2


def test_rule_20_each_copy_hides_its_own_card():
    game = stacked(Deal(["2 A 9 K", IDLE], "A J"), teams=True)
    assert story(game)[0] == "1 draws A, places A, places 2, places A on second 1, discards 9"


def test_rule_20_a_wild_fills_the_first_open_copy_of_the_position_picked():
    game = stacked(Deal(["Q J Q K", IDLE], "J J"), teams=True)
    for _ in range(2):
        assert game.view.moves == (1, 2)
        game.move(2)
    assert story(game)[0] == "1 draws J, places J on 2, places J on second 2, discards K"


def test_rule_20_two_open_copies_of_one_position_are_no_choice():
    game = stacked(Deal(["A Q J Q", IDLE], "A J"), teams=True)
    assert story(game)[0] == "1 draws A, places A, places A on second 1, places J on 2, discards Q"


def test_rule_20_fixed_wilds_use_up_a_copy():
    game = stacked(Deal(["A Q A Q", IDLE], "J J"), teams=True, moves=[1])
    assert story(game) == ["1 draws J, places J on 1, places A on second 1, discards A"]


def test_rule_20_an_open_copy_is_used_before_a_wild_is_displaced():
    game = stacked(Deal(["A A A Q", IDLE], "J J"), teams=True, movable_wilds=True, moves=[1])
    assert story(game) == [
        "1 draws J, places J on 1, places A on second 1, places A, places J on 2, discards A"
    ]
    assert ranks(game.view.layout(0)) == "A J A _"


def test_rule_20_a_wild_on_the_second_copy_is_displaced_too():
    game = stacked(Deal(["J K A Q", IDLE], "A J"), teams=True, movable_wilds=True, moves=[1])
    assert story(game)[0] == (
        "1 draws A, places A, places J on second 1, places A on second 1, places J on 2, discards K"
    )


def test_rule_21_a_pair_clears_scores_once_and_advances_as_one():
    game = stacked(Deal(["A 2 2 Q", IDLE], "K K A K K K"), Deal(["A Q", IDLE], "K A K K"), teams=True)
    first, second = game.sheet.rows
    assert (first.cleared, first.points) == ((2,), (2, 0, 2, 0))
    assert second.layouts == (1, 2, 1, 2)
    assert game.sheet.places() == [1, 2, 1, 2]


def test_rule_21_the_partner_of_a_clearer_takes_no_final_turn():
    game = stacked(Deal(["A Q", "Q Q"], "A K K K"), teams=True)
    assert story(game)[1:] == ["2 draws K, discards K", "4 draws K, discards K"]


def test_rule_21_a_pair_that_clears_in_a_final_turn_takes_no_more():
    game = stacked(Deal(["A Q"] * 3, "A K A A K"), teams=True)
    assert [line[0] for line in story(game)] == ["1", "2", "3", "5"]
    assert game.sheet.rows[0].cleared == (0, 2, 4)
    assert game.sheet.places() == [1, 2, 2, 1, 2, 2]


def test_rule_21_the_partner_of_a_clearer_takes_no_more_steps():
    game = stacked(Deal(["A Q", "Q Q"], "A K K K K K K"), teams=True, speed=True)
    assert story(game)[2:] == ["1 places A on second 1, discards Q, 2 draws K, 4 draws K"]


def test_rule_21_a_pair_leaves_as_one():
    sheet = Sheet(Rules(teams=True), 6)
    sheet.leave(4)
    assert (sheet.layouts, sheet.over) == ([10, 0, 10, 10, 0, 10], False)
    sheet.leave(0)
    assert sheet.over
