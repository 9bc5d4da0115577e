"""Seating the next sitting, from the history of earlier ones or by standing."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from games.seeds import derive, shuffled
from league.planning.seating.history import HistoryTally
from league.planning.seating.look_ahead import look_ahead
from league.planning.seating.one_sitting.draw import Draw
from league.planning.seating.one_sitting.partners import pair_up
from league.planning.seating.one_sitting.sit_outs import sit_out_order
from league.planning.seating.room import Room, Seating, room_for, table_sizes
from league.planning.seating.seat_order import SeatTally
from league.planning.seating.wishes import AcceptedWishes, unmet

# The budgets for annealing, in swaps tried. Each is a fixed number plus so many for each player.
_TRIES = 25_000
_TRIES_PER_PLAYER = 10
_SWISS_TRIES = 60_000
_SWISS_TRIES_PER_PLAYER = 20
# A small field has few possible swaps, so its budget is limited to this many tries for each.
_MOST_TRIES_PER_SWAP = 50

# In Swiss, a swap may always go this many tables away.
_LEAST_SWISS_REACH = 3


class _Faults(NamedTuple):
    broken_wishes: int
    partner_cost: int
    repeat_cost: int
    repeats: int

    def is_no_worse_than(self, other: "_Faults") -> bool:
        """Whether each of the four figures is at most the other's."""
        return all(mine <= theirs for mine, theirs in zip(self, other, strict=True))


def seat_next(
    players: Sequence[int], room: Room, history: Sequence[Seating], seed: str, plan: Sequence[Seating] = ()
) -> Seating:
    """Follow the plan while the field is the same. After that, start from it only when that does no worse."""
    room = room_for(players, room)
    planned = plan[len(history)] if len(history) < len(plan) else None
    if planned is not None and _still_suits(planned, players, room) and _was_followed(plan, history):
        return planned

    tally = HistoryTally(room, history)
    field = shuffled(sorted(players), derive(seed, "order"))
    tries = _budget(len(field), _TRIES, _TRIES_PER_PLAYER)
    draw = Draw(sit_out_order(field, tally), room, tally)
    best = draw.from_scratch(tries, derive(seed, "afresh"))
    if planned is not None:
        draw = Draw(sit_out_order(field, tally, planned.sitting_out), room, tally)
        adapted = draw.from_plan(planned, tries, derive(seed, "plan"))
        if _faults(adapted, room, tally).is_no_worse_than(_faults(best, room, tally)):
            best = adapted
    return SeatTally(history).in_seat_order(best, room)


def seat_by_standing(
    ranked_players: Sequence[int],
    room: Room,
    history: Sequence[Seating],
    seed: str,
    sittings_left: int | None = None,
) -> Seating:
    """Swiss: neighbours in the standings meet, moving as little as they can to avoid rematches.

    An event of known length gives its `sittings_left`, including this one, so that later rematches are avoided too.
    """
    room = room_for(ranked_players, room)
    tally = HistoryTally(room, history)
    # Of those who have sat out least, the lowest in the standings sits out first.
    lowest_first = list(reversed(ranked_players))
    sit_out_queue = sorted(lowest_first, key=lambda player: tally.sit_outs[player])
    # As sittings go by, players have met more of their neighbours and must look further for opponents.
    reach = max(_LEAST_SWISS_REACH, 1 + len(history) // 2)
    tries = _budget(len(ranked_players), _SWISS_TRIES, _SWISS_TRIES_PER_PLAYER)
    draw = Draw(sit_out_queue, room, tally)
    seating = draw.by_rank(ranked_players, reach, tries, derive(seed, "swiss"))
    if sittings_left:
        seating = look_ahead(seating, ranked_players, room, tally, sittings_left)
    return SeatTally(history).in_seat_order(seating, room)


def _budget(player_count: int, fixed_tries: int, tries_per_player: int) -> int:
    possible_swaps = player_count**2
    return min(_MOST_TRIES_PER_SWAP * possible_swaps, fixed_tries + tries_per_player * player_count)


def _still_suits(planned: Seating, players: Sequence[int], room: Room) -> bool:
    """Whether a planned sitting is for this field and this room, either of which may have changed since."""
    planned_players = [player for table in planned.tables for player in table]
    planned_players.extend(planned.sitting_out)
    planned_sizes = sorted(map(len, planned.tables), reverse=True)
    return (
        sorted(planned_players) == sorted(players)
        and planned_sizes == table_sizes(len(players), room)
        and not unmet(planned, room)
    )


def _was_followed(plan: Sequence[Seating], history: Sequence[Seating]) -> bool:
    """Whether each sitting so far had the planned tables, in any order of tables and seats."""
    return all(
        _sorted_tables(planned) == _sorted_tables(played)
        for planned, played in zip(plan, history, strict=False)
    )


def _sorted_tables(seating: Seating) -> list[list[int]]:
    return sorted(sorted(table) for table in seating.tables)


def _faults(seating: Seating, room: Room, tally: HistoryTally) -> _Faults:
    accepted = AcceptedWishes(room)
    partner_cost = 0
    repeat_costs = []
    for table in seating.tables:
        if room.pairs:
            partner_cost += pair_up(table, accepted.partners, tally.times_partnered).cost
        for one, other in combinations(table, 2):
            have_met = other in tally.repeat_costs[one]
            if have_met and other not in accepted.group_of(one):
                repeat_costs.append(tally.repeat_costs[one][other])
    return _Faults(
        broken_wishes=len(unmet(seating, room)),
        partner_cost=partner_cost,
        repeat_cost=sum(repeat_costs),
        repeats=len(repeat_costs),
    )
