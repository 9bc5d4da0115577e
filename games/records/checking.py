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
from games.messages import Message
from games.records import faults
from games.records.faults import at
from games.records.reading import Header, field, member, parse, read_header, shown
from games.records.writing import event_json, opening_json, outcome_json, result_json
from games.view import Move, View

_MAX_CARDS_SHOWN = 8
_NOT_A_SEAT = -1


def verify(record: bytes | str | dict[str, Any]) -> Game:
    """Play a record through, and return the game. A `RecordError` names the first round and move at fault."""
    values = record if isinstance(record, dict) else parse(record)
    header = read_header(values)
    game = _RecordedGame(header, field(values, "deals", list))
    while view := game.view:
        game.move(game.choice(view))
    game.finish()
    _require_fields(result_json(game.sheet), field(values, "result", dict), faults.THE_RESULT())
    game.seed = header.seed
    return game


class _RecordedGame(Game):
    """A game that is its own dealer, and takes its cards and choices from a record.

    Before it takes anything more from the record, it checks all that has happened so far. So an error always
    names the first difference.
    """

    def __init__(self, header: Header, deals: list[Any]) -> None:
        self._deals = deals
        self._claimed_seed = header.seed
        self._deal: Any = None
        self._moves: list[Any] = []
        self._round_title = faults.ROUND(round="1")
        self._events_checked = 0
        self._moves_checked = 0
        super().__init__(header.rules, len(header.players), self, listen=True, changes=header.changes)

    @property
    def _seeded_dealer(self) -> SeededDealer | None:
        seed = self._claimed_seed
        if seed is None:
            return None
        return SeededDealer(self.changes.seed_of_round(seed, self.sheet.rounds + 1) if self.changes else seed)

    def deal(
        self, deal: int, cards: Sequence[int], sizes: Sequence[int], largest: int
    ) -> tuple[list[list[int]], list[int]]:
        self._close_deal()
        where = faults.THE_DEAL(round=self._round_title)
        if deal > len(self._deals):
            raise MalformedRecordError(at(where, faults.DEALS_STOP()))
        self._deal = self._deals[deal - 1]
        self._moves_checked = 0
        self._moves = field(self._deal, "moves", list, where)
        _require_fields(opening_json(self.sheet.rounds + 1, self.sheet.starter), self._deal, where)
        layouts = [_cards(layout, where) for layout in field(self._deal, "layouts", list, where)]
        found_sizes = [len(layout) for layout in layouts]
        if found_sizes != list(sizes):
            raise IllegalRecordError(
                at(where, faults.WRONG_LAYOUTS(sizes=str(list(sizes)), found=shown(found_sizes)))
            )
        stock = _cards(field(self._deal, "stock", list, where), where)
        if self.sheet.rules.starter_discard:
            # The engine turns up the top card of the stock, which a record lists separately.
            turned_up = field(self._deal, "discard", str, where)
            stock.insert(0, _card(turned_up, where))
        all_cards = [card for pile in (*layouts, stock) for card in pile]
        _require_same_cards(all_cards, cards, where)
        if self._seeded_dealer and self._seeded_dealer.deal(deal, cards, sizes, largest) != (layouts, stock):
            raise IllegalRecordError(at(where, faults.NOT_THE_SEEDS_DEAL()))
        return layouts, stock

    def reshuffle(self, deal: int, number: int, cards: Sequence[int]) -> list[int]:
        move, where = self._next_move()
        _require_fields({"action": "reshuffle"}, move, where)
        stock = _cards(field(move, "stock", list, where), where)
        _require_same_cards(stock, cards, where)
        if self._seeded_dealer and self._seeded_dealer.reshuffle(deal, number, cards) != stock:
            raise IllegalRecordError(at(where, faults.NOT_THE_SEEDS_SHUFFLE()))
        return stock

    def beat(self, deal: int, number: int, seats: Sequence[int]) -> list[int]:
        move, where = self._next_move()
        _require_fields({"action": "beat"}, move, where)
        seat_numbers = field(move, "order", list, where)
        order = [seat - 1 if type(seat) is int else _NOT_A_SEAT for seat in seat_numbers]
        if sorted(order) != list(seats):
            raise IllegalRecordError(at(where, faults.WRONG_BEAT()))
        if self._seeded_dealer and self._seeded_dealer.beat(deal, number, seats) != order:
            raise IllegalRecordError(at(where, faults.NOT_THE_SEEDS_ORDER()))
        return order

    def choice(self, view: View) -> Move:
        move, where = self._next_move()
        drawing = view.moves[0] == "stock"
        if drawing and not view.stock_size and field(move, "action", str, where) == "reshuffle":
            # A draw from an empty stock is recorded after the reshuffle that it causes.
            return "stock"
        chosen: Move
        if drawing:
            _require_fields({"action": "draw", "seat": view.seat + 1}, move, where)
            chosen = field(move, "pile", str, where)
        else:
            _require_fields({"action": "place", "seat": view.seat + 1}, move, where)
            chosen = field(move, "position", int, where)
        if chosen not in view.moves:
            raise IllegalRecordError(
                at(where, faults.ILLEGAL_MOVE(found=shown(chosen), moves=shown(view.moves)))
            )
        return chosen

    def finish(self) -> None:
        self._close_deal()
        if len(self._deals) > len(self.sheet.rows):
            where = faults.THE_DEAL(round=self._round_title)
            raise IllegalRecordError(at(where, faults.GAME_HAD_ENDED()))

    def _close_deal(self) -> None:
        """Check the end of the deal that was being played, if any, and name the next one for error messages."""
        if self._deal is not None:
            self._check_new_events()
            if self._moves_checked < len(self._moves):
                _, where = self._first_unchecked_move()
                raise IllegalRecordError(at(where, faults.DEAL_HAD_ENDED()))
            where = faults.AFTER_MOVE(round=self._round_title, move=str(self._moves_checked))
            _require_fields(outcome_json(self.sheet.rows[-1]), self._deal, where)
        round_number = self.sheet.rounds + 1
        deal_number = len(self.sheet.rows) + 1
        if deal_number == round_number:
            self._round_title = faults.ROUND(round=str(round_number))
        else:
            self._round_title = faults.ROUND_AND_DEAL(round=str(round_number), deal=str(deal_number))

    def _check_new_events(self) -> None:
        """Check the record against every event that the engine has produced since the last check."""
        assert self.events is not None
        for event in self.events[self._events_checked :]:
            self._events_checked += 1
            if isinstance(event, Dealt):
                _require_fields(event_json(event), self._deal, faults.THE_DEAL(round=self._round_title))
            else:
                move, where = self._first_unchecked_move()
                self._moves_checked += 1
                _require_fields(event_json(event) | {"move": self._moves_checked}, move, where)

    def _next_move(self) -> tuple[Any, Message]:
        self._check_new_events()
        return self._first_unchecked_move()

    def _first_unchecked_move(self) -> tuple[Any, Message]:
        """The first move that is not yet checked, and where it is."""
        where = faults.MOVE(round=self._round_title, move=str(self._moves_checked + 1))
        if self._moves_checked == len(self._moves):
            raise MalformedRecordError(at(where, faults.MOVES_STOP()))
        return self._moves[self._moves_checked], where


