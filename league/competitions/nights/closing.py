"""Closing a night, and reopening it."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from league.clubs.access import Actor
from league.clubs.audit import Action, audit, audit_many
from league.competitions.guards import begin_change, begin_night_change, require_hand_scoring
from league.competitions.models import Draft, Night, Table
from league.competitions.seating.tables import name_tables, open_tables
from league.competitions.sheets.loading import named_seats
from league.competitions.sheets.outcomes import results_at_a_night
from league.competitions.sheets.totals import save_many_totals
from league.core.errors import RefusedError
from league.core.saving import reread, save_valid

_ACTIONS = {"score": Action.GAME_STOPPED, "later": Action.SHEET_LEFT_FOR_LATER, "void": Action.GAME_VOIDED}


@transaction.atomic
def close_night(actor: Actor, night: Night, decisions: Mapping[int, str]) -> None:
    """Close a night, which ends its tables' links. `decisions` gives an ending for each open table's id."""
    begin_night_change(actor, night)
    tables = list(open_tables(night).prefetch_related(named_seats(), "rounds"))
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
    save_valid(night, is_closed=True, closed_at=timezone.now())
    audit(actor, night.club, Action.NIGHT_CLOSED, night=night.pk)


@transaction.atomic
def reopen_night(actor: Actor, night: Night) -> None:
    """Its links work again, so that a phone that was offline at closing time can still send its rounds."""
    begin_change(actor, night.competition)
    reread(night)
    save_valid(night, is_closed=False)
    audit(actor, night.club, Action.NIGHT_REOPENED, night=night.pk)
