"""The searches behind `round_robin`, for players numbered from 0.

At tables of two, the circle method gives every pair exactly one game. At larger tables the plan starts from a
design, adds sittings until every pair has met, and then uses tabu search to do without the last sittings.
"""

from dataclasses import replace
from itertools import combinations
from math import ceil, comb

from games.seeds import derive, shuffled
from league.planning.seating.designs.constructions import circle_design
from league.planning.seating.designs.fitting import designed_sittings, in_wished_table_order, seating_of
from league.planning.seating.history import HistoryTally
from league.planning.seating.one_sitting.draw import Draw
from league.planning.seating.one_sitting.sit_outs import sit_out_order
from league.planning.seating.room import Room, Seating, Wish, table_sizes
from league.planning.seating.whole_plan.extending import adapt_plan, extend_plan
from league.planning.seating.whole_plan.tabu import PRICE_PER_COST, TabuSearch, highest_price_with_cost
from league.planning.seating.wishes import AcceptedWishes, unmet

# Budgets, in the units of work that each search counts.
_SYMMETRY_WORK = 24_000
_TABU_WORK = 6_000
_TRIES_PER_PLAYER = 25


def at_tables_of_two(count: int, room: Room) -> list[Seating]:
    """Each pair exactly once, except those kept apart. A small room takes the same games a few at a time."""
    accepted = AcceptedWishes(room)
    table_count = len(table_sizes(count, room))
    games = [game for sitting in circle_design(count, wanted=count) for game in sitting]
    plan = []
    for start in range(0, len(games), table_count):
        tables = [
            [one, other]
            for one, other in games[start : start + table_count]
            if other not in accepted.kept_apart.get(one, ())
        ]
        if tables:
            plan.append(seating_of(in_wished_table_order(tables, accepted), count))
    if not plan:
        # The wishes forbid every game, so they are ignored.
        return at_tables_of_two(count, replace(room, wishes=()))
    return plan


def at_larger_tables(count: int, room: Room) -> list[Seating]:
    """Every pair at least once. The plan is the shorter of one from a design and one from scratch."""
    has_groups = bool(AcceptedWishes(room).groups)
    design = [] if has_groups else designed_sittings(count, room, wanted=count, symmetry_work=_SYMMETRY_WORK)
    if len(design) <= 1:
        return _round_robin_from([], count, room)

    from_design = _round_robin_from(design, count, room)
    if len(from_design) <= fewest_sittings_possible(count, room):
        return from_design
    from_scratch = _round_robin_from([], count, room)
    return min(from_design, from_scratch, key=len)


def fewest_sittings_possible(count: int, room: Room) -> int:
    """A lower bound on the length of a round robin."""
    sizes = table_sizes(count, room)
    meetings_per_sitting = sum(comb(size, 2) for size in sizes)
    for_all_pairs = ceil(comb(count, 2) / meetings_per_sitting)
    opponents_per_sitting = max(sizes) - 1
    for_one_player = ceil((count - 1) / opponents_per_sitting)
    return max(for_all_pairs, for_one_player)


def _round_robin_from(design: list[Seating], count: int, room: Room) -> list[Seating]:
    start = adapt_plan(design, count, room)
    complete = _add_sittings_until_all_meet(start, count, room)
    return _drop_spare_sittings(complete, count, room)


def _add_sittings_until_all_meet(start: list[Seating], count: int, room: Room) -> list[Seating]:
    """Each new sitting is drawn round one pair who have not met. No pair is tried twice, so the loop ends."""
    plan = list(start)
    # All that matters here is whether a pair have met, so a third meeting costs no more than a second.
    tally = HistoryTally(room, plan, cost_increase=0)
    accepted = AcceptedWishes(room)

    def yet_to_meet(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
        return [(one, other) for one, other in pairs if other not in tally.repeat_costs[one]]

    def combined_sit_outs(pair: tuple[int, int]) -> int:
        one, other = pair
        return tally.sit_outs[one] + tally.sit_outs[other]

    allowed_pairs = [pair for pair in combinations(range(count), 2) if not accepted.why_cannot_meet(*pair)]
    waiting = yet_to_meet(allowed_pairs)
    while waiting:
        one, other = max(waiting, key=combined_sit_outs)
        waiting.remove((one, other))
        room_with_pair = replace(room, wishes=[*room.wishes, Wish("together", one, other)])
        must_play = accepted.group_of(one) + accepted.group_of(other)
        seed = derive("round robin", len(plan))
        queue = sit_out_order(shuffled(range(count), seed), tally)
        queue = _moved_to_end(queue, must_play)

        seating = Draw(queue, room_with_pair, tally).from_scratch(_TRIES_PER_PLAYER * count, seed)
        pair_meets = any(one in table and other in table for table in seating.tables)
        if not pair_meets:
            # Annealing has swapped the pair for others who were due to play. Without it, they keep their seats.
            seating = Draw(queue, room_with_pair, tally).from_scratch(tries=0, seed=seed)

        # A sitting is not worth adding if it breaks more wishes than the first one had to.
        if not plan or len(unmet(seating, room_with_pair)) <= len(unmet(plan[0], room)):
            plan.append(seating)
            tally.add(seating)
        waiting = yet_to_meet(waiting)

    if not plan:
        # The wishes let no pair meet, but a plan needs at least one sitting.
        return extend_plan([], count, room, sittings=1)
    return plan


def _moved_to_end(queue: list[int], players: tuple[int, ...]) -> list[int]:
    front = [player for player in queue if player not in players]
    back = [player for player in queue if player in players]
    return front + back


def _drop_spare_sittings(plan: list[Seating], count: int, room: Room) -> list[Seating]:
    """Drop the last sitting for as long as tabu search can make up its meetings in the others."""
    if room.pairs:
        # Tabu search would part partners.
        return plan
    # A pair who never meet cost 1, and any number of meetings costs nothing.
    cost_by_meetings = [1] + [0] * len(plan)
    cost_now = TabuSearch(plan, count, room, cost_by_meetings).starting_price // PRICE_PER_COST
    target_price = highest_price_with_cost(cost_now)

    fewest_sittings = fewest_sittings_possible(count, room)
    work_left = _TABU_WORK
    while len(plan) > fewest_sittings and work_left > 0:
        result = TabuSearch(plan[:-1], count, room, cost_by_meetings).run(work_left, target_price)
        if result.price > target_price:
            break
        plan = result.plan
        work_left -= result.work
    return plan
