"""What holds for every option set, table size and run of legal choices."""

from collections import Counter
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from games.dealing import SeededDealer
from games.engine import Game, play, replay
from games.errors import IllegalMoveError
from games.events import Dealt, Discarded, Drew, Placed, Reshuffled
from games.rules import Rules
from games.scoring import Sheet
from tests.support.strategies import random_game, seeded, seeds, tables

# Four players, 48 cards and no wilds: reshuffles and blocked deals are routine.
TIGHT = Rules(removed="J", rounds=4)
TIGHT_SPEED_TEAMS = Rules(removed="J", rounds=4, speed=True, teams=True)


class Table:
    """Where every card is, worked out from the events alone."""

    def __init__(self, players, dealt):
        self.layouts = [layout[:] for layout in dealt.layouts]
        self.face_down = {
            (side, index) for side, layout in enumerate(self.layouts) for index in range(len(layout))
        }
        self.stock = dealt.stock[:]
        self.discards = [dealt.discard] if dealt.discard else []
        self.hands = [0] * players

    def follow(self, event):
        """Move the cards, checking that each comes from where the event says."""
        match event:
            case Drew(seat, pile, card):
                assert not self.hands[seat]
                assert card == (self.stock.pop(0) if pile == "stock" else self.discards.pop())
                self.hands[seat] = card
            case Placed(seat, card, position, copy, took):
                side = seat % len(self.layouts)
                layout = self.layouts[side]
                index = position - 1 + (copy - 1) * len(layout) // 2
                assert (self.hands[seat], layout[index]) == (card, took)
                self.hands[seat], layout[index] = took, card
                self.face_down.discard((side, index))
            case Discarded(seat, card):
                assert self.hands[seat] == card
                self.hands[seat] = 0
                self.discards.append(card)
            case Reshuffled(stock):
                assert (self.stock, sorted(stock)) == ([], sorted(self.discards))
                self.stock, self.discards = stock[:], []

    def cards(self):
        piles = [*self.layouts, self.stock, self.discards, self.hands]
        return Counter(card for pile in piles for card in pile if card)

    def showing(self, seat):
        side = seat % len(self.layouts)
        return [
            0 if (side, index) in self.face_down else card for index, card in enumerate(self.layouts[side])
        ]


def deals(game):
    """The table as each deal ended or, for the last, as it stands."""
    found = []
    for event in game.events:
        if isinstance(event, Dealt):
            found.append(Table(game.sheet.players, event))
        found[-1].follow(event)
    return found


