"""Leaving a bracket after it has started."""

from django.db import transaction
from django.db.models import Q

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.brackets.finals import give_place_to_reserve
from league.competitions.formats import format_of
from league.competitions.guards import begin_change
from league.competitions.locking import reread
from league.competitions.models import Entry, Table
from league.competitions.scoring.changes import save_result
from league.competitions.sheets.loading import seats_of
from league.core.errors import RefusedError


@transaction.atomic
def drop_out(actor: Actor, entry: Entry) -> None:
    """A final's absent qualifier gives way to the next reserve, or someone leaves a format that allows it."""
    bracket = entry.competition
    begin_change(actor, bracket)
    reread(entry)
    if bracket.has_bots or not bracket.is_running or format_of(bracket).has_nights:
        raise RefusedError("Only people can drop out, from a bracket that has started.")
    tables = Table.objects.filter(seats__entry=entry)
    has_played = tables.filter(Q(rounds__isnull=False) | Q(status=Table.Status.FINISHED)).exists()
    if bracket.follows and not has_played:
        give_place_to_reserve(entry)
    elif format_of(bracket).allows_drop_outs:
        Entry.objects.filter(pk=entry.pk).update(has_withdrawn=True)
        # Only their own table hears of it. If they were drawn at one that has not begun, they never came.
        for table in tables.filter(status=Table.Status.PLAYING):
            table.seats.filter(entry=entry).update(left_after=table.rounds_played)
            save_result(table, seats_of(table))
    else:
        raise RefusedError(f"{entry} cannot be replaced now. Mark them as leaving at their table instead.")
    audit(actor, bracket.club, Action.ENTRY_DROPPED_OUT, competition=bracket.pk, entry=entry.pk)
