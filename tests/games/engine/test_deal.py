"""Rules 1 to 4: cards and the deal."""

from collections import Counter

import pytest

from games.cards import JOKER, NAMES
from games.dealing import SeededDealer
from games.engine import Game
from games.errors import RulesError
from games.rules import PRESETS, Rules
from tests.support.stacked import Deal, deal_events, ranks, stacked, story
from tests.support.strategies import random_game


def dealt_cards(dealt):
    return Counter(card for pile in [*dealt.layouts, dealt.stock, [dealt.discard]] for card in pile if card)


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_rule_01_seat_1_opens_and_play_goes_clockwise(players):
    game = stacked(Deal(["2 A"] * players, "Q " * (players + 1) + "J"))
    seats = [*range(1, players + 1), 1]
    assert story(game)[:-1] == [f"{seat} draws Q, discards Q" for seat in seats]


@pytest.mark.parametrize("players", [0, 1, 7])
def test_rule_01_a_table_has_two_to_six_players(players):
    with pytest.raises(RulesError, match=f"2 to 6 players, not {players}"):
        Game(Rules(), players, "seed")


@pytest.mark.parametrize("suit", "SHDC")
@pytest.mark.parametrize(("position", "rank"), list(enumerate(["A", *map(str, range(2, 11))], 1)))
def test_rule_02_a_number_belongs_in_its_position_whatever_its_suit(position, rank, suit):
    game = stacked(Deal(["Q " * 10] * 2, f"{rank}{suit} J"))
    shown = [NAMES[card] for card in game.view.layout(0)]
    assert shown == [""] * (position - 1) + [rank + suit] + [""] * (10 - position)


@pytest.mark.parametrize(("wild", "card"), [("J", "Q"), ("J", "K"), ("K", "J"), ("K", "Q")])
def test_rule_02_a_picture_card_that_is_not_wild_belongs_nowhere(wild, card):
    game = stacked(Deal(["A " * 10] * 2, f"{card} {wild}"), wild=wild)
    assert story(game) == [f"1 draws {card}, discards {card}", f"2 draws {wild}"]
    assert game.view.moves == (1, 2, 3, 4, 5, 6, 7, 8, 9, 10)


def test_rule_02_a_number_above_the_layouts_size_belongs_nowhere():
    game = stacked(Deal(["Q Q 4", "Q Q Q"], "3 J"))
    assert story(game) == ["1 draws 3, places 3, discards 4", "2 draws J"]


@pytest.mark.parametrize(
    ("options", "players", "total"),
    [
        ({}, 4, 52),
        ({}, 5, 2 * 52),
        ({"two_decks_from": 2}, 2, 2 * 52),
        ({"two_decks_from": 4}, 3, 52),
        ({"two_decks_from": 4}, 4, 2 * 52),
        ({"jokers": True}, 6, 2 * 54),
        ({"first_layout": 1}, 5, 2 * 52),
    ],
)
def test_rule_03_one_deck_or_two_from_the_stated_table_size(options, players, total):
    game = Game(Rules(**options), players, "seed", listen=True)
    assert dealt_cards(game.events[0]).total() == total


@pytest.mark.parametrize(
    ("options", "decks"),
    [
        ({"removed": "J"}, 1),  # 48 - 40 leaves exactly two each
        ({"removed": "QK"}, 2),  # 44 - 40
        ({"removed": "QK", "jokers": True}, 2),  # 46 - 40
        ({"removed": "QK", "first_layout": 9}, 1),  # 44 - 36
        ({"removed": "QK", "first_layout": 1, "last_layout": 10}, 2),
        ({"removed": "QK", "teams": True}, 2),
        ({"removed": "J", "teams": True}, 1),
    ],
)
def test_rule_03_a_deck_is_added_if_four_players_would_have_under_two_spare_cards_each(options, decks):
    assert Rules(**options).decks(4) == decks


def test_rule_03_the_count_holds_for_the_whole_game():
    game = random_game(Rules(removed="QK"), 4, "seed")
    deals = range(1, len(game.sheet.rows) + 1)
    assert {dealt_cards(deal_events(game, deal)[0]).total() for deal in deals} == {2 * 44}


def test_rule_03_jokers_stay_in_and_removed_ranks_come_out():
    game = Game(Rules(jokers=True, removed="QK", two_decks_from=2), 2, "seed", listen=True)
    counts = dealt_cards(game.events[0])
    assert counts.pop(JOKER) == 4
    assert set(counts.values()) == {2}
    assert set(ranks(counts).split()) == {"A", *map(str, range(2, 11)), "J"}


def test_rule_04_each_round_all_cards_are_shuffled_and_dealt_to_size():
    game = random_game(Rules(rounds=3), 3, "seed")
    deals = [deal_events(game, deal)[0] for deal in (1, 2, 3)]
    for dealt, row in zip(deals, game.sheet.rows, strict=True):
        assert dealt_cards(dealt) == Counter(range(1, 53))
        assert tuple(map(len, dealt.layouts)) == row.layouts
    assert len({tuple(dealt.layouts[0][:5]) for dealt in deals}) == 3


def test_rule_04_nobody_sees_a_face_down_card():
    one = stacked(Deal(["A 2 3", "4 5 6"], "J 7 8")).view
    other = stacked(Deal(["8 7 6", "5 4 3"], "J 2 A")).view
    assert ranks(one.layout(0)) == ranks(one.layout(1)) == "_ _ _"
    assert one == other


def test_rule_04_a_starter_discard_is_the_top_of_the_stock():
    deal = Deal(["Q Q", "Q Q"], "K J 9 9")
    view = stacked(deal, starter_discard=True).view
    assert (view.seat, ranks(view.discards), view.stock_size) == (0, "K", 2)


def test_a_seed_gives_layouts_and_the_stock_fixed_places_whatever_the_sizes():
    dealer = SeededDealer("seed")
    (first, second), stock = dealer.deal(1, PRESETS["classic"].deck(), [10, 10], 10)
    layouts, longer_stock = dealer.deal(1, PRESETS["classic"].deck(), [7, 9], 10)
    assert layouts == [first[:7], second[:9]]
    assert longer_stock == stock + first[7:] + second[9:]