def part_played(table, seed, percent):
    """A random game, stopped at one of its choices. It is over only if it had none."""
    choices = random_game(*table, seed).choices
    game = Game(*table, seed, listen=True)
    for index in choices[: len(choices) * percent // 100]:
        game.move(game.view.moves[index])
    return game


class Rearranged(SeededDealer):
    """Deals as a game's seed does, but with the cards that nobody has yet seen in other places."""

    def __init__(self, game):
        super().__init__(game.seed)
        self.table = deals(game)[-1]
        self.this_deal = len(game.sheet.rows) + 1
        self.reshuffles = 0
        for event in game.events:
            self.reshuffles = (
                0 if isinstance(event, Dealt) else self.reshuffles + isinstance(event, Reshuffled)
            )

    def deal(self, deal, cards, sizes, largest):
        layouts, stock = super().deal(deal, cards, sizes, largest)
        if deal == self.this_deal:
            places = [(layouts[side], index) for side, index in sorted(self.table.face_down)]
            # A reshuffled stock's cards are known, so they cannot trade places with face-down ones.
            self._mix(places if self.reshuffles else places + self._undrawn(stock))
        return layouts, stock

    def reshuffle(self, deal, number, cards):
        stock = super().reshuffle(deal, number, cards)
        if (deal, number) == (self.this_deal, self.reshuffles):
            self._mix(self._undrawn(stock))
        return stock

    def _undrawn(self, stock):
        return [(stock, index) for index in range(len(stock) - len(self.table.stock), len(stock))]

    def _mix(self, places):
        cards = [pile[index] for pile, index in places]
        Random(0).shuffle(cards)
        for (pile, index), card in zip(places, cards, strict=True):
            pile[index] = card


@seeded
@given(tables, seeds)
@example((TIGHT, 4), "seed")
@example((TIGHT_SPEED_TEAMS, 4), "seed")
def test_cards_are_conserved(table, seed):
    rules, players = table
    game = random_game(rules, players, seed)
    for deal, row in zip(deals(game), game.sheet.rows, strict=True):
        assert deal.cards() == Counter(rules.deck() * rules.decks(players))
        full = {side for side in range(game.sheet.sides) if all(deal.showing(side))}
        assert full == {seat % game.sheet.sides for seat in row.cleared}
    assert game.turns == sum(isinstance(event, Drew) for event in game.events)


@seeded
@given(tables, seeds, st.sampled_from([0, -1]))
def test_games_end_even_if_every_discard_is_left_or_every_one_taken(table, seed, pick):
    rules, players = table
    game = Game(rules, players, seed)
    while game.view and len(game.choices) < 20_000:
        game.move(game.view.moves[pick])
    assert game.view is None
    assert game.sheet.over
    # In a race, each round moves some side on by one layout.
    steps = abs(rules.first_layout - rules.last_layout)
    assert game.sheet.rounds <= (rules.rounds or game.sheet.sides * steps + 1)


@seeded
@given(tables, seeds)
def test_a_replay_gives_the_same_game(table, seed):
    game = random_game(*table, seed)
    again = replay(*table, seed, bytes(game.choices))
    assert again.view is None
    assert (again.events, again.sheet.rows, again.turns) == (game.events, game.sheet.rows, game.turns)


@seeded
@given(tables, seeds)
def test_listening_changes_nothing_and_a_typed_sheet_scores_the_same(table, seed):
    rules, players = table
    bots = [lambda view: view.moves[-1]] * players
    heard = play(rules, bots, seed, listen=True)
    assert play(rules, bots, seed).sheet.rows == heard.sheet.rows
    sheet = Sheet(rules, players)
    for row in heard.sheet.rows:
        if row.cleared:
            sheet.add_round(row.cleared)
    assert (sheet.over, sheet.points, sheet.places()) == (True, heard.sheet.points, heard.sheet.places())


@seeded
@given(tables, seeds, st.integers(0, 99))
def test_a_view_shows_the_table_as_it_is(table, seed, percent):
    game = part_played(table, seed, percent)
    if view := game.view:
        deal = deals(game)[-1]
        assert [view.layout(seat) for seat in range(table[1])] == list(map(deal.showing, range(table[1])))
        assert (list(view.discards), list(view.hands)) == (deal.discards, deal.hands)
        assert view.stock_size == len(deal.stock)
        assert sum(view.unseen()) == len(deal.face_down) + len(deal.stock)
        assert len(view.moves) > 1


@seeded
@given(tables, seeds, st.integers(0, 99))
@example((TIGHT, 4), "seed", 60)
@example((TIGHT_SPEED_TEAMS, 4), "seed", 60)
def test_a_view_does_not_change_when_hidden_cards_are_rearranged(table, seed, percent):
    game = part_played(table, seed, percent)
    if game.view:
        original, other = Game(*table, seed), Game(*table, Rearranged(game))
        for index in game.choices:
            assert other.view == original.view
            other.move(other.view.moves[index])
            original.move(original.view.moves[index])
        assert other.view == game.view


def test_choices_from_another_game_do_not_replay():
    choices = bytes(random_game(Rules(), 2, "seed").choices)
    for wrong in choices + b"\0", b"\x0a":
        with pytest.raises(IllegalMoveError, match="not made in this game"):
            replay(Rules(), 2, "seed", wrong)
    with pytest.raises(IllegalMoveError, match="stop before the game does"):
        replay(Rules(), 2, "seed", choices[:-1])
