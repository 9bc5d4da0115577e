"""The view that a Garbage bot is given, for your editor. Save this beside your bot, which begins:

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from garbage_view import Move, View

def choose(view: "View") -> "Move":

A rank is a number: ace 1, two to ten 2-10, jack 11, queen 12, king 13, joker 14. 0 is a face-down card, or none.
"""

from typing import Any, Literal, TypedDict

Move = Literal["stock", "discard"] | int


class Seat(TypedDict):
    seat: int
    """Its number, from 1."""
    size: int
    """The number of positions in its layout."""
    layout: list[int]
    """layout[position - 1] is the rank showing there. A pair lists all first copies, then all second copies."""
    hand: int
    """The card that it has turned up and not yet played, or 0."""
    points: int
    layouts_cleared: int


class Rules(TypedDict):
    first_layout: int
    last_layout: int
    rounds: int | None
    advance: Literal["clearers", "everyone"]
    next_starter: Literal["rotate", "winner"]
    two_decks_from: int
    starter_discard: bool
    final_turn: bool
    wild: Literal["J", "K"]
    movable_wilds: bool
    jokers: bool
    removed: str
    teams: bool
    speed: bool


class View(TypedDict):
    version: int
    choice: Literal["draw", "wild"]
    moves: list[Any]
    """What you may return: ["stock", "discard"] for a draw, or the open positions in rising order for a wild."""
    card: int
    """The top discard, or the wild that you hold."""
    you: Seat
    rivals: list[Seat]
    """Clockwise from you: the first plays next, and the last plays before you."""
    partner: Seat | None
    discards: list[int]
    """The top card is last."""
    unseen: list[int]
    """unseen[rank] is how many cards of that rank are face down or in the stock."""
    stock_size: int
    stock_seen: list[int]
    """The stock's ranks in rising order, once it has been made from the discards. Until then it is empty."""
    round: int
    starter: int
    """The seat that opened this round."""
    cleared: list[int]
    """The seats that have cleared in this round. If there are any, this is your final turn."""
    rules: Rules
