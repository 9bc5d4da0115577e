"""Which workers and schedulers are alive. They say so in the database, so it works with any broker or none."""

import logging
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial
from threading import Event

from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone

from league.arena.models import Heartbeat
from league.core.threads import in_a_thread

_BEAT = timedelta(seconds=settings.LEASE_SECONDS / 3)
_SILENCE = 4 * _BEAT  # after which a process is taken to have died


def alive(role: str) -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(role=role, at__gt=timezone.now() - _SILENCE).order_by("name")


def workers_are_running() -> bool:
    return alive(Heartbeat.Role.WORKER).filter(is_stalled=False).exists()


@contextmanager
def beating(role: str, is_stalled: Callable[[], bool] = lambda: False) -> Iterator[None]:
    """Record heartbeats for the length of the block. A thread does it, so that they go on during long work."""
    try:
        with in_a_thread(partial(_beat, role, is_stalled)):
            yield
    finally:
        forget(os.getpid())


def forget(pid: int) -> None:
    """Note that a process on this machine has ended. If that fails, its heartbeat soon expires anyway."""
    with suppress(Error):
        Heartbeat.objects.filter(name=_name(pid)).delete()


def _name(pid: int) -> str:
    return f"{socket.gethostname()}:{pid}"


def _beat(role: str, is_stalled: Callable[[], bool], finished: Event) -> None:
    while not finished.is_set():
        try:
            now = timezone.now()
            _, is_new = Heartbeat.objects.update_or_create(
                name=_name(os.getpid()), defaults={"role": role, "at": now, "is_stalled": is_stalled()}
            )
            if is_new:
                Heartbeat.objects.filter(at__lt=now - timedelta(days=1)).delete()
        except Error as error:
            logging.getLogger(__name__).warning("Could not record a heartbeat: %s", error)
            connection.close()
        finished.wait(_BEAT.total_seconds())
    connection.close()
