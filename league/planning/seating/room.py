"""What is asked for, and what comes back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Seating:
    """One sitting: its tables, each in seat order, and anyone who could not be seated."""

    tables: Sequence[Sequence[int]]
    sitting_out: Sequence[int] = ()


@dataclass(frozen=True)
class Wish:
    """For "table", `other` is a table number from 1. Outside team games, "partners" means "together"."""

    kind: Literal["apart", "together", "partners", "table"]
    player: int
    other: int


@dataclass(frozen=True)
class Room:
    largest: int
    pairs: bool = False
    max_tables: int | None = None
    wishes: Sequence[Wish] = ()
