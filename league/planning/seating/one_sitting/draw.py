"""Drawing the tables of one sitting, by the league's order of priority."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import combinations

from league.planning.seating.history import Past
from league.planning.seating.one_sitting.annealing import Search, anneal
from league.planning.seating.one_sitting.first_layout import choose_bench, lay_out
from league.planning.seating.one_sitting.partners import pair_up
from league.planning.seating.room import Room, Seating, deal, table_sizes
from league.planning.seating.wishes import Ties

# Prices, each far above the next. An unfair short table costs 1.
_WISH = 10**18
_SIT_OUT = 10**13
_SAME_PARTNER = 10**7
_REPEAT = 10**6
_FARE = 8  # for sitting one table from one's rank
_SOFT_REPEAT = 24

_Fee = Callable[[int, list[int]], int]


class Draw:
    """One sitting in the making. `due` is the field, in the order of their turn to sit out."""

    def __init__(self, due: Sequence[int], room: Room, past: Past) -> None:
        self._room, self._past, self._ties = room, past, Ties(room)
        self._bench = choose_bench(due, room, self._ties)
        self._out = set(self._bench)
        self._players = [player for player in due if player not in self._out]
        self._sizes = table_sizes(len(due), room)

    def afresh(self, tries: int, seed: str) -> Seating:
        had = self._past.short_tables
        order = sorted(self._players, key=lambda player: -had[player])
        tables = self._lay_out(_homes(deal(order, self._sizes)))
        full = max(map(len, tables))
        fees = []
        if short_seats := sum(len(table) for table in tables if len(table) < full):
            fees.append(_turns(had, had[order[-short_seats]], lambda _, table: len(table) < full, 1))
        return self._improve(tables, fees, [(_REPEAT, Search(tries, _REPEAT, 0.02))], seed)

    def following(self, planned: Seating, tries: int, seed: str) -> Seating:
        """Start from a planned sitting. Newcomers take the seats of the absent, and the emptiest tables go."""
        here = set(self._players)
        newcomers = sorted(here.difference(*planned.tables), reverse=True)
        absent = sorted(player for table in planned.tables for player in table if player not in here)
        stand_in = {player: newcomers.pop() for player in absent[: len(newcomers)]}
        tables = [
            [stand_in.get(one, one) for one in table if one in here or one in stand_in]
            for table in planned.tables
        ]
        if len(tables) > len(self._sizes):
            tables.sort(key=len, reverse=True)
        return self._improve(
            self._lay_out(_homes(tables)), [], [(_REPEAT, Search(tries, _REPEAT, 0.01))], seed
        )

    def by_rank(self, ranked: Sequence[int], reach: int, tries: int, seed: str) -> Seating:
        home = _homes(deal([player for player in ranked if player not in self._out], self._sizes))
        tables = self._lay_out(home)
        count = len(tables)
        # Rising a little faster than the distance, so that nobody is sent far to spare two others a step.
        fares = [steps * (steps + _FARE - 1) for steps in range(len(ranked))]

        def distance(index: int, table: list[int]) -> int:
            if index >= count:
                return _SIT_OUT * sum(player in home for player in table)
            return sum([fares[abs(index - home.get(player, index))] for player in table])

        # Rematches are cheap at first, or they would wall the search in. Then they are cleared, and ranks tidied.
        searches = [
            (_SOFT_REPEAT, Search(tries * 2 // 3, _FARE, 0.17, reach)),
            (_REPEAT, Search(tries // 2, _REPEAT, 0.01, 3 * reach, content=_REPEAT - 1)),
            (_REPEAT, Search(tries // 3, _FARE, 0.05, reach)),
        ]
        return self._improve(tables, [distance], searches, seed)

    def _lay_out(self, home: Mapping[int, int]) -> list[list[int]]:
        return lay_out(self._players, self._room, self._ties, home)

    def _improve(
        self, tables: list[list[int]], fees: list[_Fee], searches: list[tuple[int, Search]], seed: str
    ) -> Seating:
        """Run each search in turn, at its own price for a repeat."""
        count, ties, past = len(tables), self._ties, self._past
        # Each group on the bench is a table of its own, so that it can change places with another that is as due.
        tables += map(list, ties.groups_of(self._bench))
        if self._bench:
            line = max(past.sit_outs[player] for player in self._bench)
            fees.append(_turns(past.sit_outs, line, lambda index, _: index >= count, _SIT_OUT))
        if fixed := {player: index for player, index in ties.table.items() if index < count}:
            fees.append(
                lambda index, table: _WISH * sum(fixed.get(one, index) != index < count for one in table)
            )
        if self._room.pairs:
            again = cache(lambda *table: _SAME_PARTNER * pair_up(table, ties.partner, past.partnered)[0])
            fees.append(lambda index, table: again(*sorted(table)) if index < count else 0)
        costs = self._costs()

        def price(repeat: int, index: int, table: list[int]) -> int:
            total = 0
            if index < count:
                for one, other in combinations(table, 2):
                    if other in costs[one]:
                        total += costs[one][other]
            total *= repeat
            for fee in fees:
                total += fee(index, table)
            return total

        for repeat, search in searches:
            anneal(tables, partial(price, repeat), ties.groups, search, seed)
        seated = tables[:count]
        if self._room.pairs:
            seated = [pair_up(table, ties.partner, past.partnered)[1] for table in seated]
        return Seating(seated, [player for group in tables[count:] for player in group])

    def _costs(self) -> dict[int, dict[int, int]]:
        """What each meeting costs: nothing within a group, and a broken wish for those kept apart."""
        costs = self._past.cost.copy()
        for player, group in self._ties.groups.items():
            costs[player] = {other: cost for other, cost in costs[player].items() if other not in group}
        for player, avoided in self._ties.apart.items():
            costs[player] = costs[player] | dict.fromkeys(avoided, _WISH)
        return costs


def in_turn(players: Sequence[int], past: Past, planned: Sequence[int] = ()) -> list[int]:
    """The field in the order of their turn to sit out. Among equals, a plan decides, and then games played."""
    first = set(planned)
    return sorted(
        players, key=lambda player: (past.sit_outs[player], player not in first, -past.played[player])
    )


def _homes(tables: Sequence[Sequence[int]]) -> dict[int, int]:
    return {player: index for index, table in enumerate(tables) for player in table}


def _turns(had: Mapping[int, int], line: int, is_turn: Callable[[int, list[int]], bool], price: int) -> _Fee:
    """A fee for giving a turn to someone who has had more than `line`, or sparing someone who has had fewer."""

    def fee(index: int, table: list[int]) -> int:
        if is_turn(index, table):
            return price * sum([had[player] - line for player in table if had[player] > line])
        return price * sum([line - had[player] for player in table if had[player] < line])

    return fee
