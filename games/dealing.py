"""Where a game's chance comes from."""

from collections.abc import Sequence
from typing import Protocol

from games.seeds import shuffled


class Dealer(Protocol):
    """Deals count from 1, blocked ones included. A stock is listed from its top."""

    def deal(
        self, deal: int, cards: Sequence[int], sizes: Sequence[int], largest: int
    ) -> tuple[list[list[int]], list[int]]:
        """The face-down cards of each layout, in the given sizes, and the stock."""

    def reshuffle(self, deal: int, number: int, cards: Sequence[int]) -> list[int]:
        """The discard pile as a new stock."""

    def beat(self, deal: int, number: int, seats: Sequence[int]) -> list[int]:
        """The order of the seats in one beat of Speed."""


class SeededDealer:
    def __init__(self, seed: str) -> None:
        self._seed = seed

    def deal(
        self, deal: int, cards: Sequence[int], sizes: Sequence[int], largest: int
    ) -> tuple[list[list[int]], list[int]]:
        # Each layout and the stock take fixed places in the shuffle, whatever the layout sizes.
        # Replays of a seed with the seats rotated then stay alike for longer, which cancels more luck.
        order = shuffled(cards, f"{self._seed}/deal/{deal}")
        stock = order[len(sizes) * largest :]
        layouts = []
        start = 0
        for size in sizes:
            layouts.append(order[start : start + size])
            # Cards that a smaller layout leaves unused go to the bottom of the stock.
            stock += order[start + size : start + largest]
            start += largest
        return layouts, stock

    def reshuffle(self, deal: int, number: int, cards: Sequence[int]) -> list[int]:
        return shuffled(cards, f"{self._seed}/deal/{deal}/stock/{number}")

    def beat(self, deal: int, number: int, seats: Sequence[int]) -> list[int]:
        return shuffled(seats, f"{self._seed}/deal/{deal}/beat/{number}")
