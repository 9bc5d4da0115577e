"""What seating a latecomer and seating a substitute have in common."""

from league.clubs.models import Player
from league.competitions.guards import require_can_play
from league.competitions.models import Seat, Table
from league.competitions.nights.attendance import entries_for
from league.competitions.nights.sit_outs import end_sit_out
from league.competitions.seating.tables import open_tables
from league.core.errors import RefusedError


def arrive(table: Table, seats: list[Seat], player: Player) -> tuple[int, Seat | None]:
    """Tick a player off. Returns their entry, and their seat at any other table of the sitting or in play."""
    night = table.sitting.night
    if night is None:
        raise RefusedError("Only a night's tables can change their players.")
    require_can_play(night.competition, [player.pk])
    night.attendance.add(player)
    entry = entries_for(night.competition, [player.pk])[player.pk]
    if any(seat.entry_id == entry for seat in seats):
        raise RefusedError(f"{player} already has a seat at this table.")
    end_sit_out(table.sitting, entry)
    others = open_tables(night) if table.is_playing else table.sitting.tables.all()
    still_there = Seat.objects.filter(entry=entry, left_after=None).exclude(outcome=Seat.Outcome.SAT_OUT)
    return entry, still_there.filter(table__in=others).first()


def require_not_begun(seat: Seat) -> None:
    if seat.table.rounds.exists():
        raise RefusedError(
            f"{seat.entry} has begun a game at table {seat.table.number}. "
            "Mark them as leaving on that table's page first."
        )
