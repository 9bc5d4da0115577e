"""The searches behind `plan_ahead` and `opening_plan`, for players numbered from 0.

Both start from a design where there is one, draw any further sittings, and remove repeats by tabu search.
Nothing here takes a seed: the caller's seed decides who gets which number, so every seed does equally well.
"""

from collections.abc import Sequence
from math import comb

from league.planning.seating.designs.fitting import designed_sittings, most_repeat_free_sittings
from league.planning.seating.history import HistoryTally, repeats
from league.planning.seating.room import LARGEST_TABLE, Room, Seating, table_sizes
from league.planning.seating.whole_plan import tabu
from league.planning.seating.whole_plan.extending import adapt_plan, draw_new_sitting, extend_plan
from league.planning.seating.whole_plan.tabu import PRICE_PER_COST, TabuResult, TabuSearch
from league.planning.seating.wishes import AcceptedWishes

# Budgets, in the units of work that each search counts.
_SYMMETRY_WORK = 56_000
_QUICK_TABU_WORK = 600
_TABU_WORK = 2_500
# Drawing one sitting of an opening plan is charged to the tabu budget as this much work.
_WORK_PER_DRAW = 10
_OPENING_TRIES_PER_PLAYER = 40


def plan_with_fewest_repeats(count: int, room: Room, sittings: int) -> list[Seating]:
    """Try a quick search first, and slower ones only while a better plan may exist."""
    design = designed_sittings(count, room, sittings)
    if count > tabu.MOST_PLAYERS:
        start = design if len(design) == sittings else []
        return extend_plan(start, count, room, sittings)

    lowest_price = _lowest_price_possible(count, room, sittings)

    def search_from(plan: list[Seating], work: int) -> TabuResult:
        search = TabuSearch(plan, count, room, _squared_repeat_costs(len(plan)))
        return search.run(work, target_price=lowest_price)

    best = search_from(extend_plan(design, count, room, sittings), _QUICK_TABU_WORK)

    start = best.plan
    may_have_avoidable_repeats = best.price >= lowest_price + PRICE_PER_COST
    if may_have_avoidable_repeats:
        symmetric_design = designed_sittings(count, room, sittings, _SYMMETRY_WORK)
        if len(symmetric_design) > len(design):
            start = extend_plan(symmetric_design, count, room, sittings)
    if best.price > lowest_price:
        best = _cheaper(best, search_from(start, _TABU_WORK))

    if best.price > lowest_price:
        # A design can be a dead end, so try without one too.
        start = extend_plan([], count, room, sittings)
        best = _cheaper(best, search_from(start, _TABU_WORK))
    return _with_partners_drawn(best.plan, count, room)


def longest_repeat_free_plan(count: int, room: Room) -> list[Seating]:
    """A design if there is one, and then one more sitting at a time while the search can clear its repeats."""
    accepted = AcceptedWishes(room)
    most_sittings = most_repeat_free_sittings(count, room)
    # A design parts every pair after one meeting, so it is no use when some must stay together.
    design = [] if accepted.groups else designed_sittings(count, room, most_sittings, _SYMMETRY_WORK)
    plan = _before_first_repeat(adapt_plan(design, count, room), room)

    tally = HistoryTally(room, plan)
    work_left = _TABU_WORK
    while len(plan) < most_sittings and work_left > 0:
        seating = draw_new_sitting(count, room, tally, _OPENING_TRIES_PER_PLAYER * count, index=len(plan))
        longer_plan = [*plan, seating]
        if repeats(seating, plan, room):
            target_price = tabu.highest_price_with_cost(_cost_of_wished_repeats(longer_plan, accepted))
            search = TabuSearch(longer_plan, count, room, _squared_repeat_costs(len(longer_plan)))
            result = search.run(work_left, target_price)
            if result.price > target_price:
                break
            work_left -= result.work
            plan = result.plan
            tally = HistoryTally(room, plan)
        else:
            plan = longer_plan
            tally.add(seating)
        work_left -= _WORK_PER_DRAW
    return _with_partners_drawn(plan, count, room)


def _cheaper(best: TabuResult, challenger: TabuResult) -> TabuResult:
    return challenger if challenger.price < best.price else best


def _with_partners_drawn(plan: list[Seating], count: int, room: Room) -> list[Seating]:
    """Tabu search ignores partners, so a team game's plan is drawn again afterwards."""
    return adapt_plan(plan, count, room) if room.pairs else plan


def _before_first_repeat(plan: list[Seating], room: Room) -> list[Seating]:
    for index, seating in enumerate(plan):
        if repeats(seating, plan[:index], room):
            return plan[:index]
    return plan


def _repeat_cost(meetings: int) -> int:
    """The cost of a pair who meet this many times: the square of their repeats."""
    return max(0, meetings - 1) ** 2


def _squared_repeat_costs(sittings: int) -> list[int]:
    return [_repeat_cost(meetings) for meetings in range(sittings + 1)]


def _cost_of_wished_repeats(plan: Sequence[Seating], accepted: AcceptedWishes) -> int:
    """The cost of the repeats within groups that wish to sit together."""
    cost = 0
    for group in set(accepted.groups.values()):
        sittings_played = [seating for seating in plan if group[0] not in seating.sitting_out]
        pairs_in_group = comb(len(group), 2)
        cost += pairs_in_group * _repeat_cost(len(sittings_played))
    return cost


def _lowest_price_possible(count: int, room: Room, sittings: int) -> int:
    """A price that no plan can beat, so that the search can stop there."""
    sizes = table_sizes(count, room)
    cost = max(
        _cost_if_spread_evenly(count, sizes, sittings), _cost_of_too_few_tables(count, sizes, sittings)
    )
    return PRICE_PER_COST * cost


def _cost_if_spread_evenly(count: int, sizes: Sequence[int], sittings: int) -> int:
    """The cost if the plan's meetings were shared as evenly as possible among all pairs."""
    pairs = comb(count, 2)
    meetings = sittings * sum(comb(size, 2) for size in sizes)
    meetings_each, pairs_with_one_more = divmod(meetings, pairs)
    other_pairs = pairs - pairs_with_one_more
    return other_pairs * _repeat_cost(meetings_each) + pairs_with_one_more * _repeat_cost(meetings_each + 1)


def _cost_of_too_few_tables(count: int, sizes: Sequence[int], sittings: int) -> int:
    """If a table has more players than there are tables, some of them meet again in each other sitting."""
    table_count = len(sizes)
    everyone_plays = sum(sizes) == count
    if not everyone_plays or table_count >= LARGEST_TABLE:
        return 0
    pairs_meeting_again = 0
    for size in sizes:
        # At best, this table's players are spread evenly over the tables of the other sitting.
        for other_table in range(table_count):
            players_there = (size + other_table) // table_count
            pairs_meeting_again += comb(players_there, 2)
    return comb(sittings, 2) * pairs_meeting_again
