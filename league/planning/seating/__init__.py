"""Who sits where: seeded functions on plain data. See docs/seating.md."""

from league.planning.seating.history import repeats
from league.planning.seating.next_sitting import seat_by_standing, seat_next
from league.planning.seating.plans import opening_plan, plan_ahead, round_robin
from league.planning.seating.room import Room, Seating, Wish
from league.planning.seating.wishes import check_wishes, unmet

__all__ = [
    "Room",
    "Seating",
    "Wish",
    "check_wishes",
    "opening_plan",
    "plan_ahead",
    "repeats",
    "round_robin",
    "seat_by_standing",
    "seat_next",
    "unmet",
]