def _require_fields(expected: dict[str, Any], found: Any, where: Message) -> None:
    for key, value in expected.items():
        # The values are compared as JSON text, because in Python True equals 1.
        if json.dumps(member(found, key, where)) != json.dumps(value):
            raise IllegalRecordError(
                at(where, faults.WRONG_VALUE(key=key, expected=shown(value), found=shown(found[key])))
            )


def _cards(names: Any, where: Message) -> list[int]:
    if not isinstance(names, list):
        raise MalformedRecordError(at(where, faults.NOT_CARDS(found=shown(names))))
    return [_card(name, where) for name in names]


def _card(name: Any, where: Message) -> int:
    if not isinstance(name, str) or name not in BY_NAME:
        raise MalformedRecordError(at(where, faults.NOT_A_CARD(found=shown(name))))
    return BY_NAME[name]


def _require_same_cards(found: Sequence[int], expected: Sequence[int], where: Message) -> None:
    extra = _some_card_names(Counter(found) - Counter(expected))
    lacking = _some_card_names(Counter(expected) - Counter(found))
    if extra and lacking:
        raise IllegalRecordError(at(where, faults.EXTRA_AND_LACKING_CARDS(extra=extra, lacking=lacking)))
    if extra:
        raise IllegalRecordError(at(where, faults.EXTRA_CARDS(extra=extra)))
    if lacking:
        raise IllegalRecordError(at(where, faults.LACKING_CARDS(lacking=lacking)))


def _some_card_names(cards: Counter[int]) -> str:
    first_cards = list(cards)[:_MAX_CARDS_SHOWN]
    return " ".join(NAMES[card] for card in first_cards)
