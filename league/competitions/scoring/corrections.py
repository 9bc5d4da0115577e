"""Typing in a whole sheet, and correcting one after the event."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from django.db import transaction

from league.clubs.access import Actor
from league.clubs.audit import Action
from league.competitions.formats.base import IfPlayed
from league.competitions.guards import require_hand_scoring
from league.competitions.limits import MAX_DEALS
from league.competitions.models import Round, Table
from league.competitions.ranking.rows import RankChange, rank_changes
from league.competitions.scoring.changes import open_for_correction, save_result
from league.competitions.scoring.misfits import Misfit, fit_rounds
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.seating.tables import tables_of
from league.competitions.sheets.grid import ScoredSheet, scored
from league.competitions.sheets.loading import Rounds, audit_table, named_seats, rounds_of, seats_of
from league.competitions.sheets.outdating import forget_deals_after
from league.competitions.standings.competitions import standings
from league.core.errors import ConflictError, QuestionError, RefusedError


class Reseated(NamedTuple):
    sitting: int
    table: int
    names: list[str]


@dataclass(frozen=True)
class Preview:
    before: ScoredSheet
    after: ScoredSheet
    moves: list[RankChange]
    reseated: list[Reseated]
    needs_reason: bool


@atomic_but_for_searches
def preview_sheet(actor: Actor, table: Table, rounds: Rounds, **answers: Any) -> Preview:
    """What `write_sheet` would do. It really is done, and then rolled back, so the two cannot differ."""
    seats = open_for_correction(actor, table)
    before = scored(table, seats)
    old_standings = list(standings(table.competition))
    old_tables = _later_tables(table)
    needs_reason = _is_correction(table, rounds)

    changed = Table.objects.get(pk=table.pk)
    write_sheet(actor, changed, rounds, reason="preview", **answers)
    after = scored(changed, seats_of(changed))
    moves = rank_changes(old_standings, standings(changed.competition))
    reseated = [each for each in _later_tables(changed) if each not in old_tables]
    transaction.set_rollback(True)
    return Preview(before, after, moves, reseated, needs_reason)


def _later_tables(table: Table) -> list[Reseated]:
    """Who sits at a bracket's later tables. No result reseats a night's."""
    later = tables_of(table.competition).filter(sitting__night=None, sitting__number__gt=table.sitting.number)
    in_order = later.select_related("sitting").order_by("sitting__number", "number")
    return [
        Reseated(*each.key, [seat.entry.name for seat in each.seats.all()])
        for each in in_order.prefetch_related(named_seats())
    ]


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
) -> None:
    """Make a table's rounds these. Changing any that were saved is a correction, and needs a reason."""
    seats = open_for_correction(actor, table)
    require_hand_scoring(table)
    revisions_of_this_sheet = range(table.sheet_revision, table.revision + 1)
    if revision is not None and revision not in revisions_of_this_sheet:
        raise ConflictError(
            "This table's rounds or players have changed since you opened it. Nothing was saved."
        )
    if table.is_void and void != "count":
        raise QuestionError(
            "This game is not being counted.", {"count": "Count it again, with this sheet."}, "void"
        )
    if len(rounds) > MAX_DEALS:
        raise RefusedError(f"A game can have {MAX_DEALS} deals.")
    before = rounds_of(table)
    after = [list(cleared) for cleared in rounds]
    if after == before and not table.is_void and not table.typed_totals:
        raise RefusedError("These are the rounds that are already saved.")
    is_correction = _is_correction(table, rounds)
    if table.typed_totals:
        table.typed_totals = []
        table.stopped_early = False
    if table.is_void:
        table.status = Table.Status.FINISHED
    after = fit_rounds(table, seats, after, misfit)
    reason = reason.strip()
    if is_correction and not reason:
        raise RefusedError("Give a reason for the correction.")

    _replace_rounds(table, before, after)
    if is_correction:
        table.is_corrected = True
    save_result(table, seats, played=played)
    if is_correction:
        audit_table(actor, table, Action.SHEET_CORRECTED, reason=reason, before=before, after=after)
    else:
        audit_table(actor, table, Action.SHEET_TYPED_IN, before=before, after=after)


def _is_correction(table: Table, rounds: Rounds) -> bool:
    """Adding rounds to a game in play is not one."""
    saved = rounds_of(table)
    if table.typed_totals or (saved and table.is_finished):
        return True
    return [list(cleared) for cleared in rounds[: len(saved)]] != saved


def _replace_rounds(table: Table, before: list[list[int]], after: list[list[int]]) -> None:
    forget_deals_after(table, len(after))
    table.rounds.all().delete()
    Round.objects.bulk_create(
        Round(table=table, deal=deal, cleared=cleared) for deal, cleared in enumerate(after, 1)
    )
    for conflict in table.conflicts.all():
        if after[conflict.deal - 1] != before[conflict.deal - 1]:
            conflict.delete()
