"""Saving a change in who plays at a table, and when."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.scoring import NO_SUCH_SEAT
from league.competitions.formats.base import IfPlayed
from league.competitions.limits import MAX_DEALS, MAX_SEATS
from league.competitions.models import Seat, Table
from league.competitions.modes import mode_of
from league.competitions.scoring.changes import save_result
from league.competitions.sheets.loading import names_of, seats_of, sheet_of
from league.competitions.sheets.saving import note_sheet_change
from league.core.errors import RefusedError


def save_seat_change(table: Table, played: IfPlayed | None = None) -> None:
    """The caller holds the lock, and has saved the seats."""
    mode_of(table).seats_changing(table)
    seats = seats_of(table)
    _require_six_at_once(seats)
    note_sheet_change(table)
    if table.typed_totals:
        _require_same_players(table, seats)
    if table.is_bye:
        save_result(table, seats, played=played)
        return
    sheet = sheet_of(table, seats)
    if len(sheet.rows) < table.rounds.count():
        refusal = _("The game would then end after round %(round)s, but more were played.")
        raise RefusedError(refusal % {"round": sheet.rounds})
    if table.is_finished and (table.rounds_played or table.typed_totals) and sheet.over:
        table.is_corrected = True
    save_result(table, seats, sheet, played)


def _require_six_at_once(seats: list[Seat]) -> None:
    for number in sorted({seat.first_round for seat in seats}):
        joined = [seat for seat in seats if seat.first_round <= number]
        playing = [seat for seat in joined if seat.left_after is None or seat.left_after >= number]
        if len(playing) > MAX_SEATS:
            refusal = ngettext(
                "Round %(round)s would have %(count)s player, and a table has %(most)s seats.",
                "Round %(round)s would have %(count)s players, and a table has %(most)s seats.",
                len(playing),
            )
            raise RefusedError(refusal % {"round": number, "count": len(playing), "most": MAX_SEATS})


def _require_same_players(table: Table, seats: list[Seat]) -> None:
    """A substitute can take over a total, but nobody can come or go without changing the totals."""
    sides = table.rules.columns(len(names_of(seats)))
    gone = {
        (seat.number - 1) % sides
        for seat in seats
        if seat.has_left and seat.left_after == seat.first_round - 1
    }
    without_a_total = {side for side, total in enumerate(table.typed_totals) if total is None}
    if sides != len(table.typed_totals) or gone != without_a_total:
        raise RefusedError(
            _("Only this game's totals were kept. To change who played, first clear them on their own page.")
        )


def seat_numbered(seats: list[Seat], number: int) -> Seat:
    if not 1 <= number <= len(seats):
        raise RefusedError(NO_SUCH_SEAT(seat=number, players=len(seats)))
    return seats[number - 1]


def require_round(table: Table, number: int) -> None:
    last = table.planned_rounds or MAX_DEALS
    if number > last:
        refusal = _("This game ends by round %(last)s, so it has no round %(round)s.")
        raise RefusedError(refusal % {"last": last, "round": number})


def require_joined_in_time(table: Table, first_round: int) -> None:
    """Call it once the change is saved, since a latecomer can keep alive a game that leavers had ended."""
    if table.is_finished and first_round > max(table.rounds_played, 1):
        refusal = _("This game ended after round %(last)s, so it has no round %(round)s.")
        raise RefusedError(refusal % {"last": table.rounds_played, "round": first_round})
