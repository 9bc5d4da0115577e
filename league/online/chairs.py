"""Who makes the moves from each chair of an online game.

A chair is one hand of cards. It is usually one seat of a table, but a pair in a bracket has one seat and two chairs.
Chairs count from 0, and the engine calls them seats. In the JSON, and to people, a seat's number counts from 1.
"""

from dataclasses import dataclass
from typing import Any

#: This house bot makes the move when time runs out, or when an uploaded or remote bot fails to.
PLAIN_BOT = "greedy"
#: After this many faults in a game, a bot is not asked again.
MAX_FAULTS = 3
#: After this many missed moves running, a bot takes a person's seat.
MAX_MISSED_MOVES = 2


@dataclass
class Chair:
    """A chair belongs to a person (`holder`), a house bot (`house`) or another bot (`version`)."""

    #: For a person, their player's id at a table, or their seat's number in a friendly.
    holder: int | None = None
    #: For a house bot, its name.
    house: str = ""
    #: For any other bot, the ids of its version and its owner.
    version: int | None = None
    owner: int | None = None
    faults: int = 0
    #: It is a `Message`, as JSON.
    first_fault: dict[str, Any] | None = None
    #: The house bot that is playing for the person.
    stand_in: str = ""
    #: The house bot that has played for them at any time since the last round was saved.
    stood_in: str = ""
    #: Whether the person has made a move of their own, and whether a bot or the clock has made one for them.
    has_moved: bool = False
    was_moved_for: bool = False
    #: How many times running their time has run out.
    missed_moves: int = 0
    #: While they are connected, when their page was last heard from, in seconds since 1970.
    seen_at: float | None = None
    #: How many choices the game had when this person sat down. A substitute made none of those.
    choices_before: int = 0

    @property
    def is_person(self) -> bool:
        return self.holder is not None

    @property
    def waits_for_person(self) -> bool:
        return self.is_person and not self.stand_in

    @property
    def is_connected(self) -> bool:
        return self.seen_at is not None

    @property
    def house_bot(self) -> str:
        """The name of the house bot that moves from this chair. It is empty if none does."""
        if self.faults >= MAX_FAULTS:
            return PLAIN_BOT
        return self.house or self.stand_in

    @property
    def is_unattended(self) -> bool:
        """Whether moves have been made for a person who has made none, and so may never have come."""
        return self.is_person and self.was_moved_for and not self.has_moved

    def as_dict(self) -> dict[str, object]:
        return dict(vars(self))

    def before_play(self) -> "Chair":
        """Return a chair for the same person or bot, with no history."""
        return Chair(holder=self.holder, house=self.house, version=self.version, owner=self.owner)
