"""The workers' one task, and the sweep that makes up for lost messages."""

import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from time import monotonic, sleep
from typing import NoReturn

from celery import signals
from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet

from league.arena import bots, heartbeats, leases, series, setbacks, starting
from league.arena.models import Chunk, Heartbeat
from league.arena.turns import Turns
from league.bots.models import Trial
from league.celery import WORK_TASK, app, wake_workers
from league.competitions import brackets
from league.competitions.models import Competition, Table

logger = logging.getLogger(__name__)

_SHIFT_SECONDS = 5  # a task then hands over, so that a worker told to stop can do so
_TRIALS = 0  # the id of no club and no bracket
_club_turns = Turns()
_bracket_turns: dict[int, Turns] = defaultdict(Turns)  # by club
_life = ExitStack()


@signals.worker_ready.connect
def _begin_beating(**details: object) -> None:
    _life.enter_context(heartbeats.beating(Heartbeat.Role.WORKER))
    logger.info("A worker is ready.")


@signals.worker_shutdown.connect
def _end_beating(**details: object) -> None:
    _life.close()


@app.task(name=WORK_TASK)
def work() -> None:
    """Do whatever work is waiting. It takes no arguments, so a lost or repeated message is harmless."""
    until = monotonic() + _SHIFT_SECONDS
    try:
        while work_once():
            if monotonic() > until:
                wake_workers()
                return
    except Error as error:
        # Celery opens a new connection for the next task, which the sweep will send.
        logger.warning("A worker cannot use the database: %s", error)


def work_once() -> bool:
    """Do one piece of work, and say whether there was any. Trials take their turn as if they were one more club."""
    if due := _due().first():
        with setbacks.contained(due):
            starting.start_on_time(due)
        return True
    running = Competition.objects.filter(has_bots=True, status=Competition.Status.RUNNING)
    by_club: dict[int, list[int]] = defaultdict(list)
    if leases.free(Trial.objects.all()).exists():
        by_club[_TRIALS].append(_TRIALS)
    for club, bracket in running.values_list("club", "pk"):
        by_club[club].append(bracket)
    for club in _club_turns.order(by_club):
        for bracket in _bracket_turns[club].order(by_club[club]):
            began = monotonic()
            if _work_on(bracket):
                _club_turns.charge(club, monotonic() - began)
                _bracket_turns[club].charge(bracket, monotonic() - began)
                return True
    return False


def _work_on(bracket: int) -> bool:
    """Play a chunk. A series is opened only when there is none to play, so few are open at once."""
    if bracket == _TRIALS:
        return leases.do_one(Trial.objects.all(), bots.run_trial)
    if leases.do_one(Chunk.objects.filter(series__table__sitting__competition=bracket), series.play_chunk):
        return True
    table = _unopened().filter(sitting__competition=bracket).select_related("sitting__competition").first()
    if table:
        with setbacks.contained(table.competition):
            series.open_series(table)
    return table is not None


def _due() -> QuerySet[Competition]:
    return brackets.due_to_start().exclude(pk__in=setbacks.resting())


def _unopened() -> QuerySet[Table]:
    return series.unopened_tables().exclude(sitting__competition__in=setbacks.resting())


def waiting_work() -> dict[str, int]:
    """How many pieces of work of each kind nobody holds."""
    return {
        "Trials": leases.free(Trial.objects.all()).count(),
        "Brackets due to start": _due().count(),
        "Series not yet begun": _unopened().count(),
        "Chunks of open series": leases.free(Chunk.objects.all()).count(),
    }


def sweep() -> None:
    # With no worker to take them, messages would pile up without end.
    wake_workers(min(sum(waiting_work().values()), heartbeats.alive(Heartbeat.Role.WORKER).count()))


def sweep_for_ever(between: Callable[[], None] = lambda: None) -> NoReturn:
    with heartbeats.beating(Heartbeat.Role.SCHEDULER):
        while True:
            between()
            try:
                sweep()
            except Error as error:
                logger.warning("The sweep cannot use the database: %s", error)
                connection.close()
            sleep(settings.LEASE_SECONDS / 4)
