"""Wishes: which can be met together, which contradict each other, and which a seating breaks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from games.errors import GarbageError
from games.messages import Message, Wording
from league.planning.seating.room import Room, Seating, Wish, check_room, table_index_by_player

# When two wishes clash, the one whose kind comes earlier in this list is accepted.
_PRECEDENCE = ("apart", "table", "partners", "together")

_NAMES = Wording("wish_names", "%(others)s and %(last)s")
_TOGETHER_AT_TWO_TABLES = Wording(
    "wish_together_at_two_tables",
    "%(names)s cannot sit together, and also at tables %(first)s and %(second)s.",
)
_TOO_MANY_TOGETHER = Wording(
    "wish_too_many_together", "%(names)s cannot all sit together: a table seats %(seats)s."
)
_APART_AND_TOGETHER = Wording(
    "wish_apart_and_together", "%(names)s cannot be kept apart, and also sit together."
)
_TOO_MANY_AT_A_TABLE = Wording(
    "wish_too_many_at_a_table", "%(names)s cannot all sit at table %(table)s: a table seats %(seats)s."
)
_APART_AT_ONE_TABLE = Wording(
    "wish_apart_at_one_table", "%(names)s cannot be kept apart, and also sit at table %(table)s."
)
_NAMED_TWICE = Wording("wish_named_twice", "A wish needs two different people, and one names %(name)s twice.")
_TABLE_TOO_LOW = Wording(
    "wish_table_too_low", "%(name)s cannot sit at table %(table)s: tables are numbered from 1."
)
_TABLE_TOO_HIGH = Wording(
    "wish_table_too_high", "%(name)s cannot sit at table %(table)s: the room's last table is table %(last)s."
)
_AT_TWO_TABLES = Wording(
    "wish_at_two_tables", "%(name)s cannot sit at both table %(first)s and table %(second)s."
)
_TWO_PARTNERS = Wording("wish_two_partners", "%(name)s cannot partner both %(partners)s.")

#: Players who must sit at the same table, and so move together.
Group = tuple[int, ...]


class AcceptedWishes:
    """A room's wishes, indexed by player, without those that clash with a wish accepted before them.

    `clashes` holds a message for each wish that was left out. `name` gives a player's name for those messages.
    """

    def __init__(self, room: Room, name: Callable[[int], str] = str) -> None:
        self.groups: dict[int, Group] = {}
        self.partners: dict[int, int] = {}
        self.kept_apart: dict[int, set[int]] = defaultdict(set)
        self.fixed_tables: dict[int, int] = {}  # These are indexes from 0, not table numbers.
        self.clashes: list[Message] = []
        self._room = room
        self._name = name
        for wish in sorted(room.wishes, key=lambda wish: _PRECEDENCE.index(wish.kind)):
            clash = self._accept(wish)
            if clash:
                self.clashes.append(clash)

    def group_of(self, player: int) -> Group:
        """Everyone who moves with this player, including the player."""
        return self.groups.get(player, (player,))

    def groups_of(self, players: Iterable[int]) -> list[Group]:
        """The players' groups, once each, in the order in which they first appear."""
        return list(dict.fromkeys(map(self.group_of, players)))

    def disband(self, group: Group) -> None:
        """Give up on seating this group together."""
        for player in group:
            del self.groups[player]

    def why_cannot_meet(self, one: int, other: int) -> Message | None:
        """Why two players, each with their group, cannot share a table. None if they can."""
        group = self._merged_group(one, other)
        numbers = sorted({self.fixed_tables[player] + 1 for player in group if player in self.fixed_tables})
        if len(numbers) > 1:
            first, second = numbers[:2]
            return _TOGETHER_AT_TWO_TABLES(names=self._names(group), first=first, second=second)
        if len(group) > self._room.seats:
            return _TOO_MANY_TOGETHER(names=self._names(group), seats=self._room.seats)
        pair = self._pair_kept_apart(group)
        if pair:
            return _APART_AND_TOGETHER(names=self._names(pair))
        return None

    def why_cannot_share_table(self, players: Group, number: int) -> Message | None:
        """Why these players cannot all sit at the table with this number. None if they can."""
        if len(players) > self._room.seats:
            return _TOO_MANY_AT_A_TABLE(names=self._names(players), table=number, seats=self._room.seats)
        pair = self._pair_kept_apart(players)
        if pair:
            return _APART_AT_ONE_TABLE(names=self._names(pair), table=number)
        return None

    def _accept(self, wish: Wish) -> Message | None:
        """Record the wish and return None, or return the reason why it cannot be accepted."""
        if wish.kind == "table":
            return self._fix_table(wish.player, wish.other)
        if wish.player == wish.other:
            return _NAMED_TWICE(name=self._name(wish.player))
        if wish.kind == "apart":
            self.kept_apart[wish.player].add(wish.other)
            self.kept_apart[wish.other].add(wish.player)
            return None
        if wish.kind == "partners" and self._room.pairs:
            return self._make_partners(wish.player, wish.other)
        return self._keep_together(wish.player, wish.other)

    def _fix_table(self, player: int, number: int) -> Message | None:
        if number < 1:
            return _TABLE_TOO_LOW(name=self._name(player), table=number)
        last_number = self._room.max_tables
        if last_number and number > last_number:
            return _TABLE_TOO_HIGH(name=self._name(player), table=number, last=last_number)
        if player not in self.fixed_tables:
            self.fixed_tables[player] = number - 1
        accepted_number = self.fixed_tables[player] + 1
        if accepted_number != number:
            return _AT_TWO_TABLES(name=self._name(player), first=accepted_number, second=number)
        return None

    def _make_partners(self, one: int, other: int) -> Message | None:
        for player, new_partner in ((one, other), (other, one)):
            if player in self.partners and self.partners[player] != new_partner:
                partners = self._names([self.partners[player], new_partner])
                return _TWO_PARTNERS(name=self._name(player), partners=partners)
        clash = self._keep_together(one, other)
        if clash:
            return clash
        self.partners[one] = other
        self.partners[other] = one
        return None

    def _keep_together(self, one: int, other: int) -> Message | None:
        clash = self.why_cannot_meet(one, other)
        if clash:
            return clash
        group = self._merged_group(one, other)
        for player in group:
            self.groups[player] = group
        return None

    def _merged_group(self, one: int, other: int) -> Group:
        return _without_duplicates(self.group_of(one) + self.group_of(other))

    def _pair_kept_apart(self, players: Group) -> tuple[int, int] | None:
        for one in players:
            for other in players:
                if other in self.kept_apart.get(one, ()):
                    return one, other
        return None

    def _names(self, players: Iterable[int]) -> Message:
        """Return two or more players' names as a list, such as "Ann, Bo and Cy"."""
        *others, last = map(self._name, players)
        return _NAMES(others=", ".join(others), last=last)


