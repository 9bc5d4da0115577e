"""What a series needs from a bot, whether it is a house bot, an upload or a URL."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from games.messages import Message
from games.view import Move, View

MAX_OUTPUT = 8000  # characters kept of what a bot prints in one chunk


@dataclass(frozen=True, eq=False)
class Fault:
    """Something that the bot did wrong. One object that stands for a whole batch counts once."""

    message: Message
    line: int | None = None
    view: View | None = None  # the view that caused it, if that is known


def distinct(faults: Iterable[Fault]) -> list[Fault]:
    """The first fault with each message and line."""
    first: dict[tuple[Message, int | None], Fault] = {}
    for fault in faults:
        first.setdefault((fault.message, fault.line), fault)
    return list(first.values())


class Instance(Protocol):
    """One running copy of a bot. An exception from it is a failure of the site, and never counts as a fault."""

    @property
    def most_fuel(self) -> int | None:
        """The most that one decision of a sample has used, if that is being measured."""

    def choose(self, views: Sequence[View]) -> Sequence[Move | Fault]:
        """For each view, one of its moves or a fault."""

    def close(self) -> str:
        """Release the instance, and return what the bot printed."""


class SeriesBot(Protocol):
    @property
    def remembers(self) -> bool:
        """Whether it could carry hidden cards from one instance to the next."""

    def instance(self, seed: str) -> Instance: ...
