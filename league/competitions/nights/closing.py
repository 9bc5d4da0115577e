"""Closing a night, and reopening it."""

from collections.abc import Mapping

from django.db import transaction

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.guards import begin_change, begin_night_change
from league.competitions.models import Draft, Night
from league.competitions.scoring.endings import leave_for_later, stop_game, void_game
from league.competitions.seating.tables import name_tables, open_tables
from league.core.errors import RefusedError
from league.core.saving import reread, save_valid

_ENDINGS = {"score": stop_game, "later": leave_for_later, "void": void_game}


@transaction.atomic
def close_night(actor: Actor, night: Night, decisions: Mapping[int, str]) -> None:
    """Close a night, which ends its tables' links. `decisions` gives an ending for each open table's id."""
    begin_night_change(actor, night)
    tables = list(open_tables(night))
    undecided = [table for table in tables if decisions.get(table.pk) not in _ENDINGS]
    if undecided:
        names = name_tables([table.key for table in undecided])
        raise RefusedError(f"Say what to do with each table that is still playing: {names}.")
    for table in tables:
        end_game = _ENDINGS[decisions[table.pk]]
        end_game(actor, table)
    Draft.objects.filter(night=night).delete()
    save_valid(night, is_closed=True)
    audit(actor, night.club, Action.NIGHT_CLOSED, night=night.pk)


@transaction.atomic
def reopen_night(actor: Actor, night: Night) -> None:
    """Its links work again, so that a phone that was offline at closing time can still send its rounds."""
    begin_change(actor, night.competition)
    reread(night)
    save_valid(night, is_closed=False)
    audit(actor, night.club, Action.NIGHT_REOPENED, night=night.pk)
