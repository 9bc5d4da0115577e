"""Pausing, closing and reopening a ladder. A closed one finishes once every entry has a settled place."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from league.celery import wake_workers
from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.formats.ladder import require_room_for_a_ladder
from league.competitions.guards import begin_change, begin_listed_change, require_not_closed
from league.competitions.locking import lock
from league.competitions.models import Competition
from league.competitions.models.bot_play import Ladder, Successor
from league.competitions.scoring.bot_results import rate_ladder
from league.competitions.seating.contestants import unsettled_entries
from league.core.errors import RefusedError
from league.core.saving import save_valid

# Reopening enters, and shows to the organisers, whatever its authors have written since.
_TIME_TO_REOPEN = timedelta(days=7)


@transaction.atomic
def close_ladder(actor: Actor, competition: Competition) -> None:
    begin_change(actor, competition)
    _require_ladder(competition)
    if not competition.is_closed_ladder:
        _close(actor, competition)


@transaction.atomic
def pause_ladder(actor: Actor, competition: Competition, *, is_paused: bool) -> None:
    """Stop drawing tables, or start again. A table that has been drawn is still played."""
    begin_change(actor, competition)
    _require_ladder(competition)
    require_not_closed(competition)
    if Ladder.objects.filter(competition=competition, is_paused=not is_paused).update(is_paused=is_paused):
        action = Action.LADDER_PAUSED if is_paused else Action.LADDER_RESUMED
        audit(actor, competition.club, action, competition=competition.pk)
        wake_workers()


@transaction.atomic
def reopen_ladder(actor: Actor, competition: Competition) -> None:
    """Let a closed ladder play on. A closing time that has passed is cleared, or it would close again at once."""
    begin_listed_change(actor, competition)
    _require_ladder(competition)
    if not competition.is_closed_ladder:
        return
    if reason := why_it_stays_closed(competition):
        raise RefusedError(reason)
    if competition.is_finished:
        require_room_for_a_ladder(competition.club)
    now = timezone.now()
    closes_at = competition.closes_at if competition.closes_at and competition.closes_at > now else None
    save_valid(competition, status=Competition.Status.RUNNING, finished_at=None, closes_at=closes_at)
    Ladder.objects.filter(competition=competition).update(closed_at=None, rests_until=now)
    audit(actor, competition.club, Action.LADDER_REOPENED, competition=competition.pk)
    wake_workers()


def why_it_stays_closed(competition: Competition) -> str:
    """Return why a closed ladder cannot be reopened, or nothing if it can."""
    if final := competition.fed_competitions.exclude(status=Competition.Status.OPEN).first():
        return _("%(final)s has started with the bots that qualified, so %(name)s stays closed.") % {
            "final": final,
            "name": competition,
        }
    if competition.finished_at and timezone.now() > competition.finished_at + _TIME_TO_REOPEN:
        return _("%(name)s finished over a week ago. Set up a new contest for its class.") % {
            "name": competition
        }
    return ""


def _require_ladder(competition: Competition) -> None:
    if not Ladder.objects.filter(competition=competition).exists():
        raise RefusedError(_("%(name)s is not a ladder that has started.") % {"name": competition})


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
    Ladder.objects.filter(competition=competition).update(
        closed_at=closed_at, rests_until=now, is_paused=False
    )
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
