"""What the engine tells a listener. Records, replays and playthroughs are all made from these."""

from itertools import pairwise
from typing import NamedTuple

from games.errors import GarbageError
from games.messages import Wording

_NO_EVENTS = Wording("engine_no_events", "This game kept no events. Play it with listen=True.")


class Dealt(NamedTuple):
    """A new deal. The stock is listed from its top, and `discard` is 0 if no card is turned up."""

    layouts: list[list[int]]
    discard: int
    stock: list[int]


class Drew(NamedTuple):
    seat: int
    pile: str
    card: int


class Placed(NamedTuple):
    seat: int
    card: int
    position: int
    copy: int  # 1, or 2 for the second copy in a pair's layout
    took: int  # the card that lay there


class Discarded(NamedTuple):
    seat: int
    card: int


class Reshuffled(NamedTuple):
    stock: list[int]


class Beat(NamedTuple):
    order: list[int]


Event = Dealt | Drew | Placed | Discarded | Reshuffled | Beat


def by_deal(events: list[Event] | None) -> list[list[Event]]:
    """A game's events, in a list for each deal that begins with its `Dealt`."""
    if events is None:
        raise GarbageError(_NO_EVENTS())
    starts = [index for index, event in enumerate(events) if isinstance(event, Dealt)]
    boundaries = [*starts, len(events)]
    return [events[start:end] for start, end in pairwise(boundaries)]
