"""Deleting a competition that was made by mistake, or a bracket that is over."""

from django.db import transaction

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.formats import format_of
from league.competitions.guards import begin_listed_change
from league.competitions.models import Competition
from league.core.errors import RefusedError


def why_it_must_stay(competition: Competition) -> str:
    """Empty if it can be deleted."""
    if competition.finals.exists():
        return f"{competition.name} has a final, so it cannot be deleted before that is."
    if competition.has_bots or not competition.sittings.exists():
        return ""
    if format_of(competition).has_nights:
        return f"{competition.name} already has tables, so it cannot be deleted."
    return "" if competition.is_finished else f"{competition.name} is under way, so it cannot be deleted yet."


@transaction.atomic
def delete_competition(actor: Actor, competition: Competition) -> None:
    begin_listed_change(actor, competition)
    if reason := why_it_must_stay(competition):
        raise RefusedError(reason)
    audit(actor, competition.club, Action.COMPETITION_DELETED, competition=competition.pk)
    competition.sittings.all().delete()
    competition.delete()
