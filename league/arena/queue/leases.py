"""Short, renewed leases on work rows. When a worker dies, its work is free again within one lease."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone

LEASE = timedelta(seconds=settings.LEASE_SECONDS)


def free(rows: QuerySet[Any]) -> QuerySet[Any]:
    """The unfinished rows that no worker holds, longest waiting first."""
    return rows.filter(done=False, free_at__lte=timezone.now()).order_by("free_at", "pk")


@contextmanager
def claimed(rows: QuerySet[Any]) -> Iterator[int | None]:
    """Hold one free row for the length of the block, and give its id; None if there is none."""
    pk = _claim(rows)
    if pk is None:
        yield None
        return
    finished = Event()
    renewer = Thread(target=_renew, args=(rows.model.objects.filter(pk=pk), finished), daemon=True)
    renewer.start()
    try:
        yield pk
    finally:
        finished.set()
        renewer.join()


def _claim(rows: QuerySet[Any]) -> int | None:
    while True:
        pk: int | None = free(rows).values_list("pk", flat=True).first()
        if pk is None:
            return None
        # The update repeats the condition, so of two workers that chose the same row only one gets it. It leaves
        # out the filters on other tables, which would move it into a subquery that PostgreSQL does not recheck.
        if free(rows.model.objects.filter(pk=pk)).update(free_at=timezone.now() + LEASE):
            return pk


def _renew(row: QuerySet[Any], finished: Event) -> None:
    while not finished.wait(LEASE.total_seconds() / 3):
        try:
            row.update(free_at=timezone.now() + LEASE)
        except Error as error:
            # At worst another worker repeats the work, which is harmless.
            logging.getLogger(__name__).warning("Could not renew a lease: %s", error)
        finally:
            connection.close()
