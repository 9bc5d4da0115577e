"""One player's games, across competitions."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, F, Q, QuerySet, Sum

from league.clubs.models import Player
from league.competitions.models import Adjustment, Entry, Seat
from league.competitions.sheets.loading import named_seats
from league.competitions.sheets.outcomes import same_side


@dataclass
class HeadToHead:
    opponent: Player
    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind

    def add(self, own_place: int, their_place: int) -> None:
        if own_place < their_place:
            self.ahead += 1
        elif own_place == their_place:
            self.level += 1
        else:
            self.behind += 1


def _entries(player: Player) -> QuerySet[Entry]:
    return Entry.objects.filter(Q(player=player) | Q(partner=player))


def history(player: Player) -> QuerySet[Seat]:
    """Every seat that a player has taken, latest first, with the others at each table."""
    return (
        Seat.objects.filter(entry__in=_entries(player))
        .select_related("table__sitting__night", "table__sitting__competition")
        .prefetch_related(named_seats("table__seats"))
        .order_by(
            "-table__sitting__competition_id", F("table__sitting__night__date").desc(), "-table__sitting_id"
        )
    )


def career(player: Player) -> dict[str, int]:
    """A player's `games`, `wins` and `total` of tournament points."""
    counts_as_game = Q(place__isnull=False) & ~Q(outcome=Seat.Outcome.ABSENT)
    return Seat.objects.filter(entry__in=_entries(player)).aggregate(
        games=Count("pk", filter=counts_as_game),
        wins=Count("pk", filter=Q(won=True)),
        total=Sum("points", default=0),
    )


def brought_forward(player: Player) -> QuerySet[Adjustment]:
    """Return the points that a player brought into each season. They are in none of the `career` totals."""
    rows = Adjustment.objects.filter(entry__player=player, kind=Adjustment.Kind.BROUGHT_FORWARD)
    return rows.select_related("entry__competition")


def head_to_head(player: Player) -> list[HeadToHead]:
    """How a player has placed against each opponent in finished games, most met first. A partner is no opponent."""
    own = Seat.objects.filter(entry__in=_entries(player), place__isnull=False)
    seats = Seat.objects.filter(table__in=own.values("table"))
    tables = defaultdict(list)
    for seat in seats.select_related("entry__player", "entry__partner", "table"):
        tables[seat.table_id].append(seat)

    records: dict[Player, HeadToHead] = {}
    for at_table in tables.values():
        mine = next(seat for seat in at_table if player in seat.entry.players and seat.place is not None)
        for seat in _opposing(mine, at_table):
            # At a night an absent player has no place. In a bracket they lose to everyone who came.
            if mine.place is None or seat.place is None or (mine.is_absent and seat.is_absent):
                continue
            for opponent in seat.entry.players:
                record = records.setdefault(opponent, HeadToHead(opponent))
                record.add(mine.place, seat.place)
    return sorted(records.values(), key=lambda record: (-record.games, record.opponent.public_sort_key))


def _opposing(mine: Seat, seats: list[Seat]) -> list[Seat]:
    # At a season's team table each partner has a seat, and they sit opposite. In a bracket a pair shares one.
    partners_have_seats = mine.table.options["teams"] and not mine.entry.partner_id
    sides = len(seats) // 2 if partners_have_seats else len(seats)
    own_side = same_side(mine, seats, sides)
    return [seat for seat in seats if seat not in own_side]
