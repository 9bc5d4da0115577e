"""The one engine. It plays every forced step by itself, and stops wherever a seat has a real choice."""

from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import count, cycle
from typing import NamedTuple

from games import redealing
from games.changes import Changes
from games.dealing import Dealer, SeededDealer
from games.errors import GarbageError, IllegalMoveError
from games.events import Beat, Dealt, Discarded, Drew, Event, Placed, Reshuffled
from games.messages import Wording
from games.rules import MAX_LAYOUT, Rules
from games.scoring import Sheet
from games.table_setup import ANYWHERE, TableSetup, table_setup
from games.view import CELLS_PER_SIDE, WATCHER, Bot, DealContext, Move, View

_PILES = ("stock", "discard")
# This builds a named tuple from its fields, in order, at a third of the cost of the class's own constructor.
_new_named_tuple = tuple.__new__

_NO_CHOICE_IN_VIEW = Wording(
    "engine_no_choice_in_view", "A game can start only from the view of a seat that has a choice to make."
)
_NO_SUCH_SEAT = Wording("engine_no_such_seat", "The seats are 0 to %(last)s, not %(seat)s.")
_GAME_OVER = Wording("engine_game_over", "The game is over.")
_NOT_ON_OFFER = Wording("engine_move_not_on_offer", "%(move)s is not one of the moves %(moves)s.")
_OTHER_CHOICES = Wording("engine_other_choices", "These choices were not made in this game.")
_TOO_FEW_CHOICES = Wording("engine_too_few_choices", "These choices stop before the game does.")


class _Start(NamedTuple):
    """A choice in the middle of a deal from which to play, and the seed that deals its hidden cards."""

    view: View
    seed: str


