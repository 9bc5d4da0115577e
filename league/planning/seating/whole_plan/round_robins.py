"""Round robins, for players numbered from 0: every pair meets, in as few sittings as can be found."""

from dataclasses import replace
from itertools import combinations
from math import comb

from games.seeds import derive, shuffled
from league.planning.seating.designs.constructions import circle
from league.planning.seating.designs.fitting import designed, renumbered
from league.planning.seating.history import Past
from league.planning.seating.one_sitting.draw import Draw, in_turn
from league.planning.seating.room import Room, Seating, Wish, table_sizes
from league.planning.seating.whole_plan.fewest_repeats import extended, wished
from league.planning.seating.whole_plan.tabu import MEETING, Tabu
from league.planning.seating.wishes import Ties, unmet

_SYMMETRY = 24_000
_TABU = 6_000
_TRIES_A_PLAYER = 25


def head_to_head(count: int, room: Room) -> list[Seating]:
    """Each pair exactly once, except those kept apart. A small room takes the same games a few at a time."""
    ties, tables = Ties(room), len(table_sizes(count, room))
    games = [game for sitting in circle(count, count) for game in sitting]
    plan = []
    for start in range(0, len(games), tables):
        allowed = [
            game for game in games[start : start + tables] if game[1] not in ties.apart.get(game[0], ())
        ]
        if allowed:
            plan.append(Seating(renumbered(allowed, ties), sorted(set(range(count)).difference(*allowed))))
    return plan or head_to_head(count, replace(room, wishes=()))


def everyone_meets(count: int, room: Room) -> list[Seating]:
    fewest = fewest_sittings(count, room)
    run = [] if Ties(room).groups else designed(count, room, count, _SYMMETRY)
    options = []
    for start in [run, []] if len(run) > 1 else [[]]:
        options.append(
            _shortened(_completed(extended(start, count, room, len(start)), count, room), count, room)
        )
        if len(options[-1]) <= fewest:
            break
    return min(options, key=len)


def fewest_sittings(count: int, room: Room) -> int:
    sizes = table_sizes(count, room)
    return max(-(-comb(count, 2) // sum(comb(size, 2) for size in sizes)), -(-(count - 1) // (sizes[0] - 1)))


def _completed(plan: list[Seating], count: int, room: Room) -> list[Seating]:
    """Add sittings until all have met who can. Each is built round one pair who have not, so this ends."""
    past, ties = Past(room, plan, escalation=0), Ties(room)
    waiting = [pair for pair in combinations(range(count), 2) if not ties.cannot_meet(*pair)]
    while waiting := [(one, other) for one, other in waiting if other not in past.cost[one]]:
        pair = max(waiting, key=lambda pair: past.sit_outs[pair[0]] + past.sit_outs[pair[1]])
        waiting.remove(pair)
        asked = replace(room, wishes=[*room.wishes, Wish("together", *pair)])
        group = ties.group(pair[0]) + ties.group(pair[1])
        seed = derive("round robin", len(plan))
        due = sorted(in_turn(shuffled(range(count), seed), past), key=group.__contains__)
        seating = Draw(due, asked, past).afresh(_TRIES_A_PLAYER * count, seed)
        if not any(pair[0] in table and pair[1] in table for table in seating.tables):
            # The search has traded them for others who were due to play. Without it, they keep their seats.
            seating = Draw(due, asked, past).afresh(0, seed)
        if not plan or len(unmet(seating, asked)) <= len(unmet(plan[0], room)):
            plan.append(seating)
            past.add(seating)
    return plan or extended([], count, room, 1)


def _shortened(plan: list[Seating], count: int, room: Room) -> list[Seating]:
    """Drop the last sitting for as long as the search can make up its meetings in the others."""
    if room.pairs:
        return plan  # the search would part partners
    costs, frozen = [1] + [0] * len(plan), wished(room)
    floor = Tabu(plan, count, costs, frozen).price // MEETING * MEETING + MEETING - 1
    work, fewest = _TABU, fewest_sittings(count, room)
    while len(plan) > fewest and work > 0:
        search = Tabu(plan[:-1], count, costs, frozen)
        shorter = search.improve(work, floor)
        if search.price > floor:
            break
        plan, work = shorter, work - search.steps - 2 * count
    return plan
