"""Closing a ladder, by hand or at its set time. It finishes once every entry has a settled place."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from league.celery import wake_workers
from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.guards import begin_change
from league.competitions.locking import lock
from league.competitions.models import Competition
from league.competitions.models.bot_play import Ladder, Successor
from league.competitions.scoring.bot_results import rate_ladder
from league.competitions.seating.contestants import unsettled_entries
from league.core.errors import RefusedError
from league.core.saving import save_valid


@transaction.atomic
def close_ladder(actor: Actor, competition: Competition) -> None:
    begin_change(actor, competition)
    if not Ladder.objects.filter(competition=competition).exists():
        raise RefusedError(f"{competition.name} is not a ladder that has started.")
    if not competition.is_closed_ladder:
        _close(actor, competition)


def due_to_close() -> QuerySet[Competition]:
    running = Competition.objects.filter(status=Competition.Status.RUNNING, ladder__isnull=False)
    return running.filter(closes_at__lte=timezone.now(), ladder__closed_at=None)


@transaction.atomic
def close_on_time(competition: Competition) -> None:
    lock(competition)
    if due_to_close().filter(pk=competition.pk).exists():
        _close(None, competition)


def _close(actor: Actor | None, competition: Competition) -> None:
    now = timezone.now()
    # If the workers were down at the set time, uploads since then are still too late.
    closed_at = min(now, competition.closes_at or now)
    Ladder.objects.filter(competition=competition).update(closed_at=closed_at, rests_until=now)
    audit(actor, competition.club, Action.LADDER_CLOSED, competition=competition.pk)
    if not finish_if_settled(competition):
        wake_workers()


@transaction.atomic
def finish_if_settled(competition: Competition) -> bool:
    """Finish a closed ladder unless an entry is still to settle, and say whether it has finished."""
    lock(competition)
    if competition.is_running and not unsettled_entries(competition):
        rate_ladder(competition)
        # Tables that are still being played are left uncounted.
        competition.ladder.tables.all().delete()
        Successor.objects.filter(entry__competition=competition).delete()
        save_valid(competition, status=Competition.Status.FINISHED, finished_at=timezone.now())
        audit(None, competition.club, Action.BRACKET_FINISHED, competition=competition.pk)
    return competition.is_finished
