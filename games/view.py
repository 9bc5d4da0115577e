"""What can be seen of a table, and the moves on offer to the seat that is looking."""

from collections.abc import Callable
from typing import NamedTuple

from games.cards import RANKS, copies_by_rank
from games.rules import MAX_LAYOUT, Rules

#: "stock" or "discard" for a draw; a position, from 1, for a wild.
Move = str | int

#: `View.face_up` has this many cells for each side: one for each position, then a pair's second copies.
CELLS_PER_SIDE = 2 * MAX_LAYOUT

#: The seat in the view of someone who is only watching.
WATCHER = -1


class DealContext(NamedTuple):
    """The part of a view that holds for a whole deal. Tuples are by seat."""

    rules: Rules
    cards: bytes  # every card in play, in a fixed order
    round: int
    starter: int
    layouts: tuple[int, ...]
    points: tuple[int, ...]
    layouts_cleared: tuple[int, ...]


class View(NamedTuple):
    """A snapshot that holds no face-down card, no stock order and no seed."""

    seat: int
    moves: tuple[Move, ...]
    standing: DealContext
    face_up: bytes  # `CELLS_PER_SIDE` cells for each side, with 0 where no card shows
    discards: bytes  # the top card is last
    hands: bytes  # by seat; a card in hand has been turned up for all to see
    stock_size: int
    stock_seen: bytes  # after a reshuffle everyone knows what is in the stock, though not its order
    cleared: tuple[int, ...]

    def layout(self, seat: int) -> list[int]:
        """The cards that a seat's layout shows, by position, with 0 where one is face down.

        A pair's layout lists every position's first copy and then every second copy.
        """
        size = self.standing.layouts[seat]
        if not self.standing.rules.teams:
            start = CELLS_PER_SIDE * seat
            return list(self.face_up[start : start + size])
        pairs = len(self.hands) // 2
        first_start = CELLS_PER_SIDE * (seat % pairs)
        second_start = first_start + MAX_LAYOUT
        first_copies = self.face_up[first_start : first_start + size]
        second_copies = self.face_up[second_start : second_start + size]
        return list(first_copies + second_copies)

    def unseen(self) -> list[int]:
        """For each rank, at its own index, how many copies are face down or in the stock."""
        unseen = list(copies_by_rank(self.standing.cards))
        showing = self.face_up + self.discards + self.hands
        # The second argument drops the zeros, which are not cards.
        for rank in showing.translate(RANKS, b"\0"):
            unseen[rank] -= 1
        return unseen


Bot = Callable[[View], Move]
