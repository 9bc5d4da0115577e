"""The one engine. It plays every forced step by itself, and stops wherever a seat has a real choice."""

from collections.abc import Generator, Iterator, Sequence
from functools import lru_cache
from itertools import count, cycle

from games.cards import JOKER_RANK, RANK_NAMES, RANKS
from games.dealing import Dealer, SeededDealer
from games.errors import IllegalMoveError
from games.events import Beat, Dealt, Discarded, Drew, Event, Placed, Reshuffled
from games.rules import Rules
from games.scoring import Sheet
from games.view import Bot, Move, Standing, View

_PILES = ("stock", "discard")
_WILD = 11  # where a wild "belongs"; positions are 1 to 10, and 0 is nowhere
_snapshot = tuple.__new__  # a third of the cost of a named tuple's own constructor


class Game:
    """One game. `view` shows the choice at hand, `move` answers it, and `view` is None at the end.

    The rules, the seed and `choices` replay it exactly. With `listen`, `events` holds every step.
    """

    def __init__(self, rules: Rules, players: int, seed: str | Dealer, *, listen: bool = False) -> None:
        self.sheet = Sheet(rules, players)
        self.seed = seed if isinstance(seed, str) else None
        self.choices = bytearray()  # each move, as its index among the moves on offer
        self.events: list[Event] | None = [] if listen else None
        self.turns = 0
        self._steps = self._play(SeededDealer(seed) if isinstance(seed, str) else seed)
        self.view: View | None = next(self._steps, None)

    def move(self, move: Move) -> None:
        view = self.view
        if view is None:
            raise IllegalMoveError("The game is over.")
        try:
            self.choices.append(index := view.moves.index(move))
        except ValueError:
            raise IllegalMoveError(f"{move!r} is not one of the moves {list(view.moves)}.") from None
        try:
            self.view = self._steps.send(view.moves[index])
        except StopIteration:
            self.view = None

    def _play(self, dealer: Dealer) -> Generator[View, Move, None]:
        sheet = self.sheet
        while not sheet.over:
            cleared = yield from self._play_deal(dealer, len(sheet.rows) + 1)
            if cleared:
                sheet.add_round(cleared)
            else:
                sheet.add_blocked()

    def _play_deal(self, dealer: Dealer, deal: int) -> Generator[View, Move, list[int]]:
        """Play one deal, and return the seats that cleared: none if it blocked.

        This is the hot loop of every simulation and series, so its state is in plain local variables.
        The face-down cards and the stock's order exist nowhere else.
        """
        sheet, events = self.sheet, self.events
        rules, players, sides = sheet.rules, sheet.players, sheet.sides
        speed, movable, copies = rules.speed, rules.movable_wilds, players // sides
        cards, belongs, full_room, all_open, turn_orders = _tables(rules, players)
        sizes = sheet.layouts[:sides]

        face_down, stock = dealer.deal(
            deal, cards, [size * 2 for size in sizes] if copies == 2 else sizes, rules.largest_layout * copies
        )
        discards = bytearray([stock.pop(0)] if rules.starter_discard else ())
        if events is not None:
            events.append(Dealt([*map(list, face_down)], discards[0] if discards else 0, stock[:]))
        stock.reverse()
        face_up = bytearray(20 * sides)
        hands = bytearray(players)
        # rooms[side][n] counts the copies of position n that could take their own card, so a card fits if it is not 0.
        rooms = [full_room[size][:] for size in sizes]
        open_positions = [all_open[size][:] for size in sizes]
        standing = _snapshot(
            Standing,
            (rules, cards, sheet.rounds + 1, sheet.starter, tuple(sheet.layouts), tuple(sheet.points),
             tuple(sheet.layouts_cleared)),
        )  # fmt: skip
        cleared: list[int] = []
        reshuffles = turns = 0

        def view(seat: int, moves: tuple[Move, ...]) -> View:
            seen = bytes(sorted(stock)) if reshuffles else b""
            return _snapshot(
                View,
                (seat, moves, standing, bytes(face_up), bytes(discards), bytes(hands), len(stock), seen,
                 tuple(cleared)),
            )  # fmt: skip

        for seat in self._beats(dealer, deal, cleared) if speed else cycle(turn_orders[sheet.starter]):
            side = seat % sides
            still_open = open_positions[side]
            if cleared:
                if not speed and (seat == cleared[0] or not rules.final_turn):
                    break
                if not still_open:
                    continue
            room = rooms[side]

            if speed and hands[seat]:
                card = hands[seat]
                hands[seat] = 0
            else:
                if discards and room[belongs[discards[-1]]] and (yield view(seat, _PILES)) == "discard":
                    card, pile = discards.pop(), "discard"
                else:
                    if not stock:
                        outside = discards + hands
                        if not cleared and not any(each[belongs[card]] for each in rooms for card in outside):
                            break
                        reshuffles += 1
                        stock += reversed(dealer.reshuffle(deal, reshuffles, discards))
                        discards.clear()
                        if events is not None:
                            events.append(Reshuffled(stock[::-1]))
                    card, pile = stock.pop(), "stock"
                turns += 1
                if events is not None:
                    events.append(Drew(seat, pile, card))
                if speed:
                    hands[seat] = card
                    continue

            while room[position := belongs[card]]:
                if position != _WILD:
                    room[position] -= 1
                else:
                    position = still_open[0]
                    if position != still_open[-1]:
                        hands[seat] = card
                        moves = tuple(still_open if copies == 1 else dict.fromkeys(still_open))
                        position = yield view(seat, moves)  # type: ignore[assignment]
                        hands[seat] = 0
                    if not movable:
                        room[position] -= 1

                cell = 20 * side + position - 1
                if not face_up[cell]:
                    took = face_down[side][position - 1]
                    still_open.remove(position)
                elif copies == 2 and not face_up[cell + 10]:
                    cell += 10
                    took = face_down[side][sizes[side] + position - 1]
                    still_open.remove(position)
                else:
                    # No copy is open, so a wild gives way.
                    if belongs[face_up[cell]] != _WILD:
                        cell += 10
                    took = face_up[cell]
                face_up[cell] = card
                if events is not None:
                    events.append(Placed(seat, card, position, cell % 20 // 10 + 1, took))
                card = took

                if not still_open:
                    cleared.append(seat)
                    break
                if speed:
                    hands[seat] = card
                    break

            if not hands[seat]:
                discards.append(card)
                if events is not None:
                    events.append(Discarded(seat, card))

        self.turns += turns
        return cleared

    def _beats(self, dealer: Dealer, deal: int, cleared: list[int]) -> Iterator[int]:
        """Seats in the order of their steps, until the end of the beat in which someone clears."""
        for number in count(1):
            order = dealer.beat(deal, number, range(self.sheet.players))
            if self.events is not None:
                self.events.append(Beat(order))
            yield from order
            if cleared:
                return


@lru_cache(maxsize=64)
def _tables(
    rules: Rules, players: int
) -> tuple[bytes, list[int], list[list[int]], list[list[int]], list[list[int]]]:
    """What never changes at a table: its cards, where each belongs, fresh layouts by size, and turn orders."""
    copies = players // rules.sides(players)
    wilds = (RANK_NAMES.index(rules.wild), JOKER_RANK)
    return (
        bytes(rules.deck() * rules.decks(players)),
        [_WILD if rank in wilds else rank if rank <= 10 else 0 for rank in RANKS],
        [[0, *[copies] * size, *[0] * (10 - size), 1] for size in range(11)],
        [sorted([*range(1, size + 1)] * copies) for size in range(11)],
        [[(starter + step) % players for step in range(players)] for starter in range(players)],
    )


def play(rules: Rules, bots: Sequence[Bot], seed: str, *, listen: bool = False) -> Game:
    """A whole game, with one bot in each seat."""
    game = Game(rules, len(bots), seed, listen=listen)
    while view := game.view:
        game.move(bots[view.seat](view))
    return game


def replay(rules: Rules, players: int, seed: str, choices: bytes) -> Game:
    """A stored game played again, with its events, and with no bot present."""
    game = Game(rules, players, seed, listen=True)
    for index in choices:
        if game.view is None or index >= len(game.view.moves):
            raise IllegalMoveError("These choices were not made in this game.")
        game.move(game.view.moves[index])
    if game.view:
        raise IllegalMoveError("These choices stop before the game does.")
    return game
