"""The one round that separates those who are level for a place in the next table."""

from collections.abc import Sequence

from django.db import transaction

from league.clubs.access import Actor
from league.clubs.audit import Action
from league.competitions.formats import bracket_format_of
from league.competitions.formats.base import IfPlayed
from league.competitions.models import Table
from league.competitions.scoring.changes import open_for_scoring
from league.competitions.sheets.advancing import decide
from league.competitions.sheets.invalidation import mark_table_changed
from league.competitions.sheets.loading import audit_table, seats_of
from league.core.errors import RefusedError


@transaction.atomic
def record_play_off(
    actor: Actor, table: Table, through: Sequence[int], played: IfPlayed | None = None
) -> None:
    """Say which seats won the play-off among those who were level."""
    seats = open_for_scoring(actor, table)
    decision = decide(table, seats)
    if not decision.level:
        raise RefusedError("This table needs no play-off.")
    winners = set(through)
    if len(winners) != decision.places or not winners <= {seat.number for seat in decision.level}:
        names = ", ".join(seat.entry.name for seat in decision.level)
        raise RefusedError(f"Choose {decision.places} of {names}.")
    table.play_off = sorted(winners)
    table.save(update_fields=["play_off"])
    audit_table(actor, table, Action.PLAY_OFF_RECORDED, through=table.play_off)
    decide_again(table, played)


def decide_again(table: Table, played: IfPlayed | None = None) -> None:
    """Work out who advances, and leave the table's scores and places as they are. The caller holds the lock."""
    mark_table_changed(table)
    bracket_format_of(table.competition).carry_forward(table, seats_of(table), played)
