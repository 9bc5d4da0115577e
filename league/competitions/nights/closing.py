"""Closing a night, and reopening it."""

import datetime as dt
from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from league.clubs.access import Actor
from league.clubs.audit import Action, audit, audit_many
from league.competitions.guards import begin_change, begin_night_change, require_hand_scoring
from league.competitions.models import Draft, Night, Table
from league.competitions.seating.tables import name_tables, tables_without_a_result
from league.competitions.sheets.loading import named_seats
from league.competitions.sheets.outcomes import results_at_a_night
from league.competitions.sheets.totals import save_many_totals
from league.competitions.standings.happening import nights_under_way
from league.core.errors import RefusedError
from league.core.saving import reread, save_valid

_ACTIONS = {"score": Action.GAME_STOPPED, "later": Action.SHEET_LEFT_FOR_LATER, "void": Action.GAME_VOIDED}


@transaction.atomic
def close_night(actor: Actor, night: Night, decisions: Mapping[int, str]) -> None:
    """Close a night, which ends its tables' links.

    `decisions` gives an ending for each unfinished table's id. A sheet that was left for later can stay so.
    """
    begin_night_change(actor, night)
    tables = [
        table
        for table in tables_without_a_result(night).prefetch_related(named_seats(), "rounds")
        if table.is_playing or decisions.get(table.pk) in ("score", "void")
    ]
    undecided = [table for table in tables if decisions.get(table.pk) not in _ACTIONS]
    if undecided:
        names = name_tables([table.key for table in undecided], at_a_night=True)
        raise RefusedError(f"Say what to do with each table that is still playing: {names}.")
    for table in tables:
        if decisions[table.pk] == "later":
            require_hand_scoring(table)
        if decisions[table.pk] == "score":
            table.stopped_early = True
        else:
            table.status = Table.Status.VOID if decisions[table.pk] == "void" else Table.Status.ON_PAPER
    save_many_totals(tables, results_at_a_night)
    audit_many(actor, night.club, [(_ACTIONS[decisions[table.pk]], {"table": table.pk}) for table in tables])
    Draft.objects.filter(night=night).delete()
    save_valid(night, is_closed=True, closed_at=_end_of_play(night))
    audit(actor, night.club, Action.NIGHT_CLOSED, night=night.pk)


def _end_of_play(night: Night) -> dt.datetime:
    """A night that is closed days late did not end just now, so the big screen must not celebrate it."""
    if night in nights_under_way(night.club):
        return timezone.now()
    return min(timezone.now(), night.starts_at)


@transaction.atomic
def reopen_night(actor: Actor, night: Night) -> None:
    """Its links work again, so that a phone that was offline at closing time can still send its rounds."""
    begin_change(actor, night.competition)
    reread(night)
    save_valid(night, is_closed=False)
    audit(actor, night.club, Action.NIGHT_REOPENED, night=night.pk)