class Game:
    """One game. `view` shows the choice at hand, `move` answers it, and `view` is None at the end.

    The rules, the seed, `choices` and any `changes` replay it exactly. With `listen`, `events` holds every step.
    """

    changes: Changes | None = None

    def __init__(
        self,
        rules: Rules,
        players: int,
        seed: str | Dealer,
        *,
        listen: bool = False,
        changes: Changes | None = None,
    ) -> None:
        self._prepare(Sheet(rules, players, late=changes.late_seats if changes else ()), listen=listen)
        self.changes = changes
        self._apply_changes()
        self.seed = seed if isinstance(seed, str) else None
        dealer = SeededDealer(seed) if isinstance(seed, str) else seed
        self._steps = self._play(dealer)
        self.view: View | None = next(self._steps, None)

    @classmethod
    def from_view(cls, view: View, seed: str, *, to_end_of_round: bool = False) -> "Game":
        """A game that is at this choice, in which the seed has dealt the hidden cards afresh.

        Its sheet has rows only from here on. In Speed, who is yet to step in this beat is drawn afresh too.
        """
        if not view.moves:
            raise GarbageError(_NO_CHOICE_IN_VIEW())
        game = cls.__new__(cls)
        game._prepare(redealing.sheet_of(view), listen=False)
        game.seed = None
        last_round = view.standing.round if to_end_of_round else None
        game._steps = game._play(SeededDealer(seed), _Start(view, seed), last_round)
        game.view = next(game._steps)
        return game

    def _prepare(self, sheet: Sheet, *, listen: bool) -> None:
        self.sheet = sheet
        self.choices = bytearray()  # each move, as its index among the moves on offer
        self.events: list[Event] | None = [] if listen else None
        self.turns = 0
        self.ended_early = False  # by a stop, or for want of players
        self._look: Callable[[int, tuple[Move, ...]], View]

    def view_of(self, seat: int | None = None) -> View:
        """The table now, as any seat or a watcher sees it. It has moves only for the seat that must choose."""
        if seat is not None and seat not in range(self.sheet.players):
            raise GarbageError(_NO_SUCH_SEAT(last=self.sheet.players - 1, seat=str(seat)))
        if self.view and self.view.seat == seat:
            return self.view
        return self._look(WATCHER if seat is None else seat, ())

    def move(self, move: Move) -> None:
        view = self.view
        if view is None:
            raise IllegalMoveError(_GAME_OVER())
        try:
            index = view.moves.index(move)
        except ValueError:
            raise not_on_offer(move, view.moves) from None
        self.choices.append(index)
        try:
            self.view = self._steps.send(view.moves[index])
        except StopIteration:
            self.view = None

    def _play(
        self, dealer: Dealer, start: _Start | None = None, last_round: int | None = None
    ) -> Generator[View, Move, None]:
        sheet = self.sheet
        setup = table_setup(sheet.rules, sheet.players)
        while not sheet.over and sheet.rounds != last_round:
            deal = len(sheet.rows) + 1
            if self.changes:
                # A latecomer can bring a second deck into play, but only from the round in which they join.
                seated = self.changes.sides_seated(sheet.rounds + 1, sheet.sides) * setup.copies
                setup = setup._replace(cards=bytes(sheet.rules.deck() * sheet.rules.decks(seated)))
            if self.changes and self.seed is not None:
                dealer = SeededDealer(self.changes.seed_of_round(self.seed, sheet.rounds + 1))
            cleared = yield from self._play_deal(setup, dealer, deal, start)
            start = None
            if cleared:
                sheet.add_round(cleared)
                self._apply_changes()
            else:
                sheet.add_blocked()

    def _apply_changes(self) -> None:
        if self.changes and not self.sheet.over:
            self.changes.apply(self.sheet)
            self.ended_early = self.sheet.over

    def _play_deal(
        self, setup: TableSetup, dealer: Dealer, deal: int, start: _Start | None
    ) -> Generator[View, Move, list[int]]:
        """Play one deal, and return the seats that cleared: none if it blocked.

        This is the hot loop of every simulation and series. It is one long function with its state in local
        variables, because a call for each step would slow them all.
        The face-down cards and the stock's order exist nowhere else.
        """
        sheet = self.sheet
        events = self.events
        rules = sheet.rules
        sides = sheet.sides
        speed = rules.speed
        movable_wilds = rules.movable_wilds
        teams = rules.teams
        targets = setup.targets
        sizes = sheet.layouts[:sides]

        if start is None:
            cards_per_side = [size * setup.copies for size in sizes] if teams else sizes
            if self.changes:
                cards_per_side = cards_per_side[: self.changes.sides_seated(sheet.rounds + 1, sides)]
            largest = rules.largest_layout * setup.copies
            face_down, stock = dealer.deal(deal, setup.cards, cards_per_side, largest)
            discards = bytearray([stock.pop(0)] if rules.starter_discard else [])
        else:
            face_down, stock = redealing.hidden_cards(start.view, sides, start.seed)
            discards = bytearray(start.view.discards)
        if events is not None:
            turned_up = discards[0] if discards else 0
            events.append(Dealt([list(layout) for layout in face_down], turned_up, stock.copy()))
        # From here on the top of the stock is last, where it is cheapest to take.
        stock.reverse()

        face_up = bytearray(CELLS_PER_SIDE * sides)
        hands = bytearray(sheet.players)
        # A side's vacancies count how many more cards its layout can take for each target.
        # So a card fits exactly when `vacancies[targets[card]]` is not 0.
        vacancies_by_side = []
        open_positions_by_side = []
        for size in sizes:
            vacancies_by_side.append(setup.vacancies_by_size[size].copy())
            open_positions_by_side.append(setup.positions_by_size[size].copy())
        context = _deal_context(sheet, setup.cards)
        cleared: list[int] = []
        reshuffles = 0
        turns = 0
        first_seat = None
        if start is not None:
            redealing.fill_positions(start.view, setup, vacancies_by_side, open_positions_by_side)
            face_up[:] = start.view.face_up
            hands[:] = start.view.hands
            cleared += start.view.cleared
            reshuffles = 1 if start.view.stock_seen else 0
            first_seat = start.view.seat

        def view(seat: int, moves: tuple[Move, ...]) -> View:
            stock_seen = bytes(sorted(stock)) if reshuffles else b""
            return _new_named_tuple(
                View,
                (
                    seat,
                    moves,
                    context,
                    bytes(face_up),
                    bytes(discards),
                    bytes(hands),
                    len(stock),
                    stock_seen,
                    tuple(cleared),
                ),
            )

        self._look = view
        seats: Iterator[int]
        if speed:
            seats = self._beats(dealer, deal, cleared, first_seat)
        else:
            turn_order = setup.turn_orders[sheet.starter if first_seat is None else first_seat]
            if 0 in sizes:
                turn_order = [seat for seat in turn_order if sheet.layouts[seat]]
            seats = cycle(turn_order)
        for seat in seats:
            side = seat % sides
            open_positions = open_positions_by_side[side]
            if cleared:
                # In Speed it is `_beats` that ends the round.
                if not speed and (seat == cleared[0] or not rules.final_turn):
                    break
                if not open_positions:
                    # This seat's partner has cleared.
                    continue
            vacancies = vacancies_by_side[side]

            # Draw a card, unless one is still in hand from the last beat of Speed, or from a view.
            if hands[seat]:
                card = hands[seat]
                hands[seat] = 0
            else:
                pile = "stock"
                # The seat has a choice of pile only when the top discard fits.
                if discards and vacancies[targets[discards[-1]]]:
                    pile = yield view(seat, _PILES)  # type: ignore[assignment]
                if pile == "discard":
                    card = discards.pop()
                else:
                    if not stock:
                        if not cleared and _is_blocked(discards + hands, targets, vacancies_by_side):
                            break
                        reshuffles += 1
                        stock += reversed(dealer.reshuffle(deal, reshuffles, discards))
                        discards.clear()
                        if events is not None:
                            events.append(Reshuffled(stock[::-1]))
                    card = stock.pop()
                turns += 1
                if events is not None:
                    events.append(Drew(seat, pile, card))
                if speed:
                    hands[seat] = card
                    continue

            # Place the card, and then each card that is picked up, for as long as they fit.
            position = targets[card]
            while vacancies[position]:
                if position != ANYWHERE:
                    vacancies[position] -= 1
                else:
                    position = open_positions[0]
                    # The list is sorted, so its ends differ exactly when there is a choice of position.
                    if position != open_positions[-1]:
                        # A pair's list can hold a position twice, but it is offered once.
                        moves = tuple(dict.fromkeys(open_positions) if teams else open_positions)
                        hands[seat] = card
                        position = yield view(seat, moves)  # type: ignore[assignment]
                        hands[seat] = 0
                    # Under a movable wild, a position can still take its own card.
                    if not movable_wilds:
                        vacancies[position] -= 1

                index = position - 1
                cell = CELLS_PER_SIDE * side + index
                if not face_up[cell]:
                    picked_up = face_down[side][index]
                    open_positions.remove(position)
                elif teams and not face_up[cell + MAX_LAYOUT]:
                    # The first copy is filled, and the second is open.
                    cell += MAX_LAYOUT
                    picked_up = face_down[side][sizes[side] + index]
                    open_positions.remove(position)
                else:
                    # No copy is open, so a wild gives way. If it is not in the first copy, it is in the second.
                    if targets[face_up[cell]] != ANYWHERE:
                        cell += MAX_LAYOUT
                    picked_up = face_up[cell]
                face_up[cell] = card
                if events is not None:
                    copy = 1 if cell % CELLS_PER_SIDE < MAX_LAYOUT else 2
                    events.append(Placed(seat, card, position, copy, picked_up))
                card = picked_up

                if not open_positions:
                    cleared.append(seat)
                    break
                if speed:
                    hands[seat] = card
                    break
                position = targets[card]

            # Discard, unless the card is being held for the next beat of Speed.
            if not hands[seat]:
                discards.append(card)
                if events is not None:
                    events.append(Discarded(seat, card))

        self.turns += turns
        return cleared

    def _beats(self, dealer: Dealer, deal: int, cleared: list[int], first_seat: int | None) -> Iterator[int]:
        """Seats in the order of their steps, until the end of the beat in which someone clears."""
        playing = [seat for seat, size in enumerate(self.sheet.layouts) if size]
        for number in count(1):
            order = dealer.beat(deal, number, playing)
            if number == 1 and first_seat is not None:
                order = order[order.index(first_seat) :]
            if self.events is not None:
                self.events.append(Beat(order))
            yield from order
            if cleared:
                return


