"""One player's games, across competitions."""

from django.db.models import F, Q, QuerySet

from league.clubs.models import Player
from league.competitions.models import Adjustment, Entry, Seat
from league.competitions.sheets.loading import named_seats


def entries_of(player: Player) -> QuerySet[Entry]:
    return Entry.objects.filter(Q(player=player) | Q(partner=player)).order_by()


def history(player: Player) -> QuerySet[Seat]:
    """Every seat that a player has taken, latest first, with the others at each table."""
    return (
        Seat.objects.filter(entry__in=entries_of(player))
        .select_related("table__sitting__night", "table__sitting__competition")
        .prefetch_related(named_seats("table__seats"))
        .order_by(
            "-table__sitting__competition_id", F("table__sitting__night__date").desc(), "-table__sitting_id"
        )
    )


def brought_forward(player: Player) -> QuerySet[Adjustment]:
    """Return the points that a player brought into each season. They are in none of a career's totals."""
    rows = Adjustment.objects.filter(entry__player=player, kind=Adjustment.Kind.BROUGHT_FORWARD)
    return rows.select_related("entry__competition")
