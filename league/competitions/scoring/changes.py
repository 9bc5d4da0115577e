"""How every change to a table's result begins and ends."""

from collections.abc import Sequence

from games.scoring import Sheet
from league.clubs.access import Actor, require_organiser
from league.competitions.formats import format_of
from league.competitions.formats.base import IfPlayed
from league.competitions.guards import (
    is_finished_season,
    require_hand_scoring,
    require_open,
    require_unfinished,
)
from league.competitions.locking import lock, reread
from league.competitions.models import Seat, Table
from league.competitions.scoring.links import TableLink, require_key
from league.competitions.sheets.loading import seats_of

#: An organiser, or somebody with the table's link.
Scorer = Actor | TableLink


def open_for_scoring(actor: Scorer, table: Table) -> list[Seat]:
    """Check that the actor may score a table now, lock it, and return its seats."""
    if not isinstance(actor, TableLink):
        require_organiser(actor, table.club)
    lock(table.competition)
    if is_finished_season(table.competition):
        require_unfinished(table.competition)
    seats = _seats_to_score(table)
    night = table.sitting.night
    if night:
        reread(night)
    if isinstance(actor, TableLink):
        require_key(table, actor.key)
    if night:
        require_open(night)
    return seats


def open_for_correction(actor: Actor, table: Table) -> list[Seat]:
    """The same for an organiser's correction, which can come after the night has closed or the season finished."""
    require_organiser(actor, table.club)
    lock(table.competition)
    return _seats_to_score(table)


def _seats_to_score(table: Table) -> list[Seat]:
    reread(table)
    require_hand_scoring(table)
    return seats_of(table)


def save_result(
    table: Table, seats: Sequence[Seat], sheet: Sheet | None = None, played: IfPlayed | None = None
) -> None:
    """Save a table's totals, and let its format carry any change in the result forward."""
    format_of(table.competition).save_result(table, seats, sheet, played)