def not_on_offer(move: Move, moves: Sequence[Move]) -> IllegalMoveError:
    return IllegalMoveError(_NOT_ON_OFFER(move=repr(move), moves=str(list(moves))))


def _deal_context(sheet: Sheet, cards: bytes) -> DealContext:
    round_number = sheet.rounds + 1
    layouts = tuple(sheet.layouts)
    points = tuple(sheet.points)
    layouts_cleared = tuple(sheet.layouts_cleared)
    return _new_named_tuple(
        DealContext, (sheet.rules, cards, round_number, sheet.starter, layouts, points, layouts_cleared)
    )


def _is_blocked(loose_cards: bytearray, targets: list[int], vacancies_by_side: list[list[int]]) -> bool:
    """Whether none of the cards outside the layouts fits any layout."""
    for vacancies in vacancies_by_side:
        for card in loose_cards:
            if vacancies[targets[card]]:
                return False
    return True


def play(rules: Rules, bots: Sequence[Bot], seed: str, *, listen: bool = False) -> Game:
    """A whole game, with one bot in each seat."""
    game = Game(rules, len(bots), seed, listen=listen)
    while view := game.view:
        game.move(bots[view.seat](view))
    return game


def resume(
    rules: Rules,
    players: int,
    seed: str,
    choices: bytes,
    *,
    listen: bool = False,
    changes: Changes | None = None,
) -> Game:
    """A game as it stood after these choices, ready for its next."""
    game = Game(rules, players, seed, listen=listen, changes=changes)
    for index in choices:
        if game.view is None or index >= len(game.view.moves):
            raise IllegalMoveError(_OTHER_CHOICES())
        game.move(game.view.moves[index])
    return game


def replay(rules: Rules, players: int, seed: str, choices: bytes, *, changes: Changes | None = None) -> Game:
    """A stored game played again, with its events, and with no bot present."""
    game = resume(rules, players, seed, choices, listen=True, changes=changes)
    if game.view:
        raise IllegalMoveError(_TOO_FEW_CHOICES())
    return game
