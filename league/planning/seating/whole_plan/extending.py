"""Building a plan one sitting at a time, each drawn against the sittings before it.

This adapts a design to a room's wishes and partners, and adds sittings where the design is too short. The
searches over a whole plan start from the result.
"""

from collections.abc import Sequence

from games.seeds import derive, shuffled
from league.planning.seating.designs.fitting import most_repeat_free_sittings
from league.planning.seating.history import HistoryTally
from league.planning.seating.one_sitting.draw import Draw
from league.planning.seating.one_sitting.sit_outs import sit_out_order
from league.planning.seating.room import Room, Seating

# The budget for annealing, in swaps tried. Each sitting gets its share of the first, and the second in full.
_TRIES_PER_PLAN = 12_000
_TRIES_PER_PLAYER = 4


def extend_plan(start: Sequence[Seating], count: int, room: Room, sittings: int) -> list[Seating]:
    """A plan of this many sittings: those of `start`, adapted to the room, and then newly drawn ones."""
    tries = _TRIES_PER_PLAN // max(sittings, 1) + _TRIES_PER_PLAYER * count
    tries_to_adapt = tries if room.wishes or room.pairs else 0
    # Once everyone has met everyone, or nearly, no new sitting is better than playing the same ones again.
    should_cycle = len(start) > 1 and len(start) >= most_repeat_free_sittings(count, room)

    tally = HistoryTally(room)
    plan = []
    for index in range(sittings):
        if index < len(start) or should_cycle:
            planned = start[index % len(start)]
            draw = Draw(sit_out_order(range(count), tally, planned.sitting_out), room, tally)
            seating = draw.from_plan(planned, tries_to_adapt, seed=str(index))
        else:
            seating = draw_new_sitting(count, room, tally, tries, index)
        plan.append(seating)
        tally.add(seating)
    return plan


def adapt_plan(plan: Sequence[Seating], count: int, room: Room) -> list[Seating]:
    """The same number of sittings, changed as far as the room's wishes and partners require."""
    return extend_plan(plan, count, room, len(plan))


def draw_new_sitting(count: int, room: Room, tally: HistoryTally, tries: int, index: int) -> Seating:
    """Draw the sitting at this index of a plan. The index is also its seed."""
    field = shuffled(range(count), derive("plan", index))
    draw = Draw(sit_out_order(field, tally), room, tally)
    return draw.from_scratch(tries, seed=str(index))
