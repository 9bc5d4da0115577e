"""How every change to a table's result begins and ends."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.messages import Message
from games.scoring import Sheet
from league.clubs.access import Actor, require_organiser
from league.competitions.formats import format_of
from league.competitions.formats.base import IfPlayed
from league.competitions.guards import (
    is_finished_season,
    require_open,
    require_sheet,
    require_unfinished,
)
from league.competitions.locking import lock
from league.competitions.models import Seat, Table
from league.competitions.modes import mode_of
from league.competitions.scoring import pad_refusals
from league.competitions.sheets.loading import seats_of
from league.core.errors import TwoTablesError
from league.core.saving import reread


class KeyHolder(NamedTuple):
    """Somebody who scores with a table's key rather than with an account."""

    #: It raises PermissionDenied if the key does not open the table. It is called again once the table is locked.
    check_key: Callable[[Table], object]


Scorer = Actor | KeyHolder


def open_for_scoring(actor: Scorer, table: Table) -> list[Seat]:
    """Check that the actor may score a table now, lock it, and return its seats."""
    if not isinstance(actor, KeyHolder):
        require_organiser(actor, table.club)
    lock(table.competition)
    if is_finished_season(table.competition):
        require_unfinished(table.competition)
    seats = _seats_to_score(table)
    if isinstance(actor, KeyHolder):
        actor.check_key(table)
    # An organiser can deal with a sheet that was left for later without reopening its night.
    elif table.sitting.night and not table.is_unfinished:
        require_open(table.sitting.night)
    return seats


def open_for_correction(actor: Actor, table: Table) -> list[Seat]:
    """Lock a table for an organiser's correction, even after its night or season has ended, and return its seats."""
    require_organiser(actor, table.club)
    lock(table.competition)
    return _seats_to_score(table)


def _seats_to_score(table: Table) -> list[Seat]:
    reread(table)
    if table.sitting.night:
        reread(table.sitting.night)
    require_sheet(table)
    return seats_of(table)


def save_result(
    table: Table, seats: Sequence[Seat], sheet: Sheet | None = None, played: IfPlayed | None = None
) -> None:
    """Save a table's totals, and let its format carry any change in the result forward."""
    in_play = Seat.objects.filter(
        table=table, table__status=Table.Status.PLAYING, outcome=Seat.Outcome.PLAYING
    )
    were_playing = set(in_play.order_by().values_list("pk", flat=True))
    format_of(table.competition).save_result(table, seats, sheet, played)
    mode_of(table).table_changed(table)
    if not table.is_playing:
        return
    returning = [
        seat for seat in seats if seat.outcome == Seat.Outcome.PLAYING and seat.pk not in were_playing
    ]
    other = seat_elsewhere(table, [seat.entry_id for seat in returning]) if returning else None
    if other:
        reason = _playing_elsewhere(other)
        raise TwoTablesError(reason if were_playing else pad_refusals.CANNOT_START_AGAIN(reason=reason))


def _playing_elsewhere(seat: Seat) -> Message:
    sitting = seat.table.sitting
    wording = pad_refusals.PLAYING_IN_A_GAME if sitting.night_id else pad_refusals.PLAYING_IN_A_STAGE
    return wording(name=str(seat.entry), sitting=sitting.number, table=seat.table.number)


def seat_elsewhere(table: Table, entries: Sequence[int]) -> Seat | None:
    """A seat at which one of these entries is playing, and which rules out their playing at this table."""
    others = format_of(table.competition).simultaneous_tables(table).exclude(pk=table.pk)
    return Seat.objects.filter(table__in=others, entry__in=entries, outcome=Seat.Outcome.PLAYING).first()
