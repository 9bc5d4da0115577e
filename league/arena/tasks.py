"""The workers' one Celery task."""

import logging
import os
import sys
from contextlib import ExitStack
from time import monotonic

import psutil
from celery import signals
from django.db import Error

from league.arena.models import Heartbeat
from league.arena.queue import heartbeats
from league.arena.queue.scheduling import work_once
from league.arena.queue.threads import keep_starting_side_work, look_for_moves, start_side_work
from league.arena.watchdog import watchdog
from league.celery import WORK_TASK, app, wake_workers
from league.core.threads import in_a_thread

logger = logging.getLogger(__name__)

# After this long a task ends and sends a new message, so that a worker that is told to stop can do so.
_TASK_SECONDS = 5
_NICENESS = 15
_while_running = ExitStack()


@signals.worker_ready.connect
def _start_threads(**details: object) -> None:
    _while_running.enter_context(heartbeats.beating(Heartbeat.Role.WORKER, watchdog.is_stalled))
    _while_running.enter_context(in_a_thread(look_for_moves))
    _give_way_to_people()
    logger.info("A worker is ready.")


def _give_way_to_people() -> None:
    """Lower the priority of bots' contests, so that the web server gets the CPU first.

    On Linux this applies to the calling thread and to those that it starts later, so online moves keep theirs.
    """
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)


@signals.worker_shutdown.connect
def _stop_threads(**details: object) -> None:
    _while_running.close()


@app.task(name=WORK_TASK)
@watchdog.taking_work()
def work() -> None:
    """Do whatever work is waiting. It takes no arguments, so a lost or repeated message is harmless."""
    until = monotonic() + _TASK_SECONDS
    try:
        start_side_work()
        with in_a_thread(keep_starting_side_work):
            while work_once():
                if monotonic() > until:
                    wake_workers()
                    return
        # The last piece of work can have led to some.
        start_side_work()
    except Error as error:
        # Celery opens a new connection for the next task, which the sweep will send.
        logger.warning("A worker cannot use the database: %s", error)