def _without_duplicates(players: Iterable[int]) -> Group:
    return tuple(dict.fromkeys(players))


def check_wishes(room: Room, name: Callable[[int], str] = str) -> None:
    """Refuse wishes that contradict each other, or that no attendance could meet."""
    check_room(room)
    accepted = AcceptedWishes(room, name)
    if accepted.clashes:
        raise GarbageError(accepted.clashes[0])

    players_by_table: dict[int, list[int]] = defaultdict(list)
    for player, index in accepted.fixed_tables.items():
        players_by_table[index].extend(accepted.group_of(player))
    for index, players in players_by_table.items():
        clash = accepted.why_cannot_share_table(_without_duplicates(players), number=index + 1)
        if clash:
            raise GarbageError(clash)


def unmet(seating: Seating, room: Room) -> list[Wish]:
    """The wishes about people who are here that this seating breaks. Sitting out breaks no fixed table."""
    table_of = table_index_by_player(seating.tables)
    present = {*table_of, *seating.sitting_out}
    return [
        wish
        for wish in room.wishes
        if present.issuperset(wish.people) and not _is_met(wish, seating, room, table_of)
    ]


def _is_met(wish: Wish, seating: Seating, room: Room, table_of: Mapping[int, int]) -> bool:
    """`table_of` gives each seated player's table index. Those who sit out are not in it."""
    if wish.player not in table_of:
        if wish.kind in ("table", "apart"):
            return True
        # Two people who wish to be together may sit out together.
        return wish.other not in table_of

    index = table_of[wish.player]
    if wish.kind == "table":
        return wish.other == index + 1
    share_a_table = table_of.get(wish.other) == index
    if wish.kind == "apart":
        return not share_a_table
    if share_a_table and wish.kind == "partners" and room.pairs:
        table = seating.tables[index]
        seats_between = abs(table.index(wish.player) - table.index(wish.other))
        sit_opposite = 2 * seats_between == len(table)
        return sit_opposite
    return share_a_table
