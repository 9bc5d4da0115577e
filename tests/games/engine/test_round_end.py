"""Rules 11 to 13: the end of a round."""

from tests.support.stacked import Deal, ranks, stacked, story


def test_rule_11_without_final_turns_the_round_ends_at_once():
    game = stacked(Deal(["Q", "Q", "Q"], "K A A"), final_turn=False)
    assert story(game) == ["1 draws K, discards K", "2 draws A, places A, discards Q"]
    assert game.sheet.rows[0].cleared == (1,)


def test_rule_11_with_final_turns_everyone_else_plays_once_more():
    game = stacked(Deal(["Q", "Q", "Q"], "K A K K A A"))
    assert story(game) == [
        "1 draws K, discards K",
        "2 draws A, places A, discards Q",
        "3 draws K, discards K",
        "1 draws K, discards K",
    ]
    assert game.sheet.rows[0].cleared == (1,)


def test_rule_11_clearing_in_a_final_turn_counts_in_order_and_adds_no_turns():
    game = stacked(Deal(["Q", "Q", "Q", "Q"], "K K A A A K A"))
    assert game.sheet.rows[0].cleared == (2, 3, 0)
    assert story(game)[5:] == ["2 draws K, discards K"]
    assert game.turns == 6


def test_rule_11_the_wild_that_a_clearer_discards_can_clear_the_next_player():
    game = stacked(Deal(["J", "Q"], "A K"))
    assert game.view.cleared == (0,)
    game.move("discard")
    assert game.sheet.rows[0].cleared == (0, 1)


def test_rule_12_the_whole_discard_pile_becomes_the_stock():
    # Seat 1 leaves the 2, and seat 2 then finds the stock empty.
    deal = Deal(["Q Q Q", "Q Q Q"], "2 K", reshuffles=("K 2",))
    game = stacked(deal, starter_discard=True, moves=["stock"])
    assert story(game)[:4] == [
        "1 draws K, discards K",
        "reshuffle",
        "2 draws K, discards K",
        "1 draws 2, places 2, discards Q",
    ]


def test_rule_12_an_empty_stock_waits_until_someone_draws_from_it():
    deal = Deal(["A Q Q", "J Q Q"], "A")
    game = stacked(deal)
    assert (game.view.stock_size, game.view.moves) == (0, ("stock", "discard"))
    game.move("discard")
    assert story(game) == ["1 draws A, places A, discards A", "2 takes A, places A"]


def test_rule_12_after_a_reshuffle_everyone_knows_the_stocks_cards_but_not_their_order():
    games = [
        stacked(Deal(["Q Q", "Q Q"], "J K 9", reshuffles=(order,)), starter_discard=True)
        for order in ("J K 9", "J 9 K")
    ]
    assert games[0].view.stock_seen == b""
    for game in games:
        game.move("stock")
    assert (ranks(games[0].view.stock_seen), games[0].view.discards) == ("9 K", b"")
    assert games[0].view == games[1].view


def test_rule_13_a_deal_is_blocked_when_no_card_outside_the_layouts_fits():
    game = stacked(Deal(["A 2", "J 2"], "Q K 9"))
    assert story(game) == ["1 draws Q, discards Q", "2 draws K, discards K", "1 draws 9, discards 9"]
    assert game.sheet.rows[0].cleared == ()


def test_rule_13_a_blocked_deal_scores_nothing_and_is_dealt_again_with_the_same_starter():
    game = stacked(
        Deal(["2 Q", "Q Q"], "A K"), Deal(["A", "A 2"], "Q K Q"), Deal(["Q", "2 Q"], "A K"), rounds=2
    )
    assert [(row.round, row.starter, row.layouts, row.cleared, row.points) for row in game.sheet.rows] == [
        (1, 0, (2, 2), (0,), (2, 0)),
        (2, 1, (1, 2), (), (2, 0)),
        (2, 1, (1, 2), (1,), (2, 2)),
    ]
    assert (game.sheet.rounds, game.turns) == (2, 2 + 3 + 2)


def test_rule_13_a_card_that_fits_somebody_elses_layout_prevents_a_block():
    # The buried ace fits only seat 2, and it is seat 1 who finds the stock empty.
    game = stacked(Deal(["A Q", "Q Q"], "A K", reshuffles=("K A",)), moves=["stock"])
    assert story(game)[2:5] == ["reshuffle", "1 draws K, discards K", "2 draws A, places A, discards Q"]


def test_rule_13_a_card_that_would_move_a_wild_prevents_a_block():
    deal = Deal(["Q Q", "A Q"], "J A K")
    assert stacked(deal, moves=[1]).sheet.rows[0].cleared == ()
    assert story(stacked(deal, moves=[1, "stock"], movable_wilds=True))[3] == "reshuffle"


def test_rule_13_a_deal_cannot_block_once_someone_has_cleared():
    game = stacked(Deal(["Q", "A"], "A"))
    assert story(game) == ["1 draws A, places A, discards Q", "reshuffle", "2 draws Q, discards Q"]
    assert game.sheet.rows[0].cleared == (0,)
