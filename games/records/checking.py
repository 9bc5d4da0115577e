"""Checking a record by having the engine play it, with the record as dealer and as every player."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from games.cards import BY_NAME, NAMES
from games.dealing import SeededDealer
from games.engine import Game
from games.errors import IllegalRecordError, MalformedRecordError
from games.events import Dealt
from games.records.reading import field, member, parse, read_header, shown
from games.records.writing import opening, outcome, result, spell
from games.rules import Rules
from games.view import Move, View


def verify(record: bytes | str | dict[str, Any]) -> Game:
    """Play a record through, and return the game. A `RecordError` names the first round and move at fault."""
    values = record if isinstance(record, dict) else parse(record)
    rules, players, seed = read_header(values)
    game = _RecordedGame(rules, len(players), field(values, "deals", list), seed)
    while view := game.view:
        game.move(game.choice(view))
    game.finish()
    _compare(result(game.sheet), field(values, "result", dict), "The result: ")
    game.seed = seed
    return game


class _RecordedGame(Game):
    """A game that deals for itself from a record. Before it takes anything more from the record, it checks
    all that has happened so far, so an error always names the first difference."""

    def __init__(self, rules: Rules, players: int, deals: list[Any], seed: str | None) -> None:
        self._deals = deals
        self._seeded = None if seed is None else SeededDealer(seed)
        self._deal: Any = None
        self._moves: list[Any] = []
        self._round = ""
        self._events_checked = self._moves_checked = 0
        super().__init__(rules, players, self, listen=True)

    def deal(
        self, deal: int, cards: Sequence[int], sizes: Sequence[int], largest: int
    ) -> tuple[list[list[int]], list[int]]:
        self._close_deal()
        where = self._where("the deal")
        if deal > len(self._deals):
            raise MalformedRecordError(f"{where}The record stops here, but the game is not over.")
        self._deal, self._moves_checked = self._deals[deal - 1], 0
        self._moves = field(self._deal, "moves", list, where)
        _compare(opening(self.sheet.rounds + 1, self.sheet.starter), self._deal, where)
        layouts = [_cards(layout, where) for layout in field(self._deal, "layouts", list, where)]
        if (found := list(map(len, layouts))) != list(sizes):
            raise IllegalRecordError(f"{where}The layouts must have {list(sizes)} cards, not {shown(found)}.")
        stock = _cards(field(self._deal, "stock", list, where), where)
        if self.sheet.rules.starter_discard:
            stock[:0] = _cards([field(self._deal, "discard", str, where)], where)
        _same_cards([card for pile in (*layouts, stock) for card in pile], cards, where)
        if self._seeded and self._seeded.deal(deal, cards, sizes, largest) != (layouts, stock):
            raise IllegalRecordError(f"{where}These are not the cards that the seed deals.")
        return layouts, stock

    def reshuffle(self, deal: int, number: int, cards: Sequence[int]) -> list[int]:
        move, where = self._next()
        _compare({"action": "reshuffle"}, move, where)
        stock = _cards(field(move, "stock", list, where), where)
        _same_cards(stock, cards, where)
        if self._seeded and self._seeded.reshuffle(deal, number, cards) != stock:
            raise IllegalRecordError(f"{where}This is not the shuffle that the seed gives.")
        return stock

    def beat(self, deal: int, number: int, seats: Sequence[int]) -> list[int]:
        move, where = self._next()
        _compare({"action": "beat"}, move, where)
        order = [seat - 1 if type(seat) is int else -1 for seat in field(move, "order", list, where)]
        if sorted(order) != list(seats):
            raise IllegalRecordError(f"{where}A beat's order must list every seat once.")
        if self._seeded and self._seeded.beat(deal, number, seats) != order:
            raise IllegalRecordError(f"{where}This is not the order that the seed gives.")
        return order

    def choice(self, view: View) -> Move:
        move, where = self._next()
        drawing = view.moves[0] == "stock"
        if drawing and not view.stock_size and field(move, "action", str, where) == "reshuffle":
            return "stock"
        _compare({"action": "draw" if drawing else "place", "seat": view.seat + 1}, move, where)
        chosen: Move = field(move, "pile", str, where) if drawing else field(move, "position", int, where)
        if chosen not in view.moves:
            raise IllegalRecordError(
                f"{where}{shown(chosen)} is not among the legal moves, {shown(view.moves)}."
            )
        return chosen

    def finish(self) -> None:
        self._close_deal()
        if len(self._deals) > len(self.sheet.rows):
            raise IllegalRecordError(f"{self._where('the deal')}The game ended with the round before.")

    def _close_deal(self) -> None:
        if self._deal is not None:
            self._catch_up()
            if self._moves_checked < len(self._moves):
                raise IllegalRecordError(f"{self._due()[1]}The deal ended with the move before.")
            _compare(
                outcome(self.sheet.rows[-1]), self._deal, self._where(f"after move {self._moves_checked}")
            )
        number, deal = self.sheet.rounds + 1, len(self.sheet.rows) + 1
        self._round = f"Round {number}" + (f" (deal {deal})" if deal != number else "")

    def _catch_up(self) -> None:
        for event in (self.events or [])[self._events_checked :]:
            self._events_checked += 1
            if isinstance(event, Dealt):
                _compare(spell(event), self._deal, self._where("the deal"))
            else:
                move, where = self._due()
                self._moves_checked += 1
                _compare(spell(event) | {"move": self._moves_checked}, move, where)

    def _next(self) -> tuple[Any, str]:
        self._catch_up()
        return self._due()

    def _due(self) -> tuple[Any, str]:
        """The first move that is not yet checked, and words for where it is."""
        where = self._where(f"move {self._moves_checked + 1}")
        if self._moves_checked == len(self._moves):
            raise MalformedRecordError(f"{where}The moves stop here, but the deal is not over.")
        return self._moves[self._moves_checked], where

    def _where(self, part: str) -> str:
        return f"{self._round}, {part}: "


def _compare(expected: dict[str, Any], found: Any, where: str) -> None:
    for key, value in expected.items():
        # As text, since to Python true equals 1.
        if json.dumps(member(found, key, where)) != json.dumps(value):
            raise IllegalRecordError(
                f"{where}By the rules `{key}` is {shown(value)}, not {shown(found[key])}."
            )


def _cards(names: Any, where: str) -> list[int]:
    if not isinstance(names, list):
        raise MalformedRecordError(f"{where}Expected a list of cards, but found {shown(names)}.")
    for name in names:
        if not isinstance(name, str) or name not in BY_NAME:
            raise MalformedRecordError(f"{where}{shown(name)} is not a card.")
    return [BY_NAME[name] for name in names]


def _same_cards(found: Sequence[int], expected: Sequence[int], where: str) -> None:
    extra, lacking = Counter(found) - Counter(expected), Counter(expected) - Counter(found)
    faults = [
        f"{words} {' '.join(NAMES[card] for card in list(cards)[:8])}"
        for words, cards in (("too many of", extra), ("too few of", lacking))
        if cards
    ]
    if faults:
        raise IllegalRecordError(f"{where}The cards are wrong: there are {', and '.join(faults)}.")
