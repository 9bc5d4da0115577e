"""The sweep, which wakes workers for timed starts and makes up for lost messages."""

import logging
from collections.abc import Callable
from time import sleep
from typing import NoReturn

from django.db import Error, connection

from league import settings
from league.arena.models import Heartbeat
from league.arena.next_work import waiting_work
from league.arena.queue import heartbeats
from league.celery import wake_workers
from league.competitions.standings import ratings
from league.online.friendlies import forget_old_friendlies


def sweep() -> None:
    ratings.note_if_stale()
    forget_old_friendlies()
    waiting = sum(waiting_work().values())
    workers = heartbeats.alive(Heartbeat.Role.WORKER).count()
    # With no worker to take them, messages would pile up without end.
    wake_workers(min(waiting, workers))


def sweep_for_ever(between: Callable[[], None] = lambda: None) -> NoReturn:
    with heartbeats.beating(Heartbeat.Role.SCHEDULER):
        while True:
            between()
            try:
                sweep()
            except Error as error:
                logging.getLogger(__name__).warning("The sweep cannot use the database: %s", error)
                connection.close()
            sleep(settings.LEASE_SECONDS / 4)
