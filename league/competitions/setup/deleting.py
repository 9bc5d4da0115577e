"""Deleting a competition that was made by mistake."""

from django.db import transaction

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.guards import begin_listed_change
from league.competitions.models import Competition
from league.core.errors import RefusedError


def can_be_deleted(competition: Competition) -> bool:
    """People's results are never thrown away, but a bracket of bots that was started by mistake can be."""
    if competition.finals.exists():
        return False
    return competition.has_bots or not competition.sittings.exists()


@transaction.atomic
def delete_competition(actor: Actor, competition: Competition) -> None:
    begin_listed_change(actor, competition)
    if not can_be_deleted(competition):
        raise RefusedError(f"{competition.name} already has tables or a final, so it cannot be deleted.")
    audit(actor, competition.club, Action.COMPETITION_DELETED, competition=competition.pk)
    competition.sittings.all().delete()
    competition.delete()
