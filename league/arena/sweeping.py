"""The sweep, which wakes workers for timed starts and makes up for lost messages."""

import logging
from collections.abc import Callable
from contextlib import suppress
from time import sleep

from django.db import Error, connection

from league import settings
from league.arena.models import Heartbeat
from league.arena.queue import heartbeats
from league.arena.queue.scheduling import waiting_work
from league.celery import wake_workers
from league.competitions.brackets.trials import catch_up_on_trials
from league.competitions.models import Competition
from league.competitions.standings import ratings
from league.core.errors import ConflictError
from league.online.friendlies import delete_old_friendlies
from league.online.next_game import keep_countdowns

#: The id and revision of each open contest, as the last sweep found them.
_checked: set[tuple[int, int]] = set()


def sweep() -> None:
    _catch_up_on_open_contests()
    ratings.note_if_stale()
    delete_old_friendlies()
    keep_countdowns()
    waiting = sum(waiting_work().values())
    workers = heartbeats.alive(Heartbeat.Role.WORKER).count()
    # With no worker to take them, messages would pile up without end.
    wake_workers(min(waiting, workers))


def _catch_up_on_open_contests() -> None:
    """Have bots tried again if their contest's rules or table sizes have changed."""
    contests = Competition.objects.filter(has_bots=True, status=Competition.Status.OPEN)
    present = set(contests.values_list("pk", "revision"))
    for contest in contests.filter(pk__in=[pk for pk, _ in present - _checked]):
        # The contest can be deleted meanwhile.
        with suppress(ConflictError):
            catch_up_on_trials(contest)
    _checked.clear()
    _checked.update(present)


def sweep_while(should_go_on: Callable[[], bool]) -> None:
    with heartbeats.beating(Heartbeat.Role.SCHEDULER):
        while should_go_on():
            try:
                sweep()
            except Error as error:
                logging.getLogger(__name__).warning("The sweep cannot use the database: %s", error)
                connection.close()
            sleep(settings.LEASE_SECONDS / 4)
