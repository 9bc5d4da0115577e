"""Work that fails through the site's own fault is noted for the host, and tried again less often each time.

Meanwhile other work goes on. A bot's faults are no such failure: they are part of its result.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from league.arena.models import Chunk, LadderTable, Practice, Setback
from league.arena.queue.leases import LEASE, claimed
from league.bots.models import Trial
from league.celery import wake_workers
from league.competitions.models import Competition
from league.competitions.models.ladders import Leaderboard
from league.core.work import MAX_ERROR
from league.online.models import GameReview

logger = logging.getLogger(__name__)

_LONGEST_WAIT = timedelta(minutes=30)
_MOST_DOUBLINGS = 20  # more would overflow a timedelta


def attempt_one(rows: QuerySet[Any], action: Callable[[int], None]) -> bool:
    """Do the action on one free row's id, and say whether there was one."""
    failure = None
    with claimed(rows) as pk:
        if pk is None:
            return False
        try:
            action(pk)
        except Exception as error:
            failure = error
    # This comes after the lease's last renewal, which would otherwise undo it.
    row = rows.model.objects.filter(pk=pk)
    if failure is None:
        # Work that is done a piece at a time is ready for its next.
        row.filter(done=False).update(free_at=timezone.now(), failures=0)
        return True
    earlier_failures = row.values_list("failures", flat=True).first()
    # If there is no row, its bracket or its bot was deleted meanwhile, and nothing has gone wrong.
    if earlier_failures is not None:
        logger.error("%s %s failed, and will be tried again.", rows.model.__name__, pk, exc_info=failure)
        row.update(**_noted(failure, earlier_failures + 1))
    return True


def _noted(error: Exception, failures: int) -> dict[str, Any]:
    wait = min(LEASE * 2 ** min(failures - 1, _MOST_DOUBLINGS), _LONGEST_WAIT)
    return {"failures": failures, "free_at": timezone.now() + wait, "error": repr(error)[:MAX_ERROR]}


@contextmanager
def retried_on_failure(bracket: Competition) -> Iterator[None]:
    """For work on a bracket that has no row of its own: its start, and opening a series."""
    setback = Setback.objects.filter(bracket=bracket.pk)
    try:
        yield
    except Exception as error:
        if not Competition.objects.filter(pk=bracket.pk).exists():
            return
        logger.exception("Competition %s failed, and will be tried again.", bracket.pk)
        earlier_failures = setback.values_list("failures", flat=True).first() or 0
        Setback.objects.update_or_create(bracket_id=bracket.pk, defaults=_noted(error, earlier_failures + 1))
    else:
        setback.delete()


def waiting_for_retry() -> QuerySet[Competition]:
    """The brackets that failed too lately to be tried again."""
    return Competition.objects.filter(setback__free_at__gt=timezone.now())


def retry_now() -> None:
    """End every wait, for a host who has put the cause right."""
    unfinished: list[QuerySet[Any]] = [
        model.objects.filter(done=False)
        for model in (Trial, Chunk, LadderTable, Practice, Leaderboard, GameReview)
    ]
    for rows in [*unfinished, Setback.objects.all()]:
        rows.filter(failures__gt=0).update(free_at=timezone.now())
    wake_workers()
