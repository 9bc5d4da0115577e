"""Closing a ladder, by hand or at its set time."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.guards import begin_change
from league.competitions.locking import lock
from league.competitions.models import Competition
from league.competitions.models.ladders import Ladder
from league.competitions.scoring.ladder_results import rate_ladder
from league.core.errors import RefusedError
from league.core.saving import save_valid


@transaction.atomic
def close_ladder(actor: Actor, competition: Competition) -> None:
    begin_change(actor, competition)
    if not Ladder.objects.filter(competition=competition).exists():
        raise RefusedError(f"{competition.name} is not a ladder that has started.")
    _close(actor, competition)


def due_to_close() -> QuerySet[Competition]:
    running = Competition.objects.filter(status=Competition.Status.RUNNING, ladder__isnull=False)
    return running.filter(closes_at__lte=timezone.now())


@transaction.atomic
def close_on_time(competition: Competition) -> None:
    lock(competition)
    if due_to_close().filter(pk=competition.pk).exists():
        _close(None, competition)


def _close(actor: Actor | None, competition: Competition) -> None:
    """Tables that are still being played are left uncounted."""
    rate_ladder(competition)
    competition.ladder.tables.all().delete()
    save_valid(competition, status=Competition.Status.FINISHED, finished_at=timezone.now())
    audit(actor, competition.club, Action.LADDER_CLOSED, competition=competition.pk)
