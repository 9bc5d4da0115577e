"""Plans with the fewest repeats, for players numbered from 0.

Nothing here takes a seed. The caller's seed decides who gets which number, so every seed does equally well.
"""

from collections.abc import Sequence
from math import comb
from operator import itemgetter

from games.seeds import derive, shuffled
from league.planning.seating.designs.fitting import designed, longest_possible
from league.planning.seating.history import Past, repeats
from league.planning.seating.one_sitting.draw import Draw, in_turn
from league.planning.seating.room import Room, Seating, table_sizes
from league.planning.seating.whole_plan import tabu
from league.planning.seating.whole_plan.tabu import MEETING, Tabu
from league.planning.seating.wishes import Ties

# Budgets, in swaps tried one sitting at a time and in the steps of the two larger searches.
_TRIES = 12_000
_SYMMETRY = 56_000
_QUICK_TABU = 600
_TABU = 2_500
_DRAWING = 10  # what drawing one sitting counts for, in tabu steps


def fewest_repeats(count: int, room: Room, sittings: int) -> list[Seating]:
    run = designed(count, room, sittings)
    if count > tabu.MOST_PLAYERS:
        return extended(run if len(run) == sittings else [], count, room, sittings)
    floor = _least_price(count, room, sittings)
    price, best = _polished(extended(run, count, room, sittings), count, room, _QUICK_TABU, floor)
    if price >= floor + MEETING and len(longer := designed(count, room, sittings, _SYMMETRY)) > len(run):
        start = extended(longer, count, room, sittings)
    else:
        start = best
    if price > floor:
        price, best = min((price, best), _polished(start, count, room, _TABU, floor), key=itemgetter(0))
    if price > floor:
        # A design can be a dead end, so try without one too.
        start = extended([], count, room, sittings)
        price, best = min((price, best), _polished(start, count, room, _TABU, floor), key=itemgetter(0))
    # The search over the whole plan knows nothing of partners.
    return extended(best, count, room, sittings) if room.pairs else best


def longest_run(count: int, room: Room) -> list[Seating]:
    """A design if there is one, and then one more sitting at a time while the search can clear its repeats."""
    ties, most = Ties(room), longest_possible(count, room)
    run = [] if ties.groups else designed(count, room, most, _SYMMETRY)
    plan = extended(run, count, room, len(run))
    plan = plan[: next((done for done in range(len(plan)) if repeats(plan[done], plan[:done], room)), None)]
    past, work = Past(room, plan), _TABU
    while len(plan) < most and work > 0:
        longer = [*plan, next_sitting(count, room, past, 40 * count, len(plan))]
        if repeats(longer[-1], plan, room):
            search = Tabu(longer, count, _squares(len(longer)), wished(room))
            floor = MEETING * (1 + _bonded_cost(longer, ties)) - 1
            longer = search.improve(work, floor)
            if search.price > floor:
                break
            past, work = Past(room, longer[:-1]), work - search.steps - 2 * count
        plan, work = longer, work - _DRAWING
        past.add(plan[-1])
    return extended(plan, count, room, len(plan)) if room.pairs else plan


def extended(run: Sequence[Seating], count: int, room: Room, sittings: int) -> list[Seating]:
    """The run, mended to suit the room, and then further sittings drawn one at a time."""
    past, plan = Past(room), []
    tries = _TRIES // max(sittings, 1) + 4 * count
    # Once everyone has met everyone, or nearly, nothing beats going round again.
    again = len(run) > 1 and len(run) >= longest_possible(count, room)
    for number in range(sittings):
        if number < len(run) or again:
            planned = run[number % len(run)]
            draw = Draw(in_turn(range(count), past, planned.sitting_out), room, past)
            plan.append(draw.following(planned, tries if room.wishes or room.pairs else 0, str(number)))
        else:
            plan.append(next_sitting(count, room, past, tries, number))
        past.add(plan[-1])
    return plan


def next_sitting(count: int, room: Room, past: Past, tries: int, number: int) -> Seating:
    field = shuffled(range(count), derive("plan", number))
    return Draw(in_turn(field, past), room, past).afresh(tries, str(number))


def wished(room: Room) -> set[int]:
    """Those whom the search over a whole plan must leave where they are, since it knows nothing of wishes."""
    return {player for wish in room.wishes for player in wish.people}


def _polished(
    plan: list[Seating], count: int, room: Room, work: int, floor: int
) -> tuple[int, list[Seating]]:
    search = Tabu(plan, count, _squares(len(plan)), wished(room))
    plan = search.improve(work, floor)
    return search.price, plan


def _squares(sittings: int) -> list[int]:
    return [max(0, meetings - 1) ** 2 for meetings in range(sittings + 1)]


def _bonded_cost(plan: Sequence[Seating], ties: Ties) -> int:
    """The cost of the meetings that were wished for."""
    return sum(
        comb(len(group), 2) * max(0, sum(group[0] not in seating.sitting_out for seating in plan) - 1) ** 2
        for group in ties.groups_of(ties.groups)
    )


def _least_price(count: int, room: Room, sittings: int) -> int:
    """A price that no plan can beat, so that the search can stop there."""
    sizes = table_sizes(count, room)
    pairs = comb(count, 2)
    each, extra = divmod(sittings * sum(comb(size, 2) for size in sizes), pairs)
    spread = (pairs - extra) * max(0, each - 1) ** 2 + extra * each**2
    # With fewer tables than seats at one, some who sit together must have done so in each other sitting.
    crowded = sum(
        comb((size + table) // len(sizes), 2) for size in sizes for table in range(min(len(sizes), 6))
    )
    return MEETING * max(spread, comb(sittings, 2) * crowded if sum(sizes) == count and len(sizes) < 6 else 0)
