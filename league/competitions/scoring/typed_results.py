"""Replacing a table's result with one that an organiser has typed, and previewing what that would change."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from league.clubs.access import Actor
from league.clubs.audit import Action
from league.competitions.formats.base import IfPlayed
from league.competitions.guards import require_hand_scoring
from league.competitions.limits import MAX_DEALS
from league.competitions.models import Round, Seat, Table
from league.competitions.scoring import pad_refusals
from league.competitions.scoring.changes import open_for_correction, save_result
from league.competitions.scoring.misfits import Misfit, fit_rounds
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.seating.tables import tables_of
from league.competitions.sheets.grid import ScoredSheet, scored
from league.competitions.sheets.loading import Rounds, audit_table, named_seats, names_of, rounds_of, seats_of
from league.competitions.sheets.saving import forget_deals_after
from league.competitions.standings.previews import Effects, effects, snapshot
from league.core.errors import ConflictError, QuestionError, RefusedError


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
        raise RefusedError(pad_refusals.TOO_MANY_DEALS(count=MAX_DEALS))
    typed = Result([list(cleared) for cleared in rounds], [])
    # Saving the same rounds again counts a void game, and can end one that was left for later.
    if typed == change.old and not table.is_void and not (table.is_on_paper and typed.rounds):
        raise RefusedError(_("These are the rounds that are already saved."))
    change.count_again(void, _("Count it again, with this sheet."))
    if table.typed_totals:
        table.typed_totals = []
        table.stopped_early = False
    new = Result(fit_rounds(table, change.seats, typed.rounds, misfit), [])
    change.require_reason(new, reason)
    return change.save(new, reason, played)


class Result(NamedTuple):
    """A table has rounds, or totals, or neither."""

    rounds: list[list[int]]
    totals: list[int | None]
    finished_first: int | None = None

    @property
    def is_empty(self) -> bool:
        return not self.rounds and not self.totals


class ResultChange:
    """Replaces one table's result. Making one locks the table, so do it inside a transaction."""

    def __init__(self, actor: Actor, table: Table) -> None:
        self.seats: list[Seat] = open_for_correction(actor, table)
        require_hand_scoring(table)
        self.old = Result(rounds_of(table), table.typed_totals, table.finished_first)
        self._actor = actor
        self._table = table
        self._was_finished = table.is_finished
        self._points_before = self._points()

    def _points(self) -> list[int | None]:
        """Return each player's or pair's points, in the form of totals."""
        sides = self._table.rules.columns(len(names_of(self.seats)))
        return [None if seat.is_absent else seat.points for seat in self.seats[:sides]]

    def require_seen(self, revision: int | None) -> None:
        """Refuse if the result or the players are no longer those that the organiser saw."""
        table = self._table
        if revision is not None and not table.sheet_revision <= revision <= table.revision:
            raise ConflictError(
                _("This table's result or players have changed since you opened it. Nothing was saved.")
            )

    def count_again(self, answer: str | None, words: str) -> None:
        """If the game is void, ask whether the new result should count. `words` are those of the answer."""
        if not self._table.is_void:
            return
        if answer != "count":
            raise QuestionError(_("This game is not being counted."), {"count": words}, "void")
        self._table.status = Table.Status.FINISHED

    def is_correction(self, new: Result) -> bool:
        """Return whether a result changes an earlier one. A first result, or more rounds in play, does not."""
        old = self.old
        if old.is_empty:
            # A table that has been corrected and has no result has had one cleared.
            return self._table.is_corrected
        if old.totals or self._was_finished:
            return True
        return new.rounds[: len(old.rounds)] != old.rounds

    def require_reason(self, new: Result, reason: str) -> None:
        if self.is_correction(new) and not reason.strip():
            raise RefusedError(_("Give a reason for the correction."))

    def save(self, new: Result, reason: str, played: IfPlayed | None) -> bool:
        """Save the result, and audit both versions. Returns whether it was a correction."""
        table = self._table
        is_correction = self.is_correction(new)
        self._replace_rounds(new.rounds)
        table.typed_totals = new.totals
        table.finished_first = new.finished_first
        table.is_corrected = table.is_corrected or is_correction
        save_result(table, self.seats, played=played)
        self._audit(new, reason.strip() if is_correction else None)
        return is_correction

    def _replace_rounds(self, rounds: list[list[int]]) -> None:
        table = self._table
        forget_deals_after(table, len(rounds))
        table.rounds.all().delete()
        Round.objects.bulk_create(
            Round(table=table, deal=deal, cleared=cleared) for deal, cleared in enumerate(rounds, 1)
        )
        for conflict in table.conflicts.all():
            if rounds[conflict.deal - 1] != self.old.rounds[conflict.deal - 1]:
                conflict.delete()

    def _audit(self, new: Result, reason: str | None) -> None:
        old = self.old
        details: dict[str, Any] = {"before": old.rounds, "after": new.rounds}
        if old.totals or new.totals:
            details |= {"totals_before": old.totals, "totals": new.totals}
            # A sheet's rounds cannot be compared with totals by eye, so its points are kept too.
            if old.rounds:
                details["sheet_points"] = self._points_before
            if new.rounds:
                details["sheet_points"] = self._points()
        if old.finished_first or new.finished_first:
            details |= {"finished_first_before": old.finished_first, "finished_first": new.finished_first}
        if reason is not None:
            details["reason"] = reason
        if new.totals or (old.totals and new.is_empty):
            action = Action.TOTALS_TYPED_IN
        elif reason is None:
            action = Action.SHEET_TYPED_IN
        else:
            action = Action.SHEET_CORRECTED
        audit_table(self._actor, self._table, action, **details)


class Reseated(NamedTuple):
    sitting: int
    table: int
    names: list[str]


@dataclass(frozen=True)
class Preview:
    before: ScoredSheet
    after: ScoredSheet
    effects: Effects
    reseated: list[Reseated]
    needs_reason: bool
    #: The table as it would be.
    table: Table


@atomic_but_for_searches
def preview(actor: Actor, table: Table, write: Callable[..., bool], **arguments: Any) -> Preview:
    """Show what a service that writes a result would do. It is run and rolled back, so the two cannot differ."""
    seats = open_for_correction(actor, table)
    before = scored(table, seats)
    old_standings = snapshot(table.competition)
    old_tables = _later_tables(table)

    changed = Table.objects.get(pk=table.pk)
    is_correction = write(actor, changed, **arguments | {"reason": "preview"})
    after = scored(changed, seats_of(changed))
    on_standings = effects(old_standings, snapshot(changed.competition))
    reseated = [each for each in _later_tables(changed) if each not in old_tables]
    transaction.set_rollback(True)
    return Preview(before, after, on_standings, reseated, is_correction, changed)


def _later_tables(table: Table) -> list[Reseated]:
    """Return who sits at a bracket's later tables. No result reseats a night's."""
    later = tables_of(table.competition).filter(sitting__night=None, sitting__number__gt=table.sitting.number)
    in_order = later.select_related("sitting").order_by("sitting__number", "number")
    return [
        Reseated(*each.key, [seat.entry.name for seat in each.seats.all()])
        for each in in_order.prefetch_related(named_seats())
    ]
