"""Typing in a whole sheet, and correcting one after the event."""

from typing import Literal

from league.clubs.access import Actor
from league.competitions.formats.base import IfPlayed
from league.competitions.limits import MAX_DEALS
from league.competitions.models import Table
from league.competitions.scoring.misfits import Misfit, fit_rounds
from league.competitions.scoring.typed_results import Result, ResultChange
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.sheets.loading import Rounds
from league.core.errors import RefusedError


@atomic_but_for_searches
def write_sheet(
    actor: Actor,
    table: Table,
    rounds: Rounds,
    *,
    reason: str = "",
    misfit: Misfit | None = None,
    played: IfPlayed | None = None,
    void: Literal["count"] | None = None,
    revision: int | None = None,
) -> bool:
    """Make a table's rounds these. Returns whether that was a correction, which needs a reason."""
    change = ResultChange(actor, table)
    change.require_seen(revision)
    if len(rounds) > MAX_DEALS:
        raise RefusedError(f"A game can have {MAX_DEALS} deals.")
    typed = Result([list(cleared) for cleared in rounds], [])
    # Saving the same rounds again counts a void game, and can end one that was left for later.
    if typed == change.old and not table.is_void and not (table.is_on_paper and typed.rounds):
        raise RefusedError("These are the rounds that are already saved.")
    change.count_again(void, "Count it again, with this sheet.")
    if table.typed_totals:
        table.typed_totals = []
        table.stopped_early = False
    new = Result(fit_rounds(table, change.seats, typed.rounds, misfit), [])
    change.require_reason(new, reason)
    return change.save(new, reason, played)
