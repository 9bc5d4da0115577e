"""What one seat can see when it has a choice to make."""

from collections.abc import Callable
from typing import NamedTuple

from games.cards import RANKS
from games.rules import Rules

#: "stock" or "discard" for a draw; a position, from 1, for a wild.
Move = str | int


class Standing(NamedTuple):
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
    standing: Standing
    face_up: bytes  # twenty cells for each side: positions 1 to 10, then a pair's second copies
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
            return list(self.face_up[20 * seat : 20 * seat + size])
        start = 20 * (seat % (len(self.hands) // 2))
        return list(self.face_up[start : start + size] + self.face_up[start + 10 : start + 10 + size])

    def unseen(self) -> list[int]:
        """For each rank, at its own index, how many copies are face down or in the stock."""
        cards = self.standing.cards.translate(RANKS)
        showing = (self.face_up + self.discards + self.hands).translate(RANKS)
        return [0, *(cards.count(rank) - showing.count(rank) for rank in range(1, 15))]


Bot = Callable[[View], Move]
