"""What seating a latecomer and seating a substitute have in common."""

from league.clubs.models import Player
from league.competitions.guards import require_can_play
from league.competitions.models import Seat, Table
from league.competitions.nights.attendance import entries_for
from league.competitions.nights.sit_outs import end_sit_out
from league.competitions.seating.tables import open_tables
from league.core.errors import RefusedError, TwoTablesError


def arrive(table: Table, seats: list[Seat], player: Player) -> tuple[int, Seat | None]:
    """Tick a player off. Returns their entry, and their seat at any other table of the sitting or in play."""
    night = table.sitting.night
    if night is None:
        raise RefusedError("Only a night's tables can change their players.")
    require_can_play(night.competition, [player.pk])
    night.attendance.add(player)
    entry = entries_for(night.competition, [player.pk])[player.pk]
    for seat in seats:
        if seat.entry_id == entry and not seat.has_left:
            raise RefusedError(f"{player} already has a seat at this table.")
        if seat.entry_id == entry and not seat.is_absent:
            raise RefusedError(
                f"{player} has played in seat {seat.number} of this game. To bring them back, give them that seat."
            )
    end_sit_out(table.sitting, entry)
    others = open_tables(night) if table.is_playing else table.sitting.tables.all()
    own_seats = Seat.objects.filter(entry=entry, table__in=others).exclude(outcome=Seat.Outcome.SAT_OUT)
    for seat in own_seats:
        if seat.is_due_to_leave and seat.table.is_playing and table.is_playing:
            raise TwoTablesError(
                f"{player} is at table {seat.table.number} until its round {seat.left_after} is saved. "
                "If that table is on paper, first type in its rounds so far, on its own page."
            )
    return entry, own_seats.filter(left_after=None).first()


def require_not_begun(seat: Seat) -> None:
    if seat.table.rounds.exists() or seat.table.typed_totals:
        raise RefusedError(
            f"{seat.entry} has begun a game at table {seat.table.number}. "
            "Mark them as leaving on that table's page first."
        )
