"""Drawing the tables of one sitting, by the priorities in docs/seating.md.

A draw chooses who sits out, makes a first layout, and improves it by annealing. Each priority adds to a
table's price, on a scale that makes a higher priority outweigh the lower ones. It seats single sittings, and
also the sittings that a search over a whole plan starts from.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from league.planning.seating.history import HistoryTally
from league.planning.seating.one_sitting.annealing import AnnealingSettings, TablePrice, anneal
from league.planning.seating.one_sitting.first_layout import lay_out
from league.planning.seating.one_sitting.partners import Pairing, pair_up
from league.planning.seating.one_sitting.sit_outs import choose_sit_outs
from league.planning.seating.room import Room, Seating, split_into_tables, table_index_by_player, table_sizes
from league.planning.seating.wishes import AcceptedWishes

# The prices of a sitting's faults, from the worst down.
_BROKEN_WISH_PRICE = 10**18
_UNFAIR_SIT_OUT_PRICE = 10**13
_SAME_PARTNER_PRICE = 10**7
_REPEAT_PRICE = 10**6
_UNFAIR_SHORT_TABLE_PRICE = 1

# Two further prices, for Swiss.
_ONE_TABLE_FROM_RANK_PRICE = 8
_CHEAP_REPEAT_PRICE = 24


class _Phase(NamedTuple):
    """One run of annealing, and the price of a repeat during it."""

    repeat_price: int
    settings: AnnealingSettings


class Draw:
    """The draw for one sitting. `sit_out_queue` is the whole field, in the order of their turn to sit out."""

    def __init__(self, sit_out_queue: Sequence[int], room: Room, tally: HistoryTally) -> None:
        self._room = room
        self._tally = tally
        self._accepted = AcceptedWishes(room)
        self._sizes = table_sizes(len(sit_out_queue), room)
        self._sitting_out = choose_sit_outs(sit_out_queue, room, self._accepted)
        self._players = self._without_sit_outs(sit_out_queue)

    def from_scratch(self, tries: int, seed: str) -> Seating:
        """Start with those who have had the most short tables at the full ones."""
        short_tables_had = self._tally.short_tables
        order = sorted(self._players, key=lambda player: -short_tables_had[player])
        tables = self._lay_out(table_index_by_player(split_into_tables(order, self._sizes)))

        full_size = max(map(len, tables))
        short_seats = sum(len(table) for table in tables if len(table) < full_size)
        penalties = []
        if short_seats:
            least_due = order[-short_seats]
            short_table_penalty = _unfair_turn_penalty(
                turns_had=short_tables_had,
                threshold=short_tables_had[least_due],
                is_turn=lambda index, table: len(table) < full_size,
                price=_UNFAIR_SHORT_TABLE_PRICE,
            )
            penalties.append(short_table_penalty)

        settings = AnnealingSettings(tries, uphill_step=_REPEAT_PRICE, uphill_chance=0.02)
        return self._improve(tables, penalties, [_Phase(_REPEAT_PRICE, settings)], seed)

    def from_plan(self, planned: Seating, tries: int, seed: str) -> Seating:
        """Start from a planned sitting. If it has too many tables, the emptiest are broken up."""
        planned_tables = _with_stand_ins(planned, set(self._players))
        if len(planned_tables) > len(self._sizes):
            planned_tables.sort(key=len, reverse=True)
        tables = self._lay_out(table_index_by_player(planned_tables))
        settings = AnnealingSettings(tries, uphill_step=_REPEAT_PRICE, uphill_chance=0.01)
        return self._improve(tables, [], [_Phase(_REPEAT_PRICE, settings)], seed)

    def by_rank(self, ranked: Sequence[int], reach: int, tries: int, seed: str) -> Seating:
        """Start in rank order, and move players as little as will avoid rematches."""
        tables_by_rank = split_into_tables(self._without_sit_outs(ranked), self._sizes)
        home_tables = table_index_by_player(tables_by_rank)
        tables = self._lay_out(home_tables)
        distance_penalty = _distance_from_rank_penalty(home_tables, len(tables))

        # Rematches are cheap at first, because at full price they would block most swaps.
        explore = AnnealingSettings(
            tries * 2 // 3, uphill_step=_ONE_TABLE_FROM_RANK_PRICE, uphill_chance=0.17, reach=reach
        )
        clear_rematches = AnnealingSettings(
            tries // 2,
            uphill_step=_REPEAT_PRICE,
            uphill_chance=0.01,
            reach=3 * reach,
            acceptable_price=_REPEAT_PRICE - 1,
        )
        return_to_ranks = AnnealingSettings(
            tries // 3, uphill_step=_ONE_TABLE_FROM_RANK_PRICE, uphill_chance=0.05, reach=reach
        )
        phases = [
            _Phase(_CHEAP_REPEAT_PRICE, explore),
            _Phase(_REPEAT_PRICE, clear_rematches),
            _Phase(_REPEAT_PRICE, return_to_ranks),
        ]
        return self._improve(tables, [distance_penalty], phases, seed)

    def _without_sit_outs(self, players: Sequence[int]) -> list[int]:
        sitting_out = set(self._sitting_out)
        return [player for player in players if player not in sitting_out]

    def _lay_out(self, home_tables: Mapping[int, int]) -> list[list[int]]:
        return lay_out(self._players, self._room, self._accepted, home_tables)

    def _improve(
        self, tables: list[list[int]], penalties: list[TablePrice], phases: list[_Phase], seed: str
    ) -> Seating:
        """Anneal the tables in each phase in turn. `penalties` are added to those that every draw has."""
        table_count = len(tables)
        # Each group that sits out is added as an extra table, so that a swap can change who sits out.
        # In every price, an index of `table_count` or more therefore means sitting out.
        extra_tables = [list(group) for group in self._accepted.groups_of(self._sitting_out)]
        all_tables = tables + extra_tables
        all_penalties = penalties + self._common_penalties(table_count)
        meeting_costs = self._meeting_costs()

        for phase in phases:
            price_of = _table_price(meeting_costs, phase.repeat_price, all_penalties, table_count)
            anneal(all_tables, price_of, self._accepted.groups, phase.settings, seed)

        seated = all_tables[:table_count]
        if self._room.pairs:
            seated = [self._pair_up(table).seat_order() for table in seated]
        sitting_out = [player for group in all_tables[table_count:] for player in group]
        return Seating(seated, sitting_out)

    def _common_penalties(self, table_count: int) -> list[TablePrice]:
        """The penalties for unfair sit-outs, missed fixed tables and repeated partners, where they can arise."""
        penalties = []
        if self._sitting_out:
            sit_outs = self._tally.sit_outs
            sit_out_penalty = _unfair_turn_penalty(
                turns_had=sit_outs,
                threshold=max(sit_outs[player] for player in self._sitting_out),
                is_turn=lambda index, table: index >= table_count,
                price=_UNFAIR_SIT_OUT_PRICE,
            )
            penalties.append(sit_out_penalty)
        fixed_tables = {
            player: index for player, index in self._accepted.fixed_tables.items() if index < table_count
        }
        if fixed_tables:
            penalties.append(_wrong_table_penalty(fixed_tables, table_count))
        if self._room.pairs:
            penalties.append(self._same_partner_penalty(table_count))
        return penalties

    def _same_partner_penalty(self, table_count: int) -> TablePrice:
        @cache
        def price_of_best_pairing(players: tuple[int, ...]) -> int:
            return _SAME_PARTNER_PRICE * self._pair_up(players).cost

        def penalty(index: int, table: list[int]) -> int:
            if index >= table_count:
                return 0
            return price_of_best_pairing(tuple(sorted(table)))

        return penalty

    def _pair_up(self, table: Sequence[int]) -> Pairing:
        return pair_up(table, self._accepted.partners, self._tally.times_partnered)

    def _meeting_costs(self) -> dict[int, dict[int, int]]:
        """The costs of repeats, changed so that a group meets for free and those kept apart break a wish."""
        costs = self._tally.repeat_costs.copy()
        for player, group in self._accepted.groups.items():
            costs[player] = {other: cost for other, cost in costs[player].items() if other not in group}
        for player, avoided in self._accepted.kept_apart.items():
            costs[player] = costs[player] | dict.fromkeys(avoided, _BROKEN_WISH_PRICE)
        return costs


def _with_stand_ins(planned: Seating, playing: set[int]) -> list[list[int]]:
    """The planned tables, with newcomers in the seats of those who are not playing, while newcomers last."""
    planned_players = {player for table in planned.tables for player in table}
    newcomers = sorted(playing - planned_players)
    absent = sorted(planned_players - playing)
    stand_ins = dict(zip(absent, newcomers, strict=False))

    tables = []
    for planned_table in planned.tables:
        occupants = [stand_ins.get(player, player) for player in planned_table]
        tables.append([player for player in occupants if player in playing])
    return tables


def _table_price(
    meeting_costs: Mapping[int, Mapping[int, int]],
    repeat_price: int,
    penalties: Sequence[TablePrice],
    table_count: int,
) -> TablePrice:
    """The whole price of a table: that of its meetings, plus each of the penalties."""

    def price_of(index: int, table: list[int]) -> int:
        cost = 0
        if index < table_count:
            for one, other in combinations(table, 2):
                if other in meeting_costs[one]:
                    cost += meeting_costs[one][other]
        price = cost * repeat_price
        for penalty in penalties:
            price += penalty(index, table)
        return price

    return price_of


def _unfair_turn_penalty(
    turns_had: Mapping[int, int], threshold: int, is_turn: Callable[[int, list[int]], bool], price: int
) -> TablePrice:
    """A penalty that shares round an unwanted turn, such as sitting out or playing at a short table.

    It is unfair to give the turn to someone who has had more than `threshold` of them, or to spare someone who
    has had fewer. `is_turn` says whether being at a table counts as having the turn.
    """

    def penalty(index: int, table: list[int]) -> int:
        unfairness = 0
        if is_turn(index, table):
            for player in table:
                if turns_had[player] > threshold:
                    unfairness += turns_had[player] - threshold
        else:
            for player in table:
                if turns_had[player] < threshold:
                    unfairness += threshold - turns_had[player]
        return price * unfairness

    return penalty


def _wrong_table_penalty(fixed_tables: Mapping[int, int], table_count: int) -> TablePrice:
    def penalty(index: int, table: list[int]) -> int:
        is_sitting_out = index >= table_count
        if is_sitting_out:
            return 0
        price = 0
        for player in table:
            wished_for_another_table = player in fixed_tables and fixed_tables[player] != index
            if wished_for_another_table:
                price += _BROKEN_WISH_PRICE
        return price

    return penalty


def _distance_from_rank_penalty(home_tables: Mapping[int, int], table_count: int) -> TablePrice:
    """A penalty for each player's distance from their rank's table. Those due to sit out have no home table."""
    # The price rises a little faster than the distance, so that nobody is sent far to spare two others a step.
    price_by_distance = [
        distance * _ONE_TABLE_FROM_RANK_PRICE + distance * (distance - 1) for distance in range(table_count)
    ]

    def penalty(index: int, table: list[int]) -> int:
        if index >= table_count:
            due_to_play = [player for player in table if player in home_tables]
            return _UNFAIR_SIT_OUT_PRICE * len(due_to_play)
        price = 0
        for player in table:
            distance = abs(index - home_tables.get(player, index))
            price += price_by_distance[distance]
        return price

    return penalty
