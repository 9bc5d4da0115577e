"""One player's games, across competitions."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import F, Q, QuerySet

from league.clubs.models import Player
from league.competitions.models import Entry, Seat
from league.competitions.totals import named_seats


@dataclass
class HeadToHead:
    opponent: Player
    ahead: int = 0
    level: int = 0
    behind: int = 0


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


def head_to_head(player: Player) -> list[HeadToHead]:
    """How a player has placed against each opponent in finished games, most met first. A partner is no opponent."""
    own = Seat.objects.filter(entry__in=_entries(player), place__isnull=False)
    tables = defaultdict(list)
    for seat in Seat.objects.filter(table__in=own.values("table")).select_related(
        "entry__player", "entry__partner", "table"
    ):
        tables[seat.table_id].append(seat)
    records: dict[Player, HeadToHead] = {}
    for seats in tables.values():
        mine = next(seat for seat in seats if player.pk in (seat.entry.player_id, seat.entry.partner_id))
        sides = len(seats) // 2 if mine.table.options["teams"] and not mine.entry.partner_id else len(seats)
        for seat in seats:
            opponents = [seat.entry.player, seat.entry.partner] if (seat.number - mine.number) % sides else []
            for opponent in filter(None, opponents):
                record = records.setdefault(opponent, HeadToHead(opponent))
                margin = (seat.place or 0) - (mine.place or 0)
                record.ahead += margin > 0
                record.level += margin == 0
                record.behind += margin < 0
    return sorted(
        records.values(), key=lambda each: (-each.ahead - each.level - each.behind, str(each.opponent))
    )
