"""Rules 14 to 19: points and places."""

from games.rules import Rules
from games.scoring import Sheet
from tests.support.stacked import Deal, stacked, story


def chain(size):
    """A layout that an ace clears in one turn."""
    return " ".join([*map(str, range(2, size + 1)), "Q"])


def deal(sizes, stock):
    """Whoever draws an ace clears, and whoever draws a king does not."""
    return Deal([chain(size) for size in sizes], stock)


def test_rule_14_everyone_who_cleared_scores_their_layouts_size():
    game = stacked(deal([10, 10, 10], "A K K"), deal([9, 10, 10], "A K A"), rounds=2)
    assert [row.points for row in game.sheet.rows] == [(10, 0, 0), (19, 10, 0)]


def test_rule_14_a_layout_of_one_scores_one():
    assert stacked(deal([1, 1], "K A K")).sheet.points == [0, 1]


def test_rule_15_clearers_move_on_and_the_others_repeat():
    game = stacked(deal([5, 5, 5], "A K A"), deal([4, 5, 4], "A K K"), rounds=2)
    assert game.sheet.rows[1].layouts == (4, 5, 4)


def test_rule_15_layouts_can_step_up():
    game = stacked(deal([1, 1], "A K"), deal([2, 1], "A K"), last_layout=10, rounds=2)
    assert game.sheet.rows[1].layouts == (2, 1)


def test_rule_15_with_advance_everyone_all_move_on():
    game = stacked(deal([5, 5, 5], "A K K"), deal([4, 4, 4], "A K K"), advance="everyone", rounds=2)
    assert game.sheet.rows[1].layouts == (4, 4, 4)
    assert game.sheet.points == [5, 4, 0]


def test_rule_15_the_next_seat_opens_the_next_round():
    game = stacked(deal([5, 5, 5], "K K A A K"), deal([4, 5, 4], "K A K K"), rounds=2)
    assert story(game, deal=2)[0] == "2 draws K, discards K"


def test_rule_15_or_whoever_cleared_first_opens_it():
    game = stacked(deal([5, 5, 5], "K K A A K"), deal([4, 5, 4], "K A K K"), rounds=2, next_starter="winner")
    assert story(game, deal=2)[0] == "3 draws K, discards K"


def test_rule_16_the_earliest_to_clear_the_last_layout_wins_a_race():
    game = stacked(deal([2, 2, 2], "A A K"), deal([1, 1, 2], "A K A"))
    assert game.view is None
    assert game.sheet.rows[1].cleared == (1, 0)
    assert game.sheet.places() == [2, 1, 3]


def test_rule_16_clearing_first_on_an_earlier_layout_does_not_win():
    game = stacked(deal([2, 2], "A K"), deal([1, 2], "A A"))
    assert game.sheet.rows[1].cleared == (1, 0)
    assert (game.view, game.sheet.places()) == (None, [1, 2])


def test_rule_17_the_game_ends_after_its_rounds_and_places_go_by_points():
    game = stacked(deal([5, 5, 5], "A K A"), deal([4, 5, 4], "K A K"), rounds=2)
    assert (game.view, game.sheet.points, game.sheet.places()) == (None, [5, 0, 9], [2, 3, 1])


def test_rule_17_it_ends_sooner_once_the_last_layout_is_cleared_and_still_goes_by_points():
    game = stacked(deal([2, 2], "A A"), deal([1, 1], "A A"), rounds=10)
    assert (game.view, game.sheet.rounds, game.sheet.places()) == (None, 2, [1, 1])


def test_rule_17_with_advance_everyone_it_ends_once_the_last_layout_is_played():
    game = stacked(deal([3, 3], "K A K"), deal([2, 2], "K A K"), last_layout=2, advance="everyone", rounds=10)
    assert (game.view, game.sheet.rounds, game.sheet.points) == (None, 2, [2, 3])


def test_rule_18_equal_players_share_a_place():
    game = stacked(deal([5, 5, 5, 5], "A A A K"), deal([4, 4, 4, 5], "K K K A K K K"), rounds=2)
    assert game.sheet.places() == [1, 2, 2, 4]


def test_rule_18_among_equals_whoever_cleared_first_more_often_advances():
    sheet = stacked(deal([5, 5, 5], "K A K A"), rounds=1).sheet
    assert sheet.places() == [1, 1, 3]
    assert sheet.cut(1) == ([1], [])


def test_rule_18_those_still_level_play_off():
    sheet = stacked(deal([5, 5, 5, 5], "A A A K"), rounds=1).sheet
    assert sheet.cut(2) == ([0], [1, 2])


def test_rule_19_a_game_stopped_early_is_placed_as_it_stands():
    for rules in Rules(), Rules(rounds=10):
        sheet = Sheet(rules, 3)
        sheet.add_round([2, 1])
        sheet.add_round([1])
        sheet.stop()
        assert (sheet.over, sheet.places()) == (True, [3, 1, 2])


def test_rule_19_a_latecomer_starts_on_the_first_layout_with_no_points():
    sheet = Sheet(Rules(first_layout=8, rounds=5, advance="everyone"), 3, late=[2])
    sheet.add_round([0])
    sheet.join(2)
    assert (sheet.layouts, sheet.points) == ([7, 7, 8], [8, 0, 0])


def test_rule_19_a_leaver_keeps_their_points_and_the_game_ends_with_one_player_left():
    sheet = Sheet(Rules(rounds=10), 3)
    sheet.add_round([0])
    sheet.leave(0)
    assert not sheet.over
    sheet.leave(2)
    assert (sheet.over, sheet.points, sheet.places()) == (True, [10, 0, 0], [1, 2, 2])
