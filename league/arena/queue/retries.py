"""Work that fails through the site's own fault is noted for the host, and tried again after one lease.

Meanwhile other work goes on. A bot's faults are no such failure: they are part of its result.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from league.arena.models import Setback
from league.arena.queue.leases import LEASE, claimed
from league.competitions.models import Competition
from league.core.work import MAX_ERROR

logger = logging.getLogger(__name__)


def attempt_one(rows: QuerySet[Any], action: Callable[[int], None]) -> bool:
    """Do the action on one free row's id, and say whether there was one."""
    with claimed(rows) as pk:
        if pk is None:
            return False
        try:
            action(pk)
        except Exception as error:
            logger.exception("%s %s failed, and will be tried again.", rows.model.__name__, pk)
            rows.filter(pk=pk).update(failures=F("failures") + 1, error=repr(error)[:MAX_ERROR])
        return True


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
        noted = {"free_at": timezone.now() + LEASE, "error": repr(error)[:MAX_ERROR]}
        if not setback.update(failures=F("failures") + 1, **noted):
            Setback.objects.get_or_create(bracket_id=bracket.pk, defaults=noted)
    else:
        setback.delete()


def waiting_for_retry() -> QuerySet[Competition]:
    """The brackets that failed too lately to be tried again."""
    return Competition.objects.filter(setback__free_at__gt=timezone.now())
