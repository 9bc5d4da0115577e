"""Wishes: whom they tie together, which contradict each other, and which a seating breaks."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from games.errors import GarbageError
from league.planning.seating.room import Room, Seating, Wish, check_room

_PRECEDENCE = ("apart", "table", "partners", "together")  # of two wishes that clash, the earlier kind stands
Group = tuple[int, ...]


class Ties:
    """The wishes that can stand together. Each of the rest is left out, with its reason in `clashes`."""

    def __init__(self, room: Room, name: Callable[[int], str] = str) -> None:
        self.groups: dict[int, Group] = {}
        self.partner: dict[int, int] = {}
        self.apart: dict[int, set[int]] = defaultdict(set)
        self.table: dict[int, int] = {}  # counted from 0
        self.clashes: list[str] = []
        self._room, self._name = room, name
        for wish in sorted(room.wishes, key=lambda wish: _PRECEDENCE.index(wish.kind)):
            if clash := self._add(wish):
                self.clashes.append(clash)

    def group(self, player: int) -> Group:
        """Everyone who moves with this player, themself included."""
        return self.groups.get(player, (player,))

    def groups_of(self, players: Iterable[int]) -> list[Group]:
        return list(dict.fromkeys(map(self.group, players)))

    def disband(self, group: Group) -> None:
        for player in group:
            del self.groups[player]

    def _names(self, players: Iterable[int]) -> str:
        *others, last = map(self._name, players)
        return f"{', '.join(others)} and {last}" if others else last

    def _add(self, wish: Wish) -> str | None:
        if wish.kind == "table":
            return self._fix(wish.player, wish.other)
        if wish.player == wish.other:
            return f"A wish needs two different people, and one names {self._name(wish.player)} twice."
        if wish.kind == "apart":
            self.apart[wish.player].add(wish.other)
            self.apart[wish.other].add(wish.player)
            return None
        if wish.kind == "together" or not self._room.pairs:
            return self._join(wish.player, wish.other)
        for one, other in (wish.people, wish.people[::-1]):
            if self.partner.get(one, other) != other:
                return f"{self._name(one)} cannot partner both {self._names([self.partner[one], other])}."
        clash = self._join(wish.player, wish.other)
        if not clash:
            self.partner |= {wish.player: wish.other, wish.other: wish.player}
        return clash

    def _fix(self, player: int, number: int) -> str | None:
        most = self._room.max_tables
        if number < 1 or number > (most or number):
            reason = "tables are numbered from 1" if number < 1 else f"the room's last table is table {most}"
            return f"{self._name(player)} cannot sit at table {number}: {reason}."
        if (first := self.table.setdefault(player, number - 1) + 1) != number:
            return f"{self._name(player)} cannot sit at both table {first} and table {number}."
        return None

    def _join(self, one: int, other: int) -> str | None:
        if clash := self.cannot_meet(one, other):
            return clash
        group = tuple(dict.fromkeys(self.group(one) + self.group(other)))
        self.groups |= dict.fromkeys(group, group)
        return None

    def cannot_meet(self, one: int, other: int) -> str | None:
        group = tuple(dict.fromkeys(self.group(one) + self.group(other)))
        tables = sorted({self.table[player] + 1 for player in group if player in self.table})
        if len(tables) > 1:
            return (
                f"{self._names(group)} cannot sit together, and also at tables {tables[0]} and {tables[1]}."
            )
        return self.cannot_share(group, "together")

    def cannot_share(self, players: Group, where: str) -> str | None:
        if len(players) > self._room.seats:
            return f"{self._names(players)} cannot all sit {where}: a table seats {self._room.seats}."
        for one in players:
            for other in players:
                if other in self.apart.get(one, ()):
                    return f"{self._names([one, other])} cannot be kept apart, and also sit {where}."
        return None


def check_wishes(room: Room, name: Callable[[int], str] = str) -> None:
    """Refuse wishes that contradict each other, or that no attendance could meet."""
    check_room(room)
    ties = Ties(room, name)
    fixed: dict[int, list[int]] = defaultdict(list)
    for player, table in ties.table.items():
        fixed[table] += ties.group(player)
    crowded = (
        ties.cannot_share(tuple(dict.fromkeys(players)), f"at table {table + 1}")
        for table, players in fixed.items()
    )
    if clash := next(filter(None, [*ties.clashes, *crowded]), None):
        raise GarbageError(clash)


def unmet(seating: Seating, room: Room) -> list[Wish]:
    """The wishes about people who are here that this seating breaks. Sitting out breaks no fixed table."""
    number = dict.fromkeys(seating.sitting_out, 0)
    number |= {player: index for index, table in enumerate(seating.tables, 1) for player in table}

    def is_met(wish: Wish) -> bool:
        here = number[wish.player]
        if wish.kind == "table":
            return here in (0, wish.other)
        if wish.kind == "apart":
            return not here or here != number[wish.other]
        if here != number[wish.other]:
            return False
        if here and wish.kind == "partners" and room.pairs:
            table = seating.tables[here - 1]
            return 2 * abs(table.index(wish.player) - table.index(wish.other)) == len(table)
        return True

    return [wish for wish in room.wishes if all(one in number for one in wish.people) and not is_met(wish)]
