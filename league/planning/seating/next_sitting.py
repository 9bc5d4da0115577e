"""Seating the next sitting, from the history of earlier ones or by standing."""

from collections.abc import Sequence
from itertools import combinations
from operator import le

from games.seeds import derive, shuffled
from league.planning.seating.history import Past
from league.planning.seating.one_sitting.draw import Draw, in_turn
from league.planning.seating.one_sitting.partners import pair_up
from league.planning.seating.room import Room, Seating, room_for, table_sizes
from league.planning.seating.seat_order import SeatsHad
from league.planning.seating.wishes import Ties, unmet

_TRIES = 25_000
_SWISS_TRIES = 60_000


def seat_next(
    players: Sequence[int], room: Room, history: Sequence[Seating], seed: str, plan: Sequence[Seating] = ()
) -> Seating:
    """Follow the plan while the field is the same. After that, start from it only when that does no worse."""
    room = room_for(players, room)
    done = len(history)
    if done < len(plan) and _suits(plan[done], players, room) and _were_played(plan, history):
        return plan[done]
    past = Past(room, history)
    field = shuffled(sorted(players), derive(seed, "order"))
    tries = min(50 * len(field) ** 2, _TRIES + 10 * len(field))
    best = Draw(in_turn(field, past), room, past).afresh(tries, derive(seed, "afresh"))
    if done < len(plan):
        draw = Draw(in_turn(field, past, plan[done].sitting_out), room, past)
        kept = draw.following(plan[done], tries, derive(seed, "plan"))
        if all(map(le, _faults(kept, room, past), _faults(best, room, past))):
            best = kept
    return SeatsHad(history).order(best, room)


def seat_by_standing(
    ranked_players: Sequence[int], room: Room, history: Sequence[Seating], seed: str
) -> Seating:
    """Swiss: neighbours in the standings meet, moving as little as they can to avoid rematches."""
    room = room_for(ranked_players, room)
    past = Past(room, history)
    due = list(reversed(ranked_players))
    due.sort(key=lambda player: past.sit_outs[player])
    tries = min(50 * len(due) ** 2, _SWISS_TRIES + 20 * len(due))
    seating = Draw(due, room, past).by_rank(
        ranked_players, max(3, 1 + len(history) // 2), tries, derive(seed, "swiss")
    )
    return SeatsHad(history).order(seating, room)


def _suits(seating: Seating, players: Sequence[int], room: Room) -> bool:
    """Whether a planned sitting is for this field and this room, either of which may have changed since."""
    listed = [player for table in [*seating.tables, seating.sitting_out] for player in table]
    sizes = sorted(map(len, seating.tables), reverse=True)
    return (
        sorted(listed) == sorted(players)
        and sizes == table_sizes(len(players), room)
        and not unmet(seating, room)
    )


def _were_played(plan: Sequence[Seating], history: Sequence[Seating]) -> bool:
    return all(
        sorted(map(sorted, planned.tables)) == sorted(map(sorted, played.tables))
        for planned, played in zip(plan, history, strict=False)
    )


def _faults(seating: Seating, room: Room, past: Past) -> tuple[int, int, int, int]:
    """Broken wishes, repeated partners, the cost of the repeats, and their number."""
    ties = Ties(room)
    costs = [
        past.cost[one].get(other, 0)
        for table in seating.tables
        for one, other in combinations(table, 2)
        if other not in ties.group(one)
    ]
    partners = [pair_up(table, ties.partner, past.partnered)[0] for table in seating.tables if room.pairs]
    return len(unmet(seating, room)), sum(partners), sum(costs), sum(map(bool, costs))
