"""Short, renewed leases on work rows. When a worker dies, its work is free again within one lease."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import F, QuerySet
from django.utils import timezone

LEASE = timedelta(seconds=settings.LEASE_SECONDS)


def free(rows: QuerySet[Any]) -> QuerySet[Any]:
    """The unfinished rows that no worker holds, longest waiting first."""
    return rows.filter(done=False, free_at__lte=timezone.now()).order_by("free_at", "pk")


def do_one(rows: QuerySet[Any], action: Callable[[int], None]) -> bool:
    """Do the action on one free row's id, and say whether there was one. A failure is tried again later."""
    with claimed(rows) as pk:
        if pk is None:
            return False
        try:
            action(pk)
        except Exception as error:
            logging.getLogger(__name__).exception(
                "%s %s failed, and will be tried again.", rows.model.__name__, pk
            )
            rows.filter(pk=pk).update(failures=F("failures") + 1, error=repr(error)[:300])
        return True


@contextmanager
def claimed(rows: QuerySet[Any]) -> Iterator[int | None]:
    """Hold one free row for the length of the block, and give its id; None if there is none."""
    # Filters on other tables would move the update's condition into a subquery, which PostgreSQL does not recheck.
    plain = rows.model.objects
    while (pk := free(rows).values_list("pk", flat=True).first()) is not None:
        # The update repeats the condition, so of two workers that chose the same row only one gets it.
        if free(plain.filter(pk=pk)).update(free_at=timezone.now() + LEASE):
            break
    else:
        yield None
        return
    finished = Event()
    renewer = Thread(target=_renew, args=(plain.filter(pk=pk), finished), daemon=True)
    renewer.start()
    try:
        yield pk
    finally:
        finished.set()
        renewer.join()


def _renew(row: QuerySet[Any], finished: Event) -> None:
    while not finished.wait(LEASE.total_seconds() / 3):
        try:
            row.update(free_at=timezone.now() + LEASE)
        except Error as error:
            # At worst another worker repeats the work, which is harmless.
            logging.getLogger(__name__).warning("Could not renew a lease: %s", error)
        finally:
            connection.close()
