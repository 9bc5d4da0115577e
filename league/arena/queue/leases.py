"""Holding a piece of work while it is done, and trying it again if it fails.

A lease is short and is renewed, so the work of a worker that has died is soon free again. Work that fails through the
site's own fault is tried again less often each time. A bot's faults are no such failure: they are part of its result.
"""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from threading import Event
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone

from league.arena.models import CompetitionLease
from league.competitions.models import Competition
from league.core.threads import in_a_thread
from league.core.work import MAX_ERROR

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=settings.LEASE_SECONDS)
LONGEST_WAIT = timedelta(minutes=30)
_MOST_DOUBLINGS = 20  # more would overflow a timedelta


def free(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Return the rows that no worker holds and that wait for no retry, with those that have waited longest first."""
    if rows.model is Competition:
        return rows.exclude(lease__free_at__gt=timezone.now())
    return rows.filter(rows.model.UNFINISHED, free_at__lte=timezone.now()).order_by("free_at", "pk")


def leases_of(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Return the rows that hold the leases for these. A row holds its own, unless it is a competition."""
    if rows.model is Competition:
        return CompetitionLease.objects.filter(bracket__in=rows.values("pk"))
    return rows.filter(rows.model.UNFINISHED)


def attempt_one(
    rows: QuerySet[Any], run: Callable[[int], bool | None], longest_wait: timedelta = LONGEST_WAIT
) -> bool:
    """Lease one of the rows and call `run` with its id. Return whether any work was done or tried."""
    while (pk := free(rows).values_list("pk", flat=True).first()) is not None:
        lease = _lease_for(rows.model, pk)
        # Of two workers that chose the same row, only one passes this update's condition.
        if not free(lease).update(free_at=timezone.now() + LEASE):
            continue
        try:
            with in_a_thread(partial(_renew, lease)):
                # Another worker may have finished with the row since it was chosen.
                result = run(pk) if rows.filter(pk=pk).exists() else None
        except Exception as error:
            # If the row has gone, its competition or its bot was deleted meanwhile, and nothing is wrong.
            if rows.model.objects.filter(pk=pk).exists():
                logger.exception("%s %s failed, and will be tried again.", rows.model.__name__, pk)
                _back_off(lease, error, longest_wait)
            return True
        # Work that is done a piece at a time is now free for its next piece.
        leases_of(lease).update(free_at=timezone.now(), failures=0)
        return result is not False
    return False


def _lease_for(model: Any, pk: int) -> QuerySet[Any]:
    """Return one row's lease, with no filter on other tables. PostgreSQL would not check those again after a wait."""
    if model is Competition:
        lease, _ = CompetitionLease.objects.get_or_create(bracket_id=pk)
        return CompetitionLease.objects.filter(pk=lease.pk)
    own: QuerySet[Any] = model.objects.filter(pk=pk)
    return own


def _renew(lease: QuerySet[Any], finished: Event) -> None:
    while not finished.wait(LEASE.total_seconds() / 3):
        try:
            lease.update(free_at=timezone.now() + LEASE)
        except Error as error:
            # At worst another worker repeats the work, which is harmless.
            logger.warning("Could not renew a lease: %s", error)
        finally:
            connection.close()


def _back_off(lease: QuerySet[Any], error: Exception, longest_wait: timedelta) -> None:
    """Keep a failure for the host to see, and double the wait before the next try."""
    earlier_failures = lease.values_list("failures", flat=True).first() or 0
    wait = min(LEASE * 2 ** min(earlier_failures, _MOST_DOUBLINGS), longest_wait)
    lease.update(failures=earlier_failures + 1, free_at=timezone.now() + wait, error=repr(error)[:MAX_ERROR])
