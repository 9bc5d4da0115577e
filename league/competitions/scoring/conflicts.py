"""When two phones give different accounts of one deal."""

from league.clubs.audit import Action
from league.competitions.limits import MAX_CONFLICTS
from league.competitions.models import Conflict, Seat, Table
from league.competitions.scoring.changes import Scorer, open_for_correction, open_for_scoring, save_result
from league.competitions.scoring.links import TableLink
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.sheets.loading import audit_table, rounds_of, sheet_of
from league.competitions.sheets.outdating import mark_table_changed, note_sheet_change
from league.core.errors import ConflictError, RefusedError


def keep_conflict(actor: Scorer, table: Table, seats: list[Seat], deal: int, cleared: list[int]) -> int:
    """Keep another account of a deal, if it is a possible one. Returns the round's number."""
    earlier = rounds_of(table)[: deal - 1]
    sheet = sheet_of(table, seats, [*earlier, cleared])
    waiting = [(each.deal, each.cleared) for each in table.conflicts.all()]
    if len(waiting) >= MAX_CONFLICTS:
        raise RefusedError(f"This table has {MAX_CONFLICTS} conflicts. Settle them first.")
    if (deal, cleared) not in waiting:
        Conflict.objects.create(table=table, deal=deal, cleared=cleared)
        mark_table_changed(table)
        audit_table(actor, table, Action.CONFLICT_FOUND, deal=deal, cleared=cleared)
    return sheet.rows[-1].round


@atomic_but_for_searches
def settle_conflict(actor: Scorer, table: Table, conflict: int, *, keep_saved: bool) -> None:
    """Keep the saved account of a deal, or put the other in its place. An organiser can do so after closing time."""
    seats = (
        open_for_scoring(actor, table) if isinstance(actor, TableLink) else open_for_correction(actor, table)
    )
    other = table.conflicts.filter(pk=conflict).first()
    if other is None:
        raise ConflictError("Somebody has already settled this.")
    rounds = rounds_of(table)
    details = {
        "deal": other.deal,
        "kept_saved": keep_saved,
        "saved": rounds[other.deal - 1],
        "other": other.cleared,
    }
    if not keep_saved:
        rounds[other.deal - 1] = other.cleared
        if len(sheet_of(table, seats, rounds).rows) < len(rounds):
            raise RefusedError(
                "The game would then end before its later rounds. The organiser can correct its sheet instead."
            )
        table.rounds.filter(deal=other.deal).update(cleared=other.cleared, reports=1)
        note_sheet_change(table)
    audit_table(actor, table, Action.CONFLICT_SETTLED, **details)
    other.delete()
    if keep_saved:
        mark_table_changed(table)
    else:
        save_result(table, seats)
