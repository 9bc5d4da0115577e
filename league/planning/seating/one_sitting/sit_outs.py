"""Choosing who sits out when the tables cannot seat everyone.

The turn goes to those who have sat out least. A group that wishes to be together sits out whole or not at
all, so the choice is a subset-sum problem over the sizes of the groups.
"""

from collections.abc import Sequence

from league.planning.seating.history import HistoryTally
from league.planning.seating.room import Room, table_sizes
from league.planning.seating.wishes import AcceptedWishes, Group


def sit_out_order(players: Sequence[int], tally: HistoryTally, planned: Sequence[int] = ()) -> list[int]:
    """The field in the order of their turn to sit out.

    Of those who have sat out equally often, the `planned` come first, and then those who have played most.
    """
    planned_to_sit_out = set(planned)

    def turn(player: int) -> tuple[int, bool, int]:
        planned_to_play = player not in planned_to_sit_out
        return tally.sit_outs[player], planned_to_play, -tally.games_played[player]

    return sorted(players, key=turn)


def choose_sit_outs(queue: Sequence[int], room: Room, accepted: AcceptedWishes) -> list[int]:
    """The earliest players in the queue who make up the number that must sit out, without parting a group.

    If whole groups cannot make up the number, groups are disbanded in `accepted` until they can.
    """
    wanted = len(queue) - sum(table_sizes(len(queue), room))
    if wanted == 0:
        return []

    groups = accepted.groups_of(queue)
    totals_from = _reachable_totals(groups, wanted)
    if not _has_total(totals_from[0], wanted):
        first_of_several = next(group for group in groups if len(group) > 1)
        accepted.disband(first_of_several)
        return choose_sit_outs(queue, room, accepted)

    sitting_out: list[int] = []
    for index, group in enumerate(groups):
        still_wanted = wanted - len(sitting_out) - len(group)
        if still_wanted >= 0 and _has_total(totals_from[index + 1], still_wanted):
            sitting_out.extend(group)
    return sitting_out


def _reachable_totals(groups: Sequence[Group], limit: int) -> list[int]:
    """For each index, the numbers of players up to `limit` that some of `groups[index:]` add up to.

    Each set of totals is an integer in which bit n is set if n is a total, so that a large field stays fast.
    """
    up_to_limit = (1 << (limit + 1)) - 1
    totals = 1  # With no groups, the only total is 0.
    totals_from = [totals]
    for group in reversed(groups):
        totals_with_group = totals << len(group)
        totals = (totals | totals_with_group) & up_to_limit
        totals_from.append(totals)
    totals_from.reverse()
    return totals_from


def _has_total(totals: int, total: int) -> bool:
    return bool(totals & (1 << total))
