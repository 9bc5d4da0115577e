"""When two phones give different accounts of one deal."""

from django.db.models import F

from league.clubs.audit import Action
from league.competitions.limits import MAX_CONFLICTS, MAX_DEALS
from league.competitions.models import Conflict, Round, Seat, Table
from league.competitions.scoring.changes import Scorer, open_for_correction, open_for_scoring, save_result
from league.competitions.scoring.links import TableLink
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.sheets.loading import audit_table, rounds_of, sheet_of
from league.competitions.sheets.outdating import mark_table_changed, note_sheet_change
from league.core.errors import ConflictError, RefusedError


def keep_conflict(
    actor: Scorer,
    table: Table,
    seats: list[Seat],
    deal: int,
    cleared: list[int],
    key: str,
    agreeing_deals: int,
) -> int:
    """Keep another account of a deal, if it is a possible one. Returns the round's number."""
    earlier = rounds_of(table)[: deal - 1]
    sheet = sheet_of(table, seats, [*earlier, cleared])
    waiting = [(each.deal, each.cleared) for each in table.conflicts.all()]
    if len(waiting) >= MAX_CONFLICTS:
        raise RefusedError(f"This table has {MAX_CONFLICTS} conflicts. Settle them first.")
    if (deal, cleared) not in waiting:
        Conflict.objects.create(
            table=table, deal=deal, cleared=cleared, key=key, agreeing_deals=agreeing_deals
        )
        mark_table_changed(table)
        audit_table(actor, table, Action.CONFLICT_FOUND, deal=deal, cleared=cleared)
    return sheet.rows[-1].round


@atomic_but_for_searches
def settle_conflict(actor: Scorer, table: Table, conflict: int, *, keep_saved: bool) -> None:
    """Keep the saved account of a deal, or put the other in its place. An organiser can do so after closing time."""
    seats, other = _open_conflict(actor, table, conflict)
    rounds = rounds_of(table)
    details = {
        "deal": other.deal,
        "kept_saved": keep_saved,
        "saved": rounds[other.deal - 1],
        "other": other.cleared,
    }
    if not keep_saved:
        rounds[other.deal - 1] = other.cleared
        _require_all_fit(table, seats, rounds)
        table.rounds.filter(deal=other.deal).update(cleared=other.cleared, reports=1, inserted_key="")
        note_sheet_change(table)
    audit_table(actor, table, Action.CONFLICT_SETTLED, **details)
    other.delete()
    if keep_saved:
        mark_table_changed(table)
    else:
        save_result(table, seats)


@atomic_but_for_searches
def keep_both(actor: Scorer, table: Table, conflict: int, *, with_agreeing: bool = False) -> None:
    """Settle a conflict between two rounds that were both played. The one that was sent late goes in first.

    With `with_agreeing`, the deals just before it that the two phones gave alike were each played twice too.
    """
    seats, other = _open_conflict(actor, table, conflict)
    first_deal = other.deal - other.agreeing_deals if with_agreeing else other.deal
    played_twice = table.rounds.filter(deal__gte=first_deal, deal__lt=other.deal)
    missed = [*(each.cleared for each in played_twice), other.cleared]
    played_twice.update(reports=1)
    other.delete()
    insert_rounds(actor, table, seats, first_deal, missed, other.key)


def insert_rounds(
    actor: Scorer, table: Table, seats: list[Seat], first_deal: int, missed: list[list[int]], key: str
) -> None:
    """Put rounds in at a deal, and move the saved ones down. `key` is the phone's id for the last of them."""
    rounds = rounds_of(table)
    rounds[first_deal - 1 : first_deal - 1] = missed
    if len(rounds) > MAX_DEALS:
        raise RefusedError(f"A game can have {MAX_DEALS} deals.")
    _require_all_fit(table, seats, rounds)
    # They move one at a time, the last first, since each deal's number must be unique at every moment.
    for later in table.rounds.filter(deal__gte=first_deal).order_by("-deal"):
        Round.objects.filter(pk=later.pk).update(deal=later.deal + len(missed))
    table.conflicts.filter(deal__gte=first_deal).update(deal=F("deal") + len(missed), agreeing_deals=0)
    for deal, cleared in enumerate(missed, first_deal):
        is_last = deal == first_deal + len(missed) - 1
        Round.objects.create(table=table, deal=deal, cleared=cleared, inserted_key=key if is_last else "")
        audit_table(actor, table, Action.ROUND_INSERTED, deal=deal, cleared=cleared)
    note_sheet_change(table)
    save_result(table, seats)


def _open_conflict(actor: Scorer, table: Table, conflict: int) -> tuple[list[Seat], Conflict]:
    seats = (
        open_for_scoring(actor, table) if isinstance(actor, TableLink) else open_for_correction(actor, table)
    )
    other = table.conflicts.filter(pk=conflict).first()
    if other is None:
        raise ConflictError("Somebody has already settled this.")
    return seats, other


def _require_all_fit(table: Table, seats: list[Seat], rounds: list[list[int]]) -> None:
    if len(sheet_of(table, seats, rounds).rows) < len(rounds):
        raise RefusedError(
            "The game would then end before its later rounds. The organiser can correct its sheet instead."
        )
